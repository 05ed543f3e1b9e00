"""Prints where this Python is, and the packages that it has. None of them is imported."""
import importlib.metadata
import json
import re
import site
import sys
from urllib.parse import unquote, urlparse

packages = {
    re.sub(r"[-_.]+", "-", package.metadata["Name"] or "").lower(): package.version
    for package in importlib.metadata.distributions()
}
version = "%d.%d.%d" % sys.version_info[:3]
origins = [json.loads(package.read_text("direct_url.json") or "{}") for package in importlib.metadata.distributions()]
# A package from `pip install -e` is imported from its project's folder.
projects = [unquote(urlparse(origin["url"]).path) for origin in origins if origin.get("dir_info", {}).get("editable")]
places = {"path": sys.executable, "userBase": site.getuserbase(), "folders": [sys.prefix, sys.base_prefix, *sys.path, *projects]}
print(json.dumps({**places, "version": version, "packages": packages}))
