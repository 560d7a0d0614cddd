"""The repository's own promises: its docs, its dependencies and its layers."""

import ast
import doctest
import re
import tomllib
from pathlib import Path

import pytest

import svmlearn

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
LAYERS = [
    "reference",
    "kernels",
    "smo",
    "models",
    "theory",
    "estimators",
    "datasets",
    "storage",
    "plots",
    "explorers",
    "course",
    "cli",
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_docs_code_runs_and_their_links_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(code, {})
    for target in re.findall(r"\]\((?!https:)([^)#]+)", text):
        assert (page.parent / target).exists()


def test_the_packages_own_example_runs():
    result = doctest.testmod(svmlearn)
    assert (result.failed, result.attempted > 0) == (0, True)


def test_conda_installs_what_pip_does():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    conda = (ROOT / "environment.yml").read_text(encoding="utf-8").replace("-base", "")
    expected = {*project["dependencies"], f"python{project['requires-python']}"}
    assert set(re.findall(r"- (\S+>=\S+)", conda)) == expected


def test_every_folder_of_the_package_is_a_layer():
    assert {file.parent.name for file in ROOT.glob("svmlearn/*/__init__.py")} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_one_way(layer):
    imported = set()
    for file in (ROOT / "svmlearn" / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                imported |= {f"{getattr(node, 'module', '')}.{alias.name}" for alias in node.names}
    paths = [name.strip(".").split(".") for name in imported]
    ours = {path[1] for path in paths if path[0] == "svmlearn" and len(path) > 1}
    assert not ours & set(LAYERS[LAYERS.index(layer) + 1 :])
    assert ("svmlearn.lazy.cp" in imported) == (layer in ("reference", "models"))
    assert not any(path[0] == "cvxpy" for path in paths)
