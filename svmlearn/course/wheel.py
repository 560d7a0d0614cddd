"""Pack the installed package into a wheel, which needs neither its repository nor a network."""

import ast
import base64
import hashlib
import re
from collections.abc import Iterable, Mapping
from importlib.metadata import distribution
from pathlib import Path

from svmlearn.course.saving import zipped
from svmlearn.course.workspace import FIRST_EDITION

PACKAGE = Path(__file__).parents[1]
MATERIAL = "svmlearn/course/material/"
WHEEL = "Wheel-Version: 1.0\nGenerator: svmlearn\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
ROOTS = ("__init__.py", "__main__.py", "py.typed")
FROM_IMPORT = re.compile(r"from (svmlearn[\w.]*) import (\([^)]*|[\w, ]+)")
RELATIVE = re.compile(r"\bfrom[\s\\]*\.")


def pack_wheel(material: Mapping[str, bytes]) -> tuple[str, bytes]:
    """The wheel's file name and content, with `material` as its lessons and sheets."""
    code = (material[name] for name in material if name.endswith((".ipynb", ".py")))
    used = _package_files(content.decode(errors="replace") for content in code)
    used += [f for f in sorted(FIRST_EDITION.glob("*.ipynb")) if f"exercises/{f.name}" in material]
    files = {file.relative_to(PACKAGE.parent).as_posix(): file.read_bytes() for file in used}
    files |= {MATERIAL + name: content for name, content in material.items()}

    installed = distribution("svmlearn")
    info = f"svmlearn-{installed.version}.dist-info"
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        files[f"{info}/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{info}/WHEEL"] = WHEEL.encode()
    record = [f'"{name}",sha256={_digest(data)},{len(data)}\n' for name, data in files.items()]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()
    return f"svmlearn-{installed.version}-py3-none-any.whl", zipped(files)


def _package_files(notebooks: Iterable[str]) -> list[Path]:
    """What the package and the notebooks import or name. Any other file in it is a stray."""
    present = {file: file for file in PACKAGE.rglob("*") if file.is_file()}  # as they are spelt
    found, waiting = set[Path](), {PACKAGE / name for name in ROOTS}
    waiting.update(*map(_named_modules, notebooks))
    while waiting := {present[file] for file in waiting - found if file in present}:
        found |= waiting
        waiting = set().union(*(_used_by(file) for file in waiting if file.suffix == ".py"))
    return sorted(found)


def _used_by(module: Path) -> set[Path]:
    source = module.read_text(encoding="utf-8")
    used = _named_modules(source)
    for node in ast.walk(ast.parse(source)) if RELATIVE.search(source) else ():  # Parsing is slow.
        if isinstance(node, ast.ImportFrom) and node.level:
            place = module.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            used.update(*(_module_files(place / alias.name) for alias in node.names))
    names = set(re.findall(r"[\w-]+\.\w+", source))
    return used | {f for f in module.parent.iterdir() if f.name in names and f.suffix != ".py"}


def _named_modules(text: str) -> set[Path]:
    dotted = re.findall(r"svmlearn(?:\.\w+)+", text)
    for package, names in FROM_IMPORT.findall(text):
        dotted += [f"{package}.{name}" for name in re.findall(r"\w+", names)]
    return set().union(*(_module_files(PACKAGE.joinpath(*d.split(".")[1:])) for d in dotted))


def _module_files(place: Path) -> set[Path]:
    """The files that importing a name may run, including those of the packages around it."""
    places = [p for p in (place, *place.parents) if PACKAGE in p.parents]
    return {file for p in places for file in (p.with_suffix(".py"), p / "__init__.py")}


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
