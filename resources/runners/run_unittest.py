"""Runs the given test files with unittest, and writes each result as a line of JSON."""
import contextlib
import importlib.util
import io
import json
import os
import sys
import traceback
import unittest

REPORT = os.environ.pop("SKILLWALK_REPORT")


def write(name, status, output, note=None):
    """`note` is the code of a sentence that Skillwalk shows in the reader's language."""
    with open(REPORT, "a", encoding="utf-8") as report:
        report.write(json.dumps({"name": name, "status": status, "output": output, "note": note}) + "\n")


class Result(unittest.TestResult):
    def __init__(self, path, module):
        super().__init__()
        self.path = path
        self.module = module
        # Scripts call `sys.stdout.reconfigure` and write to `sys.stdout.buffer`, which a StringIO lacks.
        self.printed = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", errors="replace")

    def startTest(self, test):
        write(self.name(test), "planned", "")

    def name(self, test):
        return "%s::%s" % (self.path, test.id().replace(self.module + ".", "", 1))

    def note(self, test, status, detail="", note=None):
        self.printed.seek(0)
        write(self.name(test), status, detail + self.printed.read(), note)
        self.printed.seek(0)
        self.printed.truncate()

    def addSuccess(self, test):
        self.note(test, "passed")

    def addFailure(self, test, error):
        self.note(test, "failed", self._exc_info_to_string(error, test))

    addError = addFailure

    def addSubTest(self, test, subtest, error):
        if error:
            self.addFailure(subtest, error)

    def addSkip(self, test, reason):
        # A skipped subtest stands for its test, which then has no result of its own.
        self.note(getattr(test, "test_case", test), "skipped", reason)

    def addExpectedFailure(self, test, error):
        self.note(test, "skipped", note="expected-failure")

    def addUnexpectedSuccess(self, test):
        self.note(test, "failed", note="unexpected-success")


def locate(path):
    """The folder to import a file from, and its dotted name there, which relative imports need."""
    folder, name = os.path.split(os.path.abspath(path)[:-3])
    while os.path.exists(os.path.join(folder, "__init__.py")):
        folder, package = os.path.split(folder)
        name = package + "." + name
    return folder, name


START = sys.path[0] = os.getcwd()
for path in sys.argv[1:]:
    os.chdir(START)
    folder, name = locate(path)
    sys.path[:0] = [os.path.dirname(os.path.abspath(path)), folder]
    result = Result(path, name)
    try:
        with contextlib.redirect_stdout(result.printed), contextlib.redirect_stderr(result.printed):
            spec = importlib.util.spec_from_file_location(name, os.path.abspath(path))
            module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(module)
            unittest.defaultTestLoader.loadTestsFromModule(module).run(result)
    except unittest.SkipTest as skip:
        write(path, "skipped", str(skip))
    except BaseException:
        write(path, "failed", traceback.format_exc())
