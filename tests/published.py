"""Fixtures for the built web edition, served under a sub-path to a browser with no network."""

import shutil
from importlib.util import find_spec

import pytest

from tests.needs import require_browser, unavailable
from tools.visiting import chromium, live, serving

SUB_PATH = "some one/svm/"
# It keeps the last answer of the worker, for a test to read.
LISTENER = """
const Plain = Worker;
globalThis.workers = 0;
Worker = class extends Plain {
  constructor(...parts) {
    super(...parts);
    workers++;
    this.addEventListener("message", ({ data }) => data.answer && (window.answer = data.answer));
  }
};
"""
TYPESET = "async () => { await MathJax.startup.promise; return true }"
# What reaches past the side of the text, or has content that is hidden or must be scrolled to.
CUT_OFF = """article => {
  const { left, right } = article.getBoundingClientRect();
  const parts = article.querySelectorAll(":not(svg *, mjx-assistive-mml, mjx-assistive-mml *)");
  return [...parts].filter((part) => {
    const box = part.getBoundingClientRect();
    const clips = getComputedStyle(part).overflowX !== "visible" && !part.matches("input, svg");
    const outside = box.left < left - 1 || box.right > Math.min(right, innerWidth) + 1;
    return box.width && (outside || (clips && part.scrollWidth > part.clientWidth + 1));
  }).map((part) => `${part.tagName} ${part.className} ${part.textContent.slice(0, 60)}`);
}"""
# The size to which the narrowest screen shrinks a formula that could not be broken into lines.
SHRUNK = """all => Math.min(1, ...all.map((svg) =>
  svg.getBoundingClientRect().width / svg.width.baseVal.value).filter((share) => share > 0))"""


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    require_browser()
    if not (shutil.which("npm") and find_spec("myst_nb")):
        unavailable("needs npm and the site extra")
    from tools import build_site

    folder = tmp_path_factory.mktemp("host") / SUB_PATH
    assert build_site.build(folder) == 0
    return folder


@pytest.fixture(scope="module")
def visit(site):
    """Opens a page of the site. No page may ask for anything outside the site's folder."""
    with serving(site.parents[1]) as host, chromium() as browser:
        home, requests, errors = host + SUB_PATH.replace(" ", "%20"), [], []

        def open_page(path, width=1280, prepare=None, **screen):
            for earlier in browser.contexts:
                earlier.close()
            context = browser.new_context(viewport={"width": width, "height": 720}, **screen)
            context.set_default_timeout(60_000)
            context.add_init_script(LISTENER)
            context.on("request", lambda request: requests.append(request.url))
            page = context.new_page()
            page.on("pageerror", lambda error: errors.append(str(error)))
            if prepare:
                prepare(context)
            page.goto(path if "://" in path else home + path)
            return page

        open_page.requests = requests
        yield open_page
        own = (home, site.as_uri(), "data:", "blob:")
        assert [address for address in requests if not address.startswith(own)] == []
        assert errors == []


def typeset(page):
    page.wait_for_function("globalThis.MathJax?.startup?.promise !== undefined")
    page.evaluate(TYPESET)
    assert page.locator("mjx-container").count() > 0
    assert (
        page.locator("[data-mjx-error], [data-mml-node=merror], mjx-container [fill=red]").count()
        == 0
    )


def unfold(page):
    page.locator("details").evaluate_all("all => all.forEach(part => { part.open = true })")


def cut_off(page):
    return page.locator("article.bd-article").evaluate(CUT_OFF)


def assert_lesson_is_whole(page):
    """It has its formulas and pictures, and nothing is cut off, still or live."""
    typeset(page)
    unfold(page)
    article = page.locator("article.bd-article")
    assert "$" not in article.text_content()
    assert min(article.locator("img").evaluate_all("all => all.map(i => i.naturalWidth)")) > 500
    assert cut_off(page) == []
    for box in page.locator(".svm-box").all():
        live(page, box.get_attribute("data-explorer"))
    assert cut_off(page) == []
    assert article.locator("mjx-container > svg").evaluate_all(SHRUNK) > 0.7
