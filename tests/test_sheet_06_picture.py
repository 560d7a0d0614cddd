"""The picture of sheet 6 shows what its task says, and the hints lead to the solution."""

import re
from itertools import pairwise

from tests.sheets import EXERCISES, solution_of
from tools.sheet_pictures.sheet_06 import fits


def row(name):
    source = (EXERCISES / "source" / "06_kernels.md").read_text(encoding="utf-8")
    (cells,) = re.findall(rf"(?m)^\| \${re.escape(name)}\$ \|(.*)\|$", source)
    return [float(cell) for cell in cells.split("|")]


def test_the_solution_matches_the_table_to_the_drawn_fits():
    drawn = fits()
    listed = [drawn[number] for number in solution_of("match_rbf_fits")]
    assert [fit.problem.parameters["C"] for fit in listed] == row("C")
    assert [fit.kernel.gamma for fit in listed] == row(r"\gamma")
    for before, after in pairwise(listed):
        if before.kernel.gamma == after.kernel.gamma:
            bounded = [len(fit.support) - len(fit.free) for fit in (before, after)]
            assert bounded[0] >= bounded[1] + 10
