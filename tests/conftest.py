import subprocess
import sys
from pathlib import Path

import pytest

from tests.wheels import unpacked

collect_ignore = ["cases"]  # Data. nbval would run the blank sheets in it as tests.


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    place = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(place)]
    subprocess.run(build, cwd=Path(__file__).parents[1], check=True, capture_output=True)
    return next(place.glob("*.whl"))


@pytest.fixture(scope="session")
def from_wheel(wheel):
    return unpacked(wheel, wheel.parent / "site")
