"""Copy the course to a folder of your own and open it in JupyterLab.

Your edits are never overwritten. Anything after -- goes to JupyterLab.

examples:
  svmlearn lab
  svmlearn lab my-course --copy-only
  svmlearn lab -- --no-browser --port 8890
"""

import argparse
import os
import sysconfig
from pathlib import Path
from typing import Any
from urllib.parse import quote

from svmlearn.course.warm_up import compile_solver
from svmlearn.course.workspace import copy_course, course_files, material
from svmlearn.errors import InputError

HANDOUT_VARIABLE = "SVMLEARN_HANDOUT"  # set by run.py, so that edits to the handout count
CONNECTION = "svmlearn.course.connection.PromptConnection"


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        type=Path,
        default=Path("~/svm-course"),
        help="where your copy lives (default: svm-course in your home folder)",
    )
    parser.add_argument("--copy-only", action="store_true", help="stop after the copy")
    parser.set_defaults(jupyter=[])


def run(options: argparse.Namespace) -> int:
    folder = options.folder.expanduser().resolve()
    if folder.is_file():
        raise InputError(f"{folder} is a file. Name a folder for your copy of the course.")
    source = Path(os.environ.pop(HANDOUT_VARIABLE, "") or material())
    for note in copy_course(source, folder):
        print(note)
    print(f"Your copy of the course is in {folder}", flush=True)
    if options.copy_only:
        return 0

    print("Preparing the solver, which takes some seconds the first time.", flush=True)
    compile_solver()

    from jupyterlab.labapp import LabApp  # Imported here because the other commands don't need it.

    # So that `svmlearn` and `pytest` work in JupyterLab's terminal without activating anything.
    os.environ["PATH"] = os.pathsep.join(
        [sysconfig.get_path("scripts"), os.environ.get("PATH", "")]
    )
    # OpenBLAS's idle threads spin for 2^n cycles. Its usual n lasts longer than an explorer's
    # frame, so the kernels would keep a core from the browser throughout a drag.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "18")
    server: dict[str, Any] = {"kernel_websocket_connection_class": CONNECTION}
    if os.name != "nt":  # Jupyter may otherwise start a login shell, which resets the PATH.
        server["terminado_settings"] = {"shell_command": [os.environ.get("SHELL") or "sh"]}
        server["allow_root"] = True  # In a container, root is often the only user.
    LabApp.serverapp_config = LabApp.serverapp_config | server
    # In this process, so that Ctrl-C reaches the server and the kernels use this Python.
    notebooks = [name for name in course_files(source) if name.endswith(".ipynb")]
    first = min(notebooks, key=lambda name: not name.startswith("notebooks/"), default="")
    where = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{quote(first)}"]
    LabApp.launch_instance(argv=[*where, *options.jupyter])
    return 0
