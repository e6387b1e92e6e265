"""Prints the script tests and reference tests of one folder as JSON, as the checkout's own tools classify them.

Usage: list_tests.py CHECKOUT FOLDER
"""

import json
import os
import re
import sys

checkout, folder = sys.argv[1:]
sys.path.insert(0, checkout)
from tools import localpaths  # noqa: E402, F401
from manifest.sourcefile import SourceFile  # noqa: E402

LEFT_OUT = re.compile(r"crash|fuzz|service-?worker", re.IGNORECASE)
NEEDS_SERVICE_WORKER = re.compile(rb"navigator\.serviceWorker|service_worker_(test|unregister)")


def files():
    for directory, _, names in os.walk(os.path.join(checkout, folder)):
        for name in names:
            yield os.path.relpath(os.path.join(directory, name), checkout)


def tests_of(path):
    source = SourceFile(checkout, path, "/")
    kind, items = source.manifest_items()
    if kind not in ("testharness", "reftest"):
        return
    with source.open() as file:
        if NEEDS_SERVICE_WORKER.search(file.read()):
            return
    for item in items:
        if LEFT_OUT.search(item.url) or getattr(item, "jsshell", None):
            continue
        test = {"url": item.url, "long": item.timeout == "long"}
        if kind == "reftest":
            test["references"] = item.references
            # Each allowance is [[least, most difference of a channel], [fewest, most pixels that differ]].
            test["fuzzy"] = list(item.fuzzy.values())
        yield test


json.dump([test for path in sorted(files()) for test in tests_of(path)], sys.stdout)
