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

from svmlearn.datasets.schema import listed
from svmlearn.errors import InputError, SVMError, TooLargeError

MOST_UNPACKED = 10**9  # bytes
UNREAD = dict.fromkeys([".xls", ".xlsb", ".ods", ".numbers"], "spreadsheet. Save it as .xlsx")
UNREAD |= dict.fromkeys([".tar", ".tgz", ".7z", ".rar", ".zst"], "archive. Unpack it first")


def text_of(path: Path, encoding: str, sheet: str | None) -> tuple[str, str]:
    """The text, and the suffix of the file once it is unpacked."""
    content, suffix = path.read_bytes(), path.suffix.lower()
    kind = "compressed file"
    try:
        if suffix in (".gz", ".bz2", ".xz", ".zip"):
            content, suffix = _unpacked(path, content)
        if suffix in (".xlsx", ".xlsm"):
            kind, encoding, suffix = "Excel workbook", "utf-8", ".xlsx"
            content = _worksheet(content, sheet)
        elif sheet is not None:
            raise InputError("--sheet is only for an .xlsx workbook.")
    except SVMError:
        raise
    except Exception as cause:  # For a damaged file, these libraries raise a dozen kinds.
        raise InputError(f"{path} is damaged, or is no {kind} that can be read: {cause}") from None
    advice = "Save it as UTF-8 CSV, or give --encoding, such as cp1252 or utf-16."
    try:
        text = io.TextIOWrapper(io.BytesIO(content), encoding).read()
    except LookupError:
        raise InputError(f"There is no text encoding {encoding!r}. {advice}") from None
    except UnicodeError:
        text = "\0"
    if "\0" in text and suffix in UNREAD:
        raise InputError(f"svmlearn does not read a {suffix} {UNREAD[suffix]}.")
    if "\0" in text:
        raise InputError(
            f"{path} is not {encoding} text. {advice} A compressed file or a workbook needs its "
            "suffix, such as .gz or .xlsx."
        )
    return unicodedata.normalize("NFC", text.replace("\ufeff", "")), suffix


def from_arff(text: str) -> tuple[str, list[str]]:
    """The table as CSV, and the names of its nominal attributes."""
    # SciPy's reader refuses Weka's own quoting, and drops a row's surplus values.
    from sklearn.externals import _arff

    # This one takes no tab after a keyword, and would cut the fraction off an "integer".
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


def _unpacked(path: Path, packed: bytes) -> tuple[bytes, str]:
    name, opener = path.stem, {".gz": gzip, ".bz2": bz2, ".xz": lzma}.get(path.suffix.lower())
    if opener:
        file = opener.open(io.BytesIO(packed))
    else:
        archive = zipfile.ZipFile(io.BytesIO(packed))
        names = [n for n in archive.namelist() if not re.search(r"/$|^__MACOSX/|\.DS_Store$", n)]
        if len(names) != 1:
            raise InputError(f"The archive {path} must hold one file, not [{listed(names)}].")
        name, file = names[0], archive.open(names[0])
    if len(content := file.read(MOST_UNPACKED + 1)) > MOST_UNPACKED:
        raise TooLargeError(f"{path} unpacks to more than the limit of {MOST_UNPACKED:,} bytes.")
    return content, Path(name).suffix.lower()


def _worksheet(content: bytes, name: str | None) -> bytes:
    sheets = pd.read_excel(
        io.BytesIO(content), None, header=None, dtype=object, na_filter=False, engine="openpyxl"
    )
    filled = [title for title, cells in sheets.items() if not cells.empty]
    if not filled:
        raise InputError("The workbook holds no data.")
    name = filled[0] if name is None and len(filled) == 1 else name
    if name not in filled:
        raise InputError(f"Choose a worksheet with --sheet: {listed([*map(repr, filled)])}.")
    return sheets[name].to_csv(header=False, index=False, lineterminator="\n").encode()
