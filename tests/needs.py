"""Tests that need a program skip without it, except in CI."""

import os
import sys
from importlib.util import find_spec

import pytest

from svmlearn.course.grading.isolation import isolate
from tools.browser import find_browser


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def require_isolation():
    if reason := isolate().reason:
        (unavailable if sys.platform == "linux" else pytest.skip)(f"not isolated: {reason}")


def require_browser():
    if not (find_browser() and find_spec("playwright")):
        unavailable("needs Playwright, and Chromium on the PATH or named by SVMLEARN_BROWSER")
