"""A file as people really save it gives the clean file's result, or a message with the cause."""

import io

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import issparse
from sklearn.datasets import dump_svmlight_file

from svmlearn import datasets
from svmlearn.errors import InputError, TooLargeError

CLEAN = """age,pain,level,ill
63,typical,2.5,no
67,none,1.25,yes
41,typical,0.5,no
56,sharp,3,yes
49,none,-1.5,no
58,sharp,0.75,yes
"""
HEADER, _, BODY = CLEAN.partition("\n")
FRAME = pd.read_csv(io.StringIO(CLEAN))
X = np.column_stack([FRAME.age, pd.get_dummies(FRAME.pain), FRAME.level]).astype(float)
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")

FORMS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "aligned with spaces": FRAME.to_string(index=False),
    "semicolons and decimal commas": SEMICOLONS,
    "quoted decimal commas": FRAME.to_csv(index=False, decimal=","),
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "blank rows": "\n" + CLEAN.replace("yes\n", "yes\n\n,,,\n  \n"),
    "stray spaces": CLEAN.replace(",", " , ").replace("\n", " \n "),
    "a title": "Patients of ward 3\n\n" + CLEAN,
    "a title in a spreadsheet": "Patients;;;\nMay 2024;;;\n;;;\n" + SEMICOLONS,
    "Excel's separator line": "sep=;\n" + SEMICOLONS,
    "a trailing separator": CLEAN.replace("\n", ",\n"),
    "no header": BODY,
    "no last newline": CLEAN.rstrip(),
    "pandas' row names": FRAME.to_csv(),
    "pandas' row names twice": pd.read_csv(io.StringIO(FRAME.to_csv())).to_csv(),
    "pandas' numbered columns": FRAME.set_axis(range(4), axis=1).to_csv(index=False),
    "R's write.csv": FRAME.set_axis(list("123456")).to_csv(quoting=2),
    "R's write.table": FRAME.to_csv(sep=" ", quoting=2, index_label=False),
    "R's write.table, each line ending in a separator": (
        FRAME.to_csv(sep=";", index_label=False).replace("\n", ";\n")
    ),
    "np.savetxt's header": "# " + CLEAN.replace(",", " "),
    "np.savetxt's header, with commas": "# " + CLEAN,
    "a comment above np.savetxt's header": "# as noted by the nurse, in May\n# "
    + CLEAN.replace(",", " "),
    "a long comment and no header": "# as noted by the nurse in May\n" + BODY.replace(",", " "),
    "an empty column between the others": CLEAN.replace(",", ",,"),
    "a typographic minus": CLEAN.replace("-", "−"),
}


@pytest.fixture
def read(tmp_path):
    def read(text, saved_as="utf-8", **options):
        (tmp_path / "data").write_bytes(text.encode(saved_as))
        return datasets.read(tmp_path / "data", **options)

    return read


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_clean_result_for_training_and_for_prediction(read, form):
    schema = read(BODY if "numbered" in form else CLEAN).schema
    for data in (read(FORMS[form]), read(FORMS[form], like=schema)):
        np.testing.assert_array_equal(data.X, X)
        assert data.y.tolist() == FRAME.ill.tolist()


def test_it_says_what_it_read(read):
    data = read(CLEAN)
    assert data.features == ["age", "pain=none", "pain=sharp", "pain=typical", "level"]
    assert all(part in str(data) for part in ("6 rows", "5 features", "'ill'", "no (3), yes (3)"))


@pytest.mark.parametrize("target", ["age", 1, "1", -4])
def test_the_target_is_chosen_by_name_or_place(read, target):
    assert read(CLEAN, target=target).y.tolist() == FRAME.age.tolist()


@pytest.mark.parametrize(
    ("text", "words", "option"),
    [
        (CLEAN.replace("41", "4l"), "Row 4, 'age': '4l' is not a number", {"ignore": ["age"]}),
        (CLEAN.replace("63", "6E"), "Row 2, 'age'", {"categorical": "age"}),
        (BODY.replace("63", "6E"), "--header", {"header": True}),
        (CLEAN.replace("41", "NA"), r"row 4 \(age\).*--drop-missing", {"drop_missing": True}),
        (CLEAN.replace("3,yes", "3"), r"row 5 \(ill\)", {"drop_missing": True}),
        (CLEAN.replace("3,yes", "3,Yes"), "both 'Yes' and 'yes'|both 'yes'", {"categorical": [4]}),
        ("a;b\n1,234;x\n2,500;y\n", "--decimal", {"decimal": ","}),
        ("a;b\n1.234;x\n2.500;y\n", "--decimal", {"decimal": "."}),
        ("Ward 3,May,by hand\n" + CLEAN, "--skip-rows 1", {"skip_rows": 1}),
        ("n,a,b\n1,12%,x\n2,15%,y\n3,9%,x\n", "not plain numbers", {"ignore": ["a"]}),
        ("id,a,b\n" + "".join(f"p{i},{i},x\n" for i in range(30)), "--ignore", {"ignore": ["id"]}),
        (CLEAN.replace(",", ":"), "--sep", {"sep": ":"}),
        ("a;b\n" + "1;x\n" * 300 + "1.234;y\n", "--decimal", {"decimal": "."}),
        ("a,b\nx,u\na,b\nz,v\na,b\nx,v\n", "repeats the header.*--header no", {"header": False}),
        ("# from the ward\n# " + CLEAN.replace(",", " "), "--skip-rows", {"skip_rows": 1}),
    ],
)
def test_a_doubt_names_its_cause_and_an_option_settles_it(read, text, words, option):
    with pytest.raises(InputError, match=words):
        read(text)
    assert len(read(text, **option).y) >= 2


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_is_asked_for_and_never_guessed(read, encoding):
    text = CLEAN.replace("yes", "sí")
    with pytest.raises(InputError, match="--encoding"):
        read(text, encoding)
    assert read(text, encoding, encoding=encoding).y[1] == "sí"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no data"),
        (HEADER, "no rows"),
        ("kind,a,b\nx,1,2\nz,3,4\nTotal,4,6\n", "Row 4 .'Total'."),
        (CLEAN.replace("3,yes", "3,yes."), "Spell them alike"),
        (CLEAN.replace("0.5", "0,5"), "Row 4 has more values"),
        (SEMICOLONS.replace("0,5", "0.5"), "Row 4, 'level'"),
        (CLEAN.replace("41", "1e999"), "Row 4, 'age'"),
        (CLEAN.replace("level", "age"), "2 columns are called 'age'"),
        (CLEAN.replace("sharp,3", '"sharp,3'), "quotation"),
        ('"a" "b\n"1" 2 "x"\n"2" 3 "y"\n', "quotation"),
        (CLEAN.replace("41", "inf"), "Row 4, 'age'"),
        (CLEAN + "NA,NA,NA,NA\n", "row 8"),
        (CLEAN + BODY * 50 + "1,none,2,no,7\n", "Row 308 has more values"),
        (CLEAN + "pain,age,level,ill\nnone,50,1,no\n", "Row 8 repeats the header"),
        (CLEAN.replace("56,", f"\ufeff{HEADER}\n56,"), "Row 5 repeats the header"),
        (CLEAN.replace("56,", '"age","pain","level","ill"\n56,'), "Row 5 repeats the header"),
        (2 * ("# " + CLEAN.replace(",", " ")), "Row 8 repeats the header"),
        (2 * FRAME[["pain", "ill"]].to_csv(index=False), "Row 8 repeats the header"),
        (f"```csv\n{CLEAN}```\n", "missing in 1 of 7 rows: row 9"),
        ("1,,2,0\n" * 300 + "1,5,2,0\n", "Row 301 has more values"),
        ("a,b,\n0.25,1,0\n0.5,2,1\n", "a name too few"),
        (CLEAN.replace(",ill", ","), "a name too few"),
        ("a,b\n0.5,1,x\n0.25,2,y\n", "a name too few"),
        ("a,b,c\n1,,x\n2,,y\n", "'b' has no values"),
        ("1 1:2 2:3\n-1 1:4 2:x\n", "Line 2"),
        ("1 1:2\n\n-1 2:4 1:1\n1 1:1\n", "Line 3"),
        ("1 1:2\n-1 1:nan\n", "NaN or inf: 2"),
    ],
)
def test_a_broken_file_is_refused_with_the_place(read, text, words):
    with pytest.raises(InputError, match=words):
        read(text)


def test_dropped_rows_are_listed_and_the_others_keep_their_numbers(read):
    data = read(CLEAN.replace("41", "?"), drop_missing=True)
    assert data.rows.tolist() == [2, 3, 5, 6, 7]
    assert "rows 4." in str(data)


def test_new_rows_are_matched_by_name_and_need_no_target(read):
    schema = read(CLEAN).schema
    shuffled = FRAME[["level", "age", "pain"]].assign(remark="x")[:1].to_csv(index=False)
    for text in (shuffled, "63,typical,2.5", HEADER + "\n63,typical,2.5,"):
        data = read(text, like=schema)
        assert (data.X.tolist(), data.y) == (X[:1].tolist(), None)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CLEAN.replace("level", "depth"), "lacks: 'level'"),
        (CLEAN.replace("sharp", "dull"), "Row 5, 'pain': the model has never seen 'dull'"),
        ("63,2.5\n", "2 columns, but the model needs 3"),
        ("1 1:63 2:1\n", "text columns"),
    ],
)
def test_new_rows_with_the_wrong_columns_are_refused(read, text, words):
    schema = read(CLEAN).schema
    with pytest.raises(InputError, match=words):
        read(text, like=schema)


@pytest.mark.parametrize("zero_based", [False, True])
def test_libsvms_format_is_read_from_either_first_index(read, zero_based):
    file = io.BytesIO()
    dump_svmlight_file(X, np.arange(6) % 2, file, zero_based=zero_based, comment="a, b; c")
    data = read("\ufeff" + file.getvalue().decode().replace("\n", " \r\n"))
    np.testing.assert_array_equal(data.X, X)
    assert data.y.tolist() == [0, 1] * 3


def test_a_wide_file_stays_sparse_and_an_absurd_index_is_refused(read):
    assert issparse(read("1 qid:1 1:1 4000000:1 # first\n-1 qid:1 2:1\n").X)
    for index in (10**7, 2**31, 10**30):
        with pytest.raises(TooLargeError, match="Line 2"):
            read(f"1 1:1\n-1 {index}:1\n")


@pytest.mark.parametrize("sep", [",", ";", "\t", " "])
@pytest.mark.parametrize("time", ["2024-03-01 12:{:02}:00", "1 12:{:02}", "12:{:02}"])
@pytest.mark.parametrize("place", [0, 1, 4])
def test_a_time_of_day_is_not_libsvms_format(read, sep, time, place):
    frame = FRAME.copy()
    frame.insert(place, "when", [time.format(i) for i in range(6)])
    data = read(frame.to_csv(sep=sep, index=False), ignore="when", target="ill")
    np.testing.assert_array_equal(data.X, X)


def test_every_digit_of_a_number_counts(read):
    numbers = np.random.default_rng(0).normal(size=(200, 3)) * [1e-25, 1, 1e25]
    np.testing.assert_array_equal(read(pd.DataFrame(numbers).to_csv(), target=None).X, numbers)


def test_the_first_fraction_may_come_late(read):
    assert read("a;b\n" + "1;x\n" * 300 + "2,5;y\n").X[-1] == 2.5


@pytest.mark.parametrize("header", [",b,c", "a,,c", ",b,"])
def test_a_column_without_a_name_keeps_its_place(read, header):
    data = read(header + "\n0.5,1,0\n-0.25,2,1\n0.75,4,0\n")
    assert (data.X.tolist(), data.y.tolist()) == ([[0.5, 1], [-0.25, 2], [0.75, 4]], [0, 1, 0])


@pytest.mark.parametrize("sep", [",", " "])
def test_the_first_name_is_found_without_the_comment_sign(read, sep):
    data = read("# " + CLEAN.replace(",", sep), target="age")
    assert read(CLEAN, like=data.schema).y.tolist() == data.y.tolist() == FRAME.age.tolist()


@pytest.mark.parametrize(
    ("target", "row"), [(4, ",2,3,0"), (4, "1,,3,0"), (4, "1,2,,0"), (4, "1,,3,0,"), (1, "0,1,2,")]
)
def test_an_empty_column_never_moves_the_target_into_the_features(read, target, row):
    schema = read("1,2,3,0\n0,5,6,1\n", target=target).schema
    with pytest.raises(InputError, match="has no values"):
        read(f"{row}\n{row}\n", like=schema, header=False)


def test_new_rows_may_have_the_empty_column_of_the_training_file(read):
    trained = read("1,,2,0\n4,,5,1\n")
    assert "empty: column 2" in str(trained)
    assert read("7,,8\n", like=trained.schema).X.tolist() == [[7, 8]]


def test_an_empty_last_column_without_a_header_is_mentioned(read):
    assert "empty: column 3" in str(read("1,2,\n4,5,\n"))


def test_a_code_in_two_spellings_is_never_two_categories(read):
    with pytest.raises(InputError, match=r"both '2' and '2\.0'"):
        read("c,y\n2,1\n2.0,1\n10,0\n", categorical="c")


def test_codes_that_only_have_one_value_stay_apart(read):
    data = read("c,y\n1.1,TRUE\n1.10,FALSE\n007,TRUE\n", categorical="c")
    assert (data.features, data.y[0]) == (["c=007", "c=1.1", "c=1.10"], "TRUE")


@pytest.mark.parametrize(
    ("clean", "dropped"),
    [(CLEAN, "?,dull,1,maybe\n"), (CLEAN, "50,7,,No\n"), ("1 1:2\n0 2:1\n", "1 1:nan 9:1\n")],
)
def test_a_dropped_row_leaves_no_trace(read, clean, dropped):
    assert read(clean + dropped, drop_missing=True).schema == read(clean).schema


def test_a_table_of_words_may_repeat_its_first_sample(read):
    assert read("red,no\nred,no\ntan,yes\n" * 4).y.tolist() == ["no", "no", "yes"] * 4


@pytest.mark.parametrize("names", ["123456", "uzvywx"])
def test_row_names_are_found_after_a_spreadsheet_has_padded_the_header(read, names):
    text = FRAME.set_axis(list(names)).to_csv(index_label=False).replace("ill", "ill,")
    np.testing.assert_array_equal(read(text).X, X)


def test_known_categories_are_never_taken_for_a_header(read):
    schema = read(FRAME[["pain", "ill"]].to_csv(index=False)).schema
    assert read("sharp,yes\nnone,no\n", like=schema).y.tolist() == ["yes", "no"]


def test_a_quoted_cell_may_span_lines(read):
    data = read('a,b\n1,"x\n\nz"\n\n2,y\n')
    assert (data.y.tolist(), data.rows.tolist()) == (["x\n\nz", "y"], [2, 4])


def test_header_takes_the_command_lines_words(read):
    assert [len(read(BODY, header=word).y) for word in ("no", "yes")] == [6, 5]
    with pytest.raises(InputError, match="yes or no, not 'none'"):
        read(BODY, header="none")
