"""Copying the course never loses a student's work."""

import pytest

from svmlearn.course.workspace import RECORD, copy_course


@pytest.fixture
def own(tmp_path):
    return tmp_path / "my cours é" / "notebooks" / "a.ipynb"


@pytest.fixture
def release(tmp_path, own):
    """Ship a version of the notebook, copy it, and return what the student's folder then holds."""
    source = tmp_path / "package" / "notebooks"
    (source / "source").mkdir(parents=True)
    (source / "source" / "a.md").write_text("a source")

    def ship(version):
        (source / "a.ipynb").write_text(version)
        copy_course(source.parent, own.parents[1])
        return {path.name: path.read_text() for path in own.parent.iterdir()}

    return ship


def test_an_untouched_file_is_updated_and_a_deleted_one_restored(release, own):
    assert release("v1") == {"a.ipynb": "v1"}
    assert release("v2") == {"a.ipynb": "v2"}
    own.unlink()
    assert release("v2") == {"a.ipynb": "v2"}


def test_an_edited_file_is_kept_and_only_a_newer_version_goes_beside_it(release, own):
    release("v1")
    own.write_text("mine")
    assert release("v1") == {"a.ipynb": "mine"}
    assert release("v2") == release("v2") == {"a.ipynb": "mine", "a_new.ipynb": "v2"}


def test_edits_to_the_copy_beside_it_are_kept_too(release, own):
    release("v1")
    own.write_text("mine")
    release("v2")
    own.with_stem("a_new").write_text("also mine")
    assert release("v3") == {"a.ipynb": "mine", "a_new.ipynb": "also mine", "a_new2.ipynb": "v3"}


@pytest.mark.parametrize("record", ["", "[1]", '{"notebooks/a.ipynb": 3}', None])
def test_a_lost_or_damaged_record_costs_no_edit(release, own, record):
    release("v1")
    own.write_text("mine")
    path = own.parents[1] / RECORD
    path.unlink() if record is None else path.write_text(record)
    assert release("v2") == {"a.ipynb": "mine", "a_new.ipynb": "v2"}
