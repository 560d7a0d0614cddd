"""Write files so that an interruption leaves the old content or the new, and never a part."""

import io
import os
import zipfile
from collections.abc import Mapping
from pathlib import Path


def save(path: Path, content: bytes) -> None:
    """A file that has this content already is left alone, for a spreadsheet may have locked it."""
    if path.is_file() and path.read_bytes() == content:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    with partial.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    try:
        partial.replace(path)
    except PermissionError as error:
        partial.unlink()
        advice = f"{error.strerror}. If another program has this file open, close it there"
        raise PermissionError(error.errno, advice, str(path)) from None


def zipped(files: Mapping[str, bytes]) -> bytes:
    """A ZIP without dates, so that the same files give the same bytes. Scripts are executable."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, or else the permissions would be ignored
            member.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
