"""Reads JSON paths, one a line, and says of each whether it parses. Nothing is imported from them or run."""
import _symtable  # Parses without building Python objects for the tree, at a third of the cost of `ast`.
import json
import sys
import warnings

warnings.simplefilter("ignore")
PARSER = "Python %d.%d" % sys.version_info[:2]

for request in sys.stdin.buffer:
    answer = {"result": "ok"}
    try:
        with open(json.loads(request), encoding="utf-8-sig") as source:
            _symtable.symtable(source.read(), "script", "exec")
    except SyntaxError as fault:
        answer = {"result": "fault", "parser": PARSER, "line": fault.lineno or 1, "message": fault.msg}
    except (OSError, ValueError, RecursionError, MemoryError):
        answer = {"result": "no-parser", "parser": PARSER}
    print(json.dumps(answer), flush=True)
