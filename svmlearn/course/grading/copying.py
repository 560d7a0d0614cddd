"""Notice students whose work is the same in ways that honest work is not.

Short answers agree by themselves, and so does whatever comes from the sheet or a lesson. Only long
passages of a student's own count, and only if they agree to the letter.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations

from svmlearn.course.grading.matching import ANSWER, HELPER
from svmlearn.course.grading.recognising import lessons
from svmlearn.course.grading.students import HandIn

LONG_SENTENCE, SHARED_WORDS = 8, 25  # words, in one line of prose and in all that are shared
LONG_CELL, SHARED_CODE = (3, 120), 300  # lines and characters of one cell; characters of all


def suspicions(
    hand_ins: Sequence[HandIn],
    teams: Mapping[str, str] | None = None,
    own_lessons: Sequence[str] = (),
) -> dict[tuple[str, str], str]:
    """A note for each student and sheet that shares such passages with another team's student."""
    teams = teams or {}
    course = {
        line for cells in (*lessons(), own_lessons) for cell in cells for line in _lines(cell)
    }
    passages = [(h, *_passages(h, course)) for h in hand_ins if h.origin.sheet]
    alike = defaultdict(set)
    for (one, prose, code), (other, other_prose, other_code) in combinations(passages, 2):
        is_one_team = teams.get(one.student, one.student) == teams.get(other.student, other.student)
        if is_one_team or one.origin.name != other.origin.name:
            continue
        shared, own, others = (sum(map(len, c)) for c in (code & other_code, code, other_code))
        # In a large class, two of many long answers can agree by chance, but not half of them.
        same_code = shared >= max(SHARED_CODE, min(own, others) / 2)
        if same_code or sum(len(line.split()) for line in prose & other_prose) >= SHARED_WORDS:
            alike[one.student, one.origin.name].add(other.student)
            alike[other.student, one.origin.name].add(one.student)
    return {
        key: f"Possible copying: long passages are identical to those of {_some(sorted(names))}."
        for key, names in alike.items()
    }


def _passages(hand_in: HandIn, course: set[str]) -> tuple[set[str], set[str]]:
    """The student's own sentences, in written answers and comments, and their own long cells."""
    assert hand_in.origin.sheet
    printed = hand_in.origin.sheet.blank.notebook.cells
    known = {line for cell in printed for line in _lines(cell.source)}
    sources = [step.source for step in hand_in.work.steps if step.role in (ANSWER, HELPER)]
    cells = [
        [x for x in _lines(source) if x not in known and x not in course] for source in sources
    ]
    written = [line for text in hand_in.work.written.values() for line in _lines(text)]
    comments = [line.partition("#")[2] for lines in cells for line in lines]
    prose = {line for line in written + comments if len(line.split()) >= LONG_SENTENCE}
    code = {
        "\n".join(lines)
        for lines in cells
        if len(lines) >= LONG_CELL[0] and sum(map(len, lines)) >= LONG_CELL[1]
    }
    return prose - known - course, code


def _lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def _some(names: list[str], most: int = 5) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if names[most:] else "")
