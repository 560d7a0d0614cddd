"""The web edition and the slides, opened from disk in a browser that has no network."""

import re
import shutil
from importlib.util import find_spec

import pytest

from tests.needs import unavailable
from tools.browser import QUIET, find_browser
from tools.build_lessons import LESSONS

pytestmark = pytest.mark.slow

CLIPPED = "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.textContent)"
TYPESET = "async () => { await MathJax.startup.promise }"


@pytest.fixture(scope="module")
def page():
    if not (find_browser() and shutil.which("npm") and find_spec("myst_nb")):
        reason = "needs Chromium, npm and the site extra"
        unavailable(reason)
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser(), args=QUIET)
        page, remote = browser.new_page(offline=True, viewport={"width": 1280, "height": 720}), []
        page.on("request", lambda r: r.url.startswith("http") and remote.append(r.url))
        yield page
        assert not remote


@pytest.fixture(scope="module")
def site(page, tmp_path_factory):
    from tools import build_site

    folder = tmp_path_factory.mktemp("site")
    assert build_site.build(folder) == 0
    return folder


def assert_is_rendered(page, file, main):
    page.goto(file.as_uri())
    page.evaluate(TYPESET)
    assert page.locator("mjx-container").count() > 0
    assert page.locator("[data-mjx-error]").count() == 0
    assert "$" not in page.locator(main).text_content(), file.name
    widths = page.locator(f"{main} img").evaluate_all("all => all.map(i => i.naturalWidth)")
    assert min(widths) > 500


def test_every_lesson_of_the_web_edition_has_its_formulas_and_pictures(page, site):
    for source in LESSONS:
        assert_is_rendered(page, site / "notebooks" / f"{source.stem}.html", "article.bd-article")
        assert page.locator("div.math, .cell_input pre").evaluate_all(CLIPPED) == []


def test_the_search_finds_a_lesson_and_the_reference(page, site):
    for word, found in {"Weisfeiler": "Strings", "shift_diagonal": "Reference"}.items():
        page.goto(f"{(site / 'search.html').as_uri()}?q={word}")
        page.locator("#search-results a", has_text=found).first.wait_for()


def test_the_formula_sheet_prints_on_one_page(page, site):
    page.goto((site / "docs" / "formulas.html").as_uri())
    page.evaluate(TYPESET)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1


def test_every_slide_is_rendered_and_fits_the_screen(page, tmp_path):
    from tools import build_slides

    build_slides.build(tmp_path)
    heights = (
        """() => Reveal.getSlides().map((slide, i) => (Reveal.slide(i), slide.scrollHeight))"""
    )
    for source in LESSONS:
        assert_is_rendered(page, tmp_path / f"{source.stem}.html", ".slides")
        page.wait_for_function("Reveal.isReady()")
        assert max(page.evaluate(heights)) <= 720, source.name
