"""Run a wheel's copy of the package, away from the checkout, on a Windows-like console."""

import os
import subprocess
import sys
import zipfile


def unpacked(wheel, place):
    """A function that runs Python with these arguments and returns what it printed."""
    zipfile.ZipFile(wheel).extractall(place)
    environment = os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONPATH": str(place)}

    def run(*arguments):
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(command, cwd=place, env=environment, capture_output=True)
        assert (done.returncode, done.stderr) == (0, b""), done.stderr
        return done.stdout.decode("cp1252")

    assert run("-c", "import svmlearn; print(svmlearn.__file__)").startswith(str(place))
    return run
