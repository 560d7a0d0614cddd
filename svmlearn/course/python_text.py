"""What can be read off a cell's code without running it."""

import ast
import re
import symtable

from IPython.core.inputtransformer2 import TransformerManager

JUDGING = re.compile(r"(expect|require|mistake|solves_\w+|exact|assert\w*|raises)$")


def as_python(source: str) -> str:
    """The cell with IPython's magics and shell commands written as calls."""
    return str(TransformerManager().transform_cell(source))


def parse(source: str) -> ast.Module | None:
    """The cell's syntax tree, or None if it has a syntax error."""
    try:
        return ast.parse(as_python(source))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def bound_names(source: str) -> tuple[set[str], set[str]]:
    """The names that the cell assigns at its top level, and those that it imports."""
    try:
        symbols = symtable.symtable(as_python(source), "<cell>", "exec").get_symbols()
    except SyntaxError:
        return set(), set()
    imported = {symbol.get_name() for symbol in symbols if symbol.is_imported()}
    return {symbol.get_name() for symbol in symbols if symbol.is_assigned()} - imported, imported


def words(source: str) -> set[str]:
    return set(re.findall(r"\w+", source))


def is_empty(source: str) -> bool:
    """Whether the cell holds nothing but comments and `pass`."""
    return all(line.partition("#")[0].strip() in ("", "pass") for line in source.splitlines())


def judges(source: str) -> bool:
    """Whether the cell compares anything, as opposed to only preparing inputs."""
    return any(
        isinstance(node, ast.Assert | ast.Raise)
        or (isinstance(node, ast.Call) and JUDGING.search(ast.unparse(node.func)))
        for node in ast.walk(parse(source) or ast.Pass())
    )
