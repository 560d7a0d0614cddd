"""The decks' argument and their tie to the lessons, and the lessons' wording on the web."""

import re

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_markdown_cell, new_notebook

from tools.build_lessons import LESSONS, NOTEBOOKS, SOURCES, notebook_of
from tools.build_slides import read_deck
from tools.site.wording import CHANGES, for_the_web
from tools.slides.deck import deck_of
from tools.slides.passages import Lesson, OutlineError

every_lesson = pytest.mark.parametrize("source", LESSONS, ids=lambda source: source.stem)
ABOUT_JUPYTER = re.compile(
    r"(?i)shift \+ enter|▸|your installation|\brun (the (\w+[- ]){0,2}cell|it\b|any explorer)"
)
TEXT = """# 1 · A lesson

Lines differ. **Which is best?**

## The margin

So the width is $2.5. x$ units. It is *wide*. We write it as

$$a = b .
c$$

An aside.

**Predict.** Will it
grow? Try it.

<details><summary>Answer</summary>

It will. It doubles.

</details>

## Recap

- One.
- Two.
"""


def slides(outline, text=TEXT):
    lesson = Lesson(new_notebook(cells=[new_markdown_cell(text)]))
    return [BeautifulSoup(html, "html.parser") for html in deck_of(lesson, outline, "a.txt")]


def steps(slide):
    return [" ".join(step.text.split()) for step in slide.select(".step")]


def test_an_outline_quotes_whole_sentences_and_leaves_the_rest_as_notes():
    opening, first, question, answer, recap = slides(
        "# Width\n- the width\n- It is *wide* … We write\n\n"
        "# Guess\n- **Predict.** Will it grow\n# Result\n- It will\n+ It doubles"
    )
    assert steps(opening) == ["Lines differ.", "Which is best?"]
    assert steps(first) == [
        r"The width is \(2.5. x\) units.",
        r"It is wide. We write it as \[a = b . c\]",
    ]
    assert ["fragment" in step["class"] for step in first.select(".step")] == [False, True]
    assert "An aside." in first.aside.text
    assert "Predict" not in first.aside.text
    assert steps(question) == ["Predict. Will it grow?"]
    assert "It doubles." in question.aside.text
    assert steps(answer) == ["Answer. It will. It doubles."]
    assert steps(recap) == ["One.", "Two."]


def test_a_slide_follows_an_edit_of_its_lesson():
    edited = slides("# Width\n- the width", TEXT.replace("units", "metres"))
    assert steps(edited[1])[0].endswith("metres.")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("- The depth", "'The depth' 0 times"),
        ("- It", "'It' 3 times"),
        ("- An aside … Lines differ", "no 'Lines differ' after"),
        ("- Try it … It will", "runs into"),
        ("Figure 1.9", "no Figure 1.9"),
        ("output print", "0 code cells"),
        ("+ An aside", "A line starts with"),
        ("My own words.", "A line starts with"),
    ],
)
def test_an_outline_that_has_lost_touch_with_its_lesson_is_refused(line, cause):
    with pytest.raises(OutlineError, match=f"a.txt, line 2: .*{cause}"):
        slides(f"# Title\n{line}")


def test_every_outline_has_a_lesson():
    outlines = sorted(file.stem for file in (NOTEBOOKS / "slides").iterdir())
    assert outlines == sorted(source.stem for source in LESSONS)


@every_lesson
def test_a_deck_asks_defines_predicts_before_each_explorer_and_recaps(source):
    deck = [BeautifulSoup(html, "html.parser") for html in read_deck(source)[1]]
    assert steps(deck[0])[1].endswith("?")
    assert deck[-1].h2.text == "Recap"
    assert len(deck[-1].select(".step :is(li, tr)")) >= 3
    assert all(
        slide.aside.text.strip() for slide in deck if not slide.select("figure, pre, .output")
    )
    asks = [any("Predict." in step for step in steps(slide)) for slide in deck]
    predicted = {
        box["data-explorer"]
        for number, slide in enumerate(deck)
        for box in slide.select(".svm-box")
        if any(asks[number - 1 : number + 1])
    }
    assert predicted == set(
        re.findall(r"(?m)^explorers\.(\w+)", source.read_text(encoding="utf-8"))
    )
    words = " ".join(step for slide in deck for step in steps(slide))
    assert re.findall(r"(?i)\b(?:next|this|the) cell\b|unfold", words) == []
    assert ABOUT_JUPYTER.findall(" ".join(" ".join(s.text for s in deck).split())) == []


def prose(source):
    cells = nbformat.read(notebook_of(source), 4).cells
    return [cell.source for cell in cells if cell.cell_type == "markdown"]


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.stem)
def test_a_web_lesson_does_not_ask_for_what_needs_jupyter(source):
    text = " ".join(" ".join(map(for_the_web, prose(source))).split())
    assert [text[m.start() - 30 : m.end()] for m in ABOUT_JUPYTER.finditer(text)] == []


def test_every_change_of_wording_is_still_needed():
    text = " ".join(" ".join(cell for source in SOURCES for cell in prose(source)).split())
    assert ABOUT_JUPYTER.search(text)
    assert [pattern for pattern in CHANGES if not re.search(pattern, text)] == []
