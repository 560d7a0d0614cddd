"""Inside the isolation: load the libraries once, and fork a kernel for each submission in turn.

Loading them is most of what a submission costs. The server itself never runs or sees a student's
code. Each kernel gets Linux namespaces of its own, in which the server is out of its reach, and
whatever it starts dies with it.
"""

import ctypes
import gc
import os
import socket
import sys

from svmlearn import c_svm, datasets
from svmlearn.course.grading import kernel
from svmlearn.course.grading.scratch import compiled_solver

NEW_NAMESPACES = 0x10000000 | 0x20000000 | 0x08000000  # CLONE_NEWUSER, _NEWPID and _NEWIPC


def main(descriptor: str) -> None:
    """A connection to this socket asks for a kernel, and is closed when that kernel has ended."""
    if not os.fork():
        os._exit(0 if _leave_namespaces() else 1)
    if os.wait()[1]:
        return  # Some systems refuse namespaces within bubblewrap's.
    compiled_solver()
    c_svm(*datasets.overlapping(), method="dual")  # cvxpy loads more on its first solve.
    gc.freeze()
    print("ready", flush=True)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    listener = socket.socket(fileno=int(descriptor))
    while True:
        with listener.accept()[0] as request:
            if not os.fork():
                try:
                    listener.close()
                    _serve(request)
                finally:
                    os._exit(1)
        os.wait()


def _serve(request: socket.socket) -> None:
    with request.makefile("rb") as message:
        folder, connection_file = os.fsdecode(message.read()).split("\0")
    if not _leave_namespaces():
        return
    if os.fork():  # Only a child is in the new PID namespace. A small process waits for it.
        request.set_inheritable(True)
        os.execv(sys.executable, [sys.executable, "-I", "-S", "-c", "import os; os.wait()"])
    request.close()
    os.setsid()
    kernel.main(folder, connection_file)


def _leave_namespaces() -> bool:
    return ctypes.CDLL(None).unshare(NEW_NAMESPACES) == 0  # os.unshare needs Python 3.12.
