"""Get a file's text. Workbooks and ARFF become CSV, so that one reader serves every table."""

import bz2
import gzip
import io
import lzma
import re
import unicodedata
import zipfile
from pathlib import Path

import pandas as pd
from sklearn.externals import _arff  # SciPy's reader refuses Weka's own quoting.

from svmlearn.datasets.schema import listed
from svmlearn.errors import InputError, SVMError, TooLargeError

MOST_UNPACKED = 10**9  # bytes
ZIP = b"PK\3\4"  # Files are known by their first bytes, because a browser may unpack a .gz.
PACKERS = {b"\x1f\x8b": gzip, b"BZh": bz2, b"\xfd7zXZ": lzma}


def text_of(path: Path, encoding: str, sheet: str | None) -> tuple[str, bool]:
    """The text, and whether it came from a workbook."""
    content = path.read_bytes()
    try:
        content = _unpacked(content)
        if content.startswith(ZIP):
            return unicodedata.normalize("NFC", _worksheet(content, sheet)), True
    except SVMError:
        raise
    except Exception as cause:  # For a damaged file, these libraries raise a dozen kinds.
        raise InputError(f"{path} is a damaged compressed file or workbook: {cause}") from None
    if sheet is not None:
        raise InputError("--sheet is only for an .xlsx workbook.")
    try:
        text = io.TextIOWrapper(io.BytesIO(content), encoding).read()
    except LookupError:
        raise InputError(f"There is no text encoding {encoding!r}. Check --encoding.") from None
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise InputError(
            f"{path} is not {encoding} text. Give --encoding, such as cp1252 or utf-16. Save an "
            ".xls workbook as .xlsx, and unpack a .tar, .7z or .rar archive."
        )
    return unicodedata.normalize("NFC", text.replace("\ufeff", "")), False


def from_arff(text: str) -> tuple[str, list[str]]:
    """The table as CSV, and the names of its nominal attributes."""
    # This reader takes no tab after a keyword, and would cut the fraction off an "integer".
    text = re.sub(r"(?im)^(\s*@\w+)\t", r"\1 ", text)
    text = re.sub(r"(?im)^(\s*@attribute .*\s)integer[ \t]*$", r"\1numeric", text)
    try:
        content = _arff.load(io.StringIO(text))
    except (_arff.ArffException, ValueError, TypeError, IndexError) as cause:
        raise InputError(
            f"This ARFF file is damaged, or has a date or relational attribute: {cause!s:.200}"
        ) from None
    kinds = dict(content["attributes"])
    table = pd.DataFrame(content["data"], columns=list(kinds)).to_csv(index=False, na_rep="?")
    return table, [name for name, kind in kinds.items() if isinstance(kind, list)]


def _unpacked(content: bytes) -> bytes:
    """A file that is not compressed stays as it is, and so does a workbook."""
    if packer := next((p for start, p in PACKERS.items() if content.startswith(start)), None):
        file = packer.open(io.BytesIO(content))
    elif content.startswith(ZIP):
        archive = zipfile.ZipFile(io.BytesIO(content))
        if "xl/workbook.xml" in archive.namelist():
            return content
        names = [n for n in archive.namelist() if not re.search(r"/$|^__MACOSX/|\.DS_Store$", n)]
        if len(names) != 1:
            raise InputError(f"Give an .xlsx workbook or a .zip of one file, not {listed(names)}.")
        file = archive.open(names[0])
    else:
        return content
    if len(content := file.read(MOST_UNPACKED + 1)) > MOST_UNPACKED:
        raise TooLargeError(f"The file unpacks to more than the limit of {MOST_UNPACKED:,} bytes.")
    return content


def _worksheet(content: bytes, name: str | None) -> str:
    sheets = pd.read_excel(io.BytesIO(content), None, header=None, dtype=object, na_filter=False)
    filled = [title for title, cells in sheets.items() if not cells.empty] or [*sheets][:1]
    name = filled[0] if name is None and len(filled) == 1 else name
    if name not in filled:
        raise InputError(f"Choose a worksheet with --sheet: {listed([*map(repr, filled)])}.")
    return sheets[name].to_csv(header=False, index=False, lineterminator="\n")
