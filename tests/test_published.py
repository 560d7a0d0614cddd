"""The pages and the slides of the web edition, in a browser that has no network."""

import re
import subprocess
import sys
from urllib.request import urlopen

import pytest

from tests.published import assert_lesson_is_whole, cut_off, typeset, unfold
from tools.build_lessons import LESSONS
from tools.visiting import live, move

pytestmark = pytest.mark.slow
every_lesson = pytest.mark.parametrize("source", LESSONS, ids=lambda source: source.stem)

OFF_THE_SLIDE = """() => {
  const parts = Reveal.getCurrentSlide().querySelectorAll(":not(svg *, mjx-assistive-mml *)");
  const boxes = [...parts].map((part) => part.getBoundingClientRect());
  return boxes.some(({ width, right, bottom }) => width && (right > 1280 || bottom > 720));
}"""


def pages_of(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf))


@every_lesson
def test_a_lesson_is_whole_on_a_phone(source, visit):
    """A wide screen is tried with the explorers, so that Python starts only once for both."""
    assert_lesson_is_whole(visit(f"notebooks/{source.stem}.html", 360, has_touch=True))


@pytest.mark.parametrize("width", [360, 1280])
def test_nothing_is_cut_off_on_the_other_pages(width, site, visit):
    page = visit("playground.html", width)
    home = page.url.removesuffix("playground.html")
    live(page, "Playground")
    assert cut_off(page) == []
    others = ("index", "reference", "slides/index", "notebooks/[a-z]*", "exercises/*", "docs/*")
    for file in (file for pattern in others for file in site.glob(f"{pattern}.html")):
        page.goto(home + file.relative_to(site).as_posix())
        if page.locator(".math").count():
            typeset(page)
        unfold(page)
        assert cut_off(page) == [], file.name


@pytest.mark.parametrize(
    ("lesson", "heading", "layout"),
    [("13", "Mean slack", "table"), ("10", "First string", "grid"), ("11", "Weakness", "block")],
)
def test_a_table_on_a_phone_stays_or_is_transposed_or_becomes_cards(lesson, heading, layout, visit):
    (source,) = (source for source in LESSONS if source.stem.startswith(lesson))
    page = visit(f"notebooks/{source.stem}.html", 360)
    typeset(page)
    table = page.locator("article table", has_text=heading)
    assert table.evaluate("table => getComputedStyle(table).display") == layout
    assert table.locator(".svm-heading").first.is_visible() == (layout == "block")


def test_code_in_a_table_heading_stays_on_one_line_on_a_phone(visit):
    page = visit("notebooks/10_strings_and_graphs.html", 360)
    typeset(page)
    words = page.locator("article table", has_text="Substring").locator("th code")
    assert words.evaluate_all("all => all.map(word => word.getClientRects().length)") == [1] * 6


def test_a_lesson_has_its_formulas_when_opened_as_a_file(site, visit):
    typeset(visit((site / "notebooks" / "03_duality_and_kkt.html").as_uri()))


def test_the_search_finds_a_lesson_and_the_reference(visit):
    for word, found in {"Weisfeiler": "Strings", "shift_diagonal": "Reference"}.items():
        visit(f"search.html?q={word}").locator("#search-results a", has_text=found).first.wait_for()


@pytest.mark.parametrize("width", [360, 1280])
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_formula_sheet_prints_on_one_page(paper, width, visit):
    page = visit("docs/formulas.html", width)
    typeset(page)
    margin = dict.fromkeys(
        ["top", "right", "bottom", "left"], "0.5in"
    )  # Firefox's; Chrome's is less
    assert pages_of(page.pdf(format=paper, margin=margin)) == 1


def open_deck(visit, path):
    page = visit(path)
    page.wait_for_function("globalThis.Reveal?.isReady()")
    typeset(page)
    return page


@every_lesson
def test_every_slide_fits_the_screen_with_its_live_explorer_and_prints(source, visit):
    page = open_deck(visit, f"slides/{source.stem}.html")
    assert "$" not in page.locator(".slides").text_content()
    count = page.evaluate("Reveal.getTotalSlides()")
    for number in range(count):
        page.evaluate("number => Reveal.slide(number)", number)
        assert not page.evaluate(OFF_THE_SLIDE), number + 1
        for box in page.locator("section.present .svm-box").all():
            box.locator("canvas[data-frame]").wait_for()
            assert not page.evaluate(OFF_THE_SLIDE), number + 1
    page = open_deck(visit, f"slides/{source.stem}.html?print-pdf")
    page.locator(".pdf-page").nth(count - 1).wait_for()
    assert pages_of(page.pdf(prefer_css_page_size=True)) == count


def test_a_lecturer_steps_through_a_derivation_works_an_explorer_and_reads_the_notes(visit):
    page = open_deck(visit, "slides/03_duality_and_kkt.html")
    titles = page.locator("section > :first-child").all_text_contents()
    page.evaluate(f"Reveal.slide({titles.index('Step 2: set its derivatives to zero')})")
    lines = page.locator("section.present .step [data-mml-node=mtr]")
    seen = "all => all.map(line => getComputedStyle(line).visibility)"
    page.add_style_tag(content=".fragment { transition: none !important }")
    assert lines.evaluate_all(seen) == ["visible", "hidden"]
    page.keyboard.press("ArrowRight")
    assert lines.evaluate_all(seen) == ["visible", "visible"]

    with page.expect_popup() as opened:
        page.keyboard.press("s")
    opened.value.locator(".speaker-controls-notes", has_text="are linear in").wait_for()
    opened.value.close()

    page.evaluate(f"Reveal.slide({(place := titles.index('Try it: the dual function'))})")
    box = page.locator("section.present .svm-box")
    box.locator("canvas[data-frame]").wait_for()
    before = box.locator(".svm-readout").text_content()
    move(box, "alpha", 30)
    assert box.locator(".svm-readout").text_content() != before
    box.locator("[name=alpha]").click()
    page.wait_for_function("document.activeElement === document.body")
    page.keyboard.press("PageDown")
    assert page.evaluate("Reveal.getIndices().h") == place + 1


def test_the_preview_serves_the_site_and_says_if_it_is_not_built(site, tmp_path):
    command = [sys.executable, "-m", "tools.preview", "--no-browser"]
    missing = subprocess.run([*command, tmp_path], capture_output=True, text=True)
    assert (missing.returncode, "tools.build_site" in missing.stderr) == (1, True)
    with subprocess.Popen([*command, site], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            with urlopen(address + "_static/live/pyodide/pyodide.mjs") as answer:
                assert answer.headers["Content-Type"] == "text/javascript"
        finally:
            server.terminate()
