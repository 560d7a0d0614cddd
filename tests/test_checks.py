"""Every task's check, run in this process on right, wrong and dishonest answers."""

import re
from contextlib import nullcontext
from itertools import pairwise

import numpy as np
import pytest

import svmlearn as svm
from svmlearn.course import check
from svmlearn.course.check.calling import call
from svmlearn.course.check.feedback import CheckFailed
from tests.answers import BY_SHEET, OTHER_WAYS, PASTED, SLIPS
from tests.sheets import SHEETS, TASKS, changed, every_task, verdict

TAKING_INPUT = [name for name, task in TASKS.items() if f"def {name}()" not in task.answer.source]
every_function = pytest.mark.parametrize("name", TAKING_INPUT)
STATEMENTS = {b.id: a.source for sheet in SHEETS for a, b in pairwise(sheet.notebook.cells)}
START = "### BEGIN SOLUTION"


@pytest.mark.slow
@every_task
@pytest.mark.long
def test_the_solution_passes_on_many_seeds(name):
    assert {verdict(name, TASKS[name].answer.source, seed) for seed in range(10)} == {"Correct"}


@pytest.mark.slow
@pytest.mark.parametrize("name", OTHER_WAYS)
def test_a_differently_written_answer_passes(name):
    assert {verdict(name, OTHER_WAYS[name], seed) for seed in range(3)} == {"Correct"}


def test_a_blank_answer_is_not_attempted():
    for task in (task for sheet in SHEETS for task in sheet.for_students().automatic):
        assert verdict(task.id, task.answer.source).startswith("Not attempted")


def test_every_task_has_a_plausible_wrong_answer():
    assert {name for name, *_ in SLIPS} == set(TASKS)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "old", "new", "message"), SLIPS)
@pytest.mark.long
def test_a_slip_always_fails_and_is_named(name, old, new, message):
    verdicts = [verdict(name, changed(name, old, new), seed) for seed in range(5)]
    assert "Correct" not in verdicts
    # On an unlucky input a slip can look like another one, or like none in particular.
    assert sum(message in said for said in verdicts) >= 4, verdicts


def test_every_new_task_has_a_pasted_answer():
    assert set(PASTED) == {name for sheet in BY_SHEET.values() for name in sheet.NEW_TASKS} & set(
        TASKS
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", PASTED)
def test_the_nearest_cell_of_a_lesson_fails_on_its_merits(name):
    for seed in range(3):
        assert verdict(name, PASTED[name], seed).startswith(("Wrong:", "A common mistake:"))


@every_function
def test_a_hard_coded_result_fails(name):
    """Even one that was copied from the very first input of the same seed."""
    frozen = f"""
solve, memory = {name}, []
def {name}(*arguments):
    memory.append(memory[0] if memory else solve(*arguments))
    return memory[0]"""
    assert verdict(name, TASKS[name].answer.source + frozen) != "Correct"


@every_function
def test_a_ready_made_solver_is_refused_unless_the_task_offers_it(name):
    calls = {
        "scikit-learn": "import sklearn.svm as theirs; theirs.SVC().fit([[0], [1]], [0, 1])",
        "svm": "import svmlearn as ours; ours.c_svm([[0], [1]], [0, 1])",
    }
    tools = re.findall(r"(?s)\*(?:Use|You may).*?\*", STATEMENTS[name])[-1]
    for word, line in calls.items():
        if word not in tools and "anything" not in tools:
            assert verdict(name, changed(name, START, line)).startswith("Not allowed"), tools


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("smo", "cp.Problem(cp.Minimize(0)).solve()"),
        ("nu_fractions", "theory.nu_property(svm.nu_svm(X, y, nu=nu))"),
    ],
)
def test_a_task_allows_only_what_it_names(name, line):
    assert verdict(name, changed(name, START, line)).startswith("Not allowed")


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("pass", "Wrong shape: your function returned None"),
        ("return w", "Wrong shape: return these|Wrong shape: w has the wrong shape"),
        ("return np.outer(w, w), b", "Wrong shape: w has the wrong shape"),
        ("return np.append(w, b)[:, None], b", "Wrong shape: w has the wrong shape"),
        ("return 'w', b", "Wrong shape: w must be made of numbers"),
        ("return w * np.nan, b", "Wrong: w contains NaN"),
        ("return 1 / 0", "Error: your function raised ZeroDivisionError"),
        ("raise SystemExit", "Error: your function raised SystemExit"),
    ],
)
def test_each_kind_of_failure_has_its_own_message(body, said):
    assert re.match(said, verdict("canonical", f"def canonical(X, w, b):\n    {body}"))


@pytest.mark.parametrize("form", ["{}[:, None]", "{}[None, :]", "np.atleast_2d({}).T.tolist()"])
def test_a_vector_may_be_a_column_or_a_row(form):
    answer = changed("canonical", "w / nearest", form.format("(w / nearest)"))
    assert verdict("canonical", answer) == "Correct"


def test_a_task_that_says_anything_allows_anything():
    borrowed = (
        "import sklearn.svm as theirs; theirs.SVC().fit([[0], [1]], [0, 1]); "
        "from scipy.optimize import linprog; linprog([1]); cp.Problem(cp.Minimize(0)).solve()"
    )
    free = [name for name in TASKS if re.search(r"may\s+use\s+anything\.", STATEMENTS[name])]
    assert len(free) >= 4
    assert {verdict(name, changed(name, START, borrowed)) for name in free} == {"Correct"}


def test_a_failure_shows_a_small_input_that_can_be_pasted():
    namespace = {}
    wrong = changed("signed_distances", " / np.linalg.norm(w)", "")
    with pytest.raises(AssertionError) as failure:
        exec(
            f"{SHEETS[0].given_code[0]}\n{wrong}\n{TASKS['signed_distances'].check.source}",
            namespace,
        )
    for line in re.findall(r"(?m)^    (\w+ = .*)", str(failure.value)):
        exec(line, namespace)
    X, w, b = (namespace[name] for name in "Xwb")
    assert len(X) == 4
    assert X @ w + b == pytest.approx(namespace["distances"], abs=1e-4)


@pytest.mark.parametrize(
    ("allowed", "used", "other"),
    [
        ("svmlearn.models.c_svm", svm.c_svm, svm.nu_svm),
        ("svmlearn.models.ranking_svm", svm.ranking_svm, svm.c_svm),
        ("svmlearn.models", lambda *data: svm.c_svm(*data).certificate(), svm.SVC().fit),
    ],
)
def test_a_sheet_may_allow_a_model_by_its_released_path(allowed, used, other):
    data = [[0], [1]], [0, 1]
    assert call(used, data, [allowed])
    with pytest.raises(CheckFailed, match="may not be handed"):
        call(other, data, [allowed])


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (["a", 0, 1], None),
        ((" A", -0.0, np.int64(1)), None),
        (["a", 1, 0], "A common mistake: swapped"),
        (["a", 1, 1], "Wrong: at least one entry"),
        (["a", 0], "Wrong shape: return a list"),
        (None, "Wrong shape: return a list"),
        (["b", 0, 1], "Wrong shape: an entry is not one"),
    ],
)
def test_a_list_is_judged_as_a_whole(answer, said):
    right, swapped = check.list_fingerprint(["a", 0, 1]), check.list_fingerprint(["a", 1, 0])
    form = {"length": 3, "options": ["a", 0, 1], "mistakes": {"swapped": swapped}}
    with pytest.raises(CheckFailed, match=said) if said else nullcontext():
        check.exact_list(lambda: answer, right, **form)
