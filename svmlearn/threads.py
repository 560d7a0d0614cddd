"""Who gets the cores in a large job. BLAS threads only slow down the many small products that we
make, so BLAS is held to one thread meanwhile, and whole tiles are spread over the cores instead."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from threading import Lock
from typing import Any, TypeVar

from svmlearn.arrays import Indices
from svmlearn.lazy import available

T = TypeVar("T")

THREADED_ENTRIES = 2**18  # below this, handing work to threads costs more than it saves
STRIP_ENTRIES = 2**18  # a thread's piece of work; compiled code takes about 0.2 ms for it
CHUNK = 512  # with smaller squares, threads queue for Python; larger ones leave the cache
SERIAL_CHUNK = 2000  # for work that is costly to start


class _Borrowed:
    """The limit is global to the process, so the first user sets it and the last one lifts it."""

    lock, users, cores, limit = Lock(), 0, 1, ExitStack()


@contextmanager
def single_threaded_blas() -> Iterator[int]:
    """Hold BLAS to one thread, and give the number of cores to use in its place."""
    with _Borrowed.lock:
        if _Borrowed.users == 0 and available("joblib", "threadpoolctl"):
            blas = _blas(with_scipy="scipy.linalg" in sys.modules)
            _Borrowed.cores = usable_cores(blas.info())
            _Borrowed.limit.enter_context(blas.limit(limits=1))
        _Borrowed.users += 1
    try:
        yield _Borrowed.cores
    finally:
        with _Borrowed.lock:
            _Borrowed.users -= 1
            if _Borrowed.users == 0:
                _Borrowed.limit.close()


@contextmanager
def threaded_blas() -> Iterator[None]:
    """Give BLAS its cores back for one large factorisation."""
    with single_threaded_blas() as cores, ExitStack() as stack:
        if cores > 1:
            stack.enter_context(_blas(with_scipy=True).limit(limits=cores))
        yield


def usable_cores(libraries: Sequence[dict[str, Any]]) -> int:
    """The process's cores, or fewer if the caller has limited BLAS's threads.

    Apple's Accelerate reports no limit, and some solvers bring a BLAS that has no threads at all.
    """
    limits = [lib["num_threads"] for lib in libraries if lib.get("threading_layer") != "disabled"]
    return min(_cores(), max(limits, default=_cores()))


def on_all_cores(work: Callable[[T], None], pieces: Sequence[T]) -> None:
    """`work` for each piece. Ctrl-C cancels the pieces that have not started."""
    waiting = iter(pieces)

    def take_part() -> None:
        for piece in waiting:
            work(piece)

    with single_threaded_blas() as cores:
        # The caller works too, so a short job is not held up while the others wake.
        others = [_pool(cores, os.getpid()).submit(take_part) for _ in range(cores - 1)]
        try:
            take_part()
        finally:
            deque(waiting, maxlen=0)
            for other in others:
                if not other.cancel():
                    other.result()


def in_strips(work: Callable[[slice], None], height: int, width: int, tile: int) -> None:
    """`work` for each strip of a matrix. A strip is a whole number of tiles high."""
    side = tile * max(1, STRIP_ENTRIES // (tile * max(width, 1)))
    strips = [slice(top, top + side) for top in range(0, height, side)]
    if len(strips) > 1 and height * width >= THREADED_ENTRIES:
        on_all_cores(work, strips)
    else:
        list(map(work, strips))


def in_chunks(
    work: Callable[[Indices, Indices], None], rows: Indices, columns: Indices, *, threads: bool
) -> None:
    """`work` for each rectangle of a matrix. Two threads never have the same row."""
    side = CHUNK if threads else SERIAL_CHUNK

    def strip(top: int) -> None:
        for left in range(0, len(columns), side):
            work(rows[top : top + side], columns[left : left + side])

    if threads and len(rows) * len(columns) >= THREADED_ENTRIES:
        on_all_cores(strip, range(0, len(rows), side))
    else:
        list(map(strip, range(0, len(rows), side)))


@cache
def _pool(cores: int, process: int) -> Any:
    """Kept, because threads are slow to start; and one a process, because a fork loses them."""
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(cores)


@cache
def _blas(*, with_scipy: bool) -> Any:
    """Found again once SciPy is loaded, because it brings a BLAS of its own."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


@cache
def _cores() -> int:
    from joblib import cpu_count

    return int(cpu_count())
