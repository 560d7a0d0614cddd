"""Pack the installed package into a wheel, which needs neither its repository nor a network."""

import base64
import hashlib
import io
import zipfile
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
MATERIAL = "svmlearn/course/material/"
WHEEL = "Wheel-Version: 1.0\nGenerator: svmlearn\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def pack_wheel(material: Mapping[str, bytes]) -> tuple[str, bytes]:
    """The wheel's file name and content, with `material` as its lessons and sheets."""
    files = {}
    for file in sorted(PACKAGE.rglob("*")):
        name = file.relative_to(PACKAGE.parent).as_posix()
        if file.is_file() and "__pycache__" not in name and not name.startswith(MATERIAL):
            files[name] = file.read_bytes()
    files |= {MATERIAL + name: content for name, content in material.items()}

    installed = distribution("svmlearn")
    info = f"svmlearn-{installed.version}.dist-info"
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        files[f"{info}/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{info}/WHEEL"] = WHEEL.encode()
    record = [f'"{name}",sha256={_digest(data)},{len(data)}\n' for name, data in files.items()]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()

    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return f"svmlearn-{installed.version}-py3-none-any.whl", buffer.getvalue()


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
