"""Tests that need a program skip without it, except in CI."""

import os
from importlib.util import find_spec

import pytest

from tools.browser import find_browser


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def require_browser():
    if not (find_browser() and find_spec("playwright")):
        unavailable("needs Playwright, and Chromium on the PATH or named by SVMLEARN_BROWSER")
