"""Compressed files, workbooks and ARFF give what the plain text gives."""

import bz2
import gzip
import io
import lzma
import zipfile

import numpy as np
import pandas as pd
import pytest

from svmlearn import datasets
from svmlearn.datasets import sources
from svmlearn.errors import InputError, TooLargeError
from tests.problems import each

X, Y = [[1.5, 1, 0], [-2, 0, 1], [0, 0, 1]], ["1", "0", "1"]
TABLE = pd.DataFrame({"size": [1.5, -2, 0], "skin": ["a b", "rêche", "rêche"], "y": [1, 0, 1]})
ARFF = """% A comment
@RELATION fruit
@attribute\tsize\tinteger
@attribute 'its skin' {rêche, 'a b'}
@attribute y {0,1}
@data
1.5, 'a b', 1
% Another
-2,rêche,0
{2 1}
"""


def zipped(content, name="data", others=("__MACOSX/._data",)):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for member in (name, *others):
            archive.writestr(member, content)
    return file.getvalue()


def workbook(**options):
    with pd.ExcelWriter(file := io.BytesIO()) as book:
        pd.DataFrame().to_excel(book, sheet_name="empty")
        TABLE.to_excel(book, sheet_name="fruit", **options)
    return file.getvalue()


PACKERS = {"gz": gzip.compress, "bz2": bz2.compress, "XZ": lzma.compress, "zip": zipped}
CONTENTS = {
    "a.csv": TABLE.to_csv(index=False).encode(),
    "a.t": b"1 1:1.5 2:1\n0 1:-2 3:1\n1 3:1\n",
    "a.arff": ARFF.encode(),
    "a.xlsx": workbook(index=False),
}


@pytest.fixture
def read(tmp_path):
    def read(name, content, **options):
        (tmp_path / name).write_bytes(content)
        return datasets.read(tmp_path / name, **options)

    return read


@each("name", CONTENTS)
@each("suffix", ["", *PACKERS])
def test_each_format_is_read_plain_or_compressed(read, name, suffix):
    content = CONTENTS[name]
    if suffix:
        content = zipped(content, name) if suffix == "zip" else PACKERS[suffix](content)
    data = read(f"{name}.{suffix}".rstrip("."), content)
    assert (data.X.tolist(), data.y.astype(int).astype(str).tolist()) == (X, Y)


@each("suffix", PACKERS)
def test_a_damaged_compressed_file_is_called_that(read, suffix):
    packed = PACKERS[suffix](CONTENTS["a.csv"])
    for content in (packed[:-9], packed[:40] + bytes(9) + packed[49:]):
        with pytest.raises(InputError, match="damaged compressed file"):
            read(f"a.{suffix}", content)


@each("suffix", PACKERS)
def test_unpacking_stops_at_the_limit(read, suffix, monkeypatch):
    monkeypatch.setattr(sources, "MOST_UNPACKED", 20)
    with pytest.raises(TooLargeError, match="unpacks to more"):
        read(f"a.{suffix}", PACKERS[suffix](CONTENTS["a.csv"]))


@each("suffix", [*PACKERS, "xlsx"])
def test_a_file_is_known_by_its_content_and_not_its_name(read, suffix):
    assert read(f"a.{suffix}", CONTENTS["a.csv"]).X.tolist() == X
    assert (
        read("a", PACKERS.get(suffix, lambda _: CONTENTS["a.xlsx"])(CONTENTS["a.csv"])).X.tolist()
        == X
    )


def test_a_worksheet_keeps_its_row_numbers(read):
    data = read("a.xlsx", workbook(startrow=2, startcol=1))
    np.testing.assert_array_equal(data.X, X)
    assert data.rows.tolist() == [4, 5, 6]


def test_a_nominal_attribute_is_a_category_even_if_it_is_a_number(read):
    data = read("a", ARFF.encode(), target="size")
    assert data.features == ["its skin=a b", "its skin=rêche", "y=0", "y=1"]


REFUSED = {
    "one file, not .*data, other": ("a.zip", zipped(b"1,2", others=["other"])),
    "damaged.*workbook: File is not a zip": ("a.xlsx", CONTENTS["a.xlsx"][:-100]),
    "damaged.*workbook: .*Content_Types": ("a.xlsx", zipped(b"<a/>", "xl/workbook.xml")),
    r"\.xls workbook": ("a.xls", b"\xd0\xcf\x11\xe0\0"),
    r"unpack a \.tar": ("a.tar.gz", gzip.compress(b"a.csv" + bytes(500))),
    "ARFF.*line 11": ("a.arff", (ARFF + "1,5,rêche,0\n").encode()),
    "ARFF.*smooth": ("a.arff", (ARFF + "1,smooth,0\n").encode()),
    "ARFF.*date.*line 3": ("a.arff", ARFF.replace("integer", "date").encode()),
    "ARFF file is damaged": ("a.arff", ARFF[:60].encode()),
    r"row 2 \(size\)": ("a.arff", ARFF.replace("-2", "?").encode()),
}


@each("words", REFUSED)
def test_what_cannot_be_read_is_named(read, words):
    with pytest.raises(InputError, match=words):
        read(*REFUSED[words])
