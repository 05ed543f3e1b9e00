"""A pytest plugin: leaves out tests marked `manual`, and writes each result as a line of JSON."""
import functools
import inspect
import json
import os

import pytest

REPORT = os.environ.pop("SKILLWALK_REPORT", os.devnull)
RETURNED_FALSE = set()


def write(name, status, output="", note=None):
    """`note` is the code of a sentence that Skillwalk shows in the reader's language."""
    with open(REPORT, "a", encoding="utf-8") as report:
        report.write(json.dumps({"name": name, "status": status, "output": output, "note": note}) + "\n")


def pytest_configure(config):
    config.addinivalue_line("markers", "manual: a reminder for the tester, never run by Skillwalk")


# First, so that the project's own `-m "not manual"` does not hide them.
@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in [item for item in items if item.get_closest_marker("manual")]:
        write(item.nodeid, "manual", (getattr(getattr(item, "function", None), "__doc__", None) or "").strip())
        items.remove(item)


def pytest_collection_finish(session):
    for item in session.items:
        write(item.nodeid, "planned")


# A test that is also run as a script often returns its verdict, which pytest would ignore.
@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    test = pyfuncitem.obj

    @functools.wraps(test)
    def checked(*args, **kwargs):
        __tracebackhide__ = True
        result = test(*args, **kwargs)
        if result is False:
            RETURNED_FALSE.add(pyfuncitem.nodeid)
            pytest.fail("The test returned False.", pytrace=False)
        return result

    if not inspect.iscoroutinefunction(test):
        pyfuncitem.obj = checked


def pytest_collectreport(report):
    if not report.passed:
        write(report.nodeid or "collection", report.outcome, report.longreprtext)


def pytest_runtest_logreport(report):
    if report.when == "call" or not report.passed:
        note = "returned-false" if report.when == "call" and report.nodeid in RETURNED_FALSE else None
        output = "\n".join(filter(None, [not note and report.longreprtext, report.capstdout, report.capstderr]))
        write(report.nodeid, report.outcome, output, note)
