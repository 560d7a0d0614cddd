"""Libraries that load on first use. Each takes longer to import than a small fit takes to run."""

from functools import cache
from importlib import import_module
from typing import Any


class Lazy:
    """Unlike importlib's LazyLoader, this is safe in threads and needs no library until used."""

    def __init__(self, module: str) -> None:
        self._module = module

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # Tools such as doctest probe for these.
            raise AttributeError(name)
        return getattr(import_module(self._module), name)


cp = Lazy("cvxpy")
sparse = Lazy("scipy.sparse")
optimize = Lazy("scipy.optimize")


@cache
def available(*modules: str) -> bool:
    """Import these, if they are installed. A dense fit by SMO can do without all but NumPy."""
    try:
        return all(map(import_module, modules))
    except ImportError:
        return False
