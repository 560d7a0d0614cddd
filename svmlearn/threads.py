"""Who gets the cores. BLAS threads only slow down the many small products that we make, so BLAS is
held to one thread while we work, and whole tiles are spread over the cores instead."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from threading import Lock
from typing import TypeVar

from threadpoolctl import ThreadpoolController

T = TypeVar("T")


class _Borrowed:
    """The limit is global to the process, so the first user sets it and the last one lifts it."""

    lock, users, cores, limit = Lock(), 0, 1, ExitStack()


@contextmanager
def single_threaded_blas() -> Iterator[int]:
    """Hold BLAS to one thread, and give the number it had, which respects any outer limit."""
    with _Borrowed.lock:
        if _Borrowed.users == 0:
            # The largest, because some solvers bring along a BLAS that was built without threads.
            _Borrowed.cores = max((lib.num_threads for lib in _blas().lib_controllers), default=1)
            _Borrowed.limit.enter_context(_blas().limit(limits=1))
        _Borrowed.users += 1
    try:
        yield _Borrowed.cores
    finally:
        with _Borrowed.lock:
            _Borrowed.users -= 1
            if _Borrowed.users == 0:
                _Borrowed.limit.close()


def on_all_cores(work: Callable[[slice], T], pieces: Sequence[slice]) -> list[T]:
    """`work` for each piece, in order. Ctrl-C cancels the pieces that have not started."""
    with single_threaded_blas() as cores:
        return list(_pool(cores, os.getpid()).map(work, pieces))


@cache
def _pool(cores: int, process: int) -> ThreadPoolExecutor:
    """Kept, because threads are slow to start; and one a process, because a fork loses them."""
    return ThreadPoolExecutor(cores)


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")
