"""Prints where this Python is, and the packages that it has. None of them is imported."""
import importlib.metadata
import json
import re
import site
import sys

packages = {
    re.sub(r"[-_.]+", "-", package.metadata["Name"] or "").lower(): package.version
    for package in importlib.metadata.distributions()
}
version = "%d.%d.%d" % sys.version_info[:3]
print(json.dumps({"path": sys.executable, "version": version, "userBase": site.getuserbase(), "packages": packages}))
