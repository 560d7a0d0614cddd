"""The playground's models, tables and links: natively, and then on the built page."""

import json
import zlib
from base64 import urlsafe_b64encode

import numpy as np
import pytest

import svmlearn as svm
from tests.problems import each
from tools.live import links
from tools.live.playground import MODELS
from tools.live.playground_session import PlaygroundSession
from tools.visiting import live, move

CLEAN = "age,pressure,disease\n63,145.5,no\n67,160,yes\n41,130.25,no\n57,170,yes\n"
NUMBERS, LABELS = [[63, 145.5], [67, 160], [41, 130.25], [57, 170]], ["no", "yes", "no", "yes"]
KERNELS = {"RBF": svm.RBF(gamma=1), "polynomial": svm.Polynomial(3, 1, 1), "linear": svm.Linear()}
MARKUP = "<img src=x onerror=alert(1)>"


def choose(session, name, entry):
    (control,) = (each for each in session.state()["controls"] if each["name"] == name)
    session.receive("set", name=name, index=control["options"].index(entry))


def reading(text, **options):
    session = PlaygroundSession()
    session.receive("table", text=text, **options)
    return session


def link_of(session):
    session.receive("link")
    return session.state()["link"]


def packed(state):
    return urlsafe_b64encode(zlib.compress(json.dumps(state).encode())).decode()


@each("kernel", list(KERNELS))
@each("model", list(MODELS))
def test_each_model_and_kernel_is_certified_and_agrees_with_the_primal(model, kernel):
    session = PlaygroundSession()
    choose(session, "model", model)
    session.receive("preset", preset="Line" if "SVR" in model else "Separable")
    choose(session, "kernel", kernel)
    assert "Certified optimal" in session.state()["certificate"]
    X, y = session.explorer.X, session.explorer.y
    function, parameters = {
        "hard margin": (svm.hard_margin, {}),
        "C-SVM": (svm.c_svm, {"C": 10}),
        "ν-SVM": (svm.nu_svm, {"nu": 0.3}),
        "ε-SVR": (svm.epsilon_svr, {"C": 10, "epsilon": 0.1}),
        "ν-SVR": (svm.nu_svr, {"C": 10 * len(y), "nu": 0.3}),
    }[model]
    expected = function(X, y, kernel=KERNELS[kernel], method="primal", **parameters)
    values = [fit.decision_function(X) for fit in (session.explorer.fit, expected)]
    np.testing.assert_allclose(*values, atol=1e-5)


def test_no_solution_leaves_no_certificate_and_each_kind_keeps_its_points():
    session = PlaygroundSession()
    session.receive("add", at=(0.5, 0.5))
    choose(session, "model", "ν-SVR")
    assert session.explorer.X.shape[1] == 1
    choose(session, "model", "hard margin")
    choose(session, "kernel", "linear")
    state = session.state()
    assert (state["certificate"], len(session.explorer.X)) == ("", 61)
    assert state["readout"].startswith("No hard margin")


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.partition("\n")[2],
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "  "),
        CLEAN.replace(",", ", "),
        CLEAN.replace(",", ";").replace(".", ","),
        "\n" + CLEAN.replace("\n", ",,\n") + ",,,,\n\n",
        CLEAN.replace("age", '"age, in years"'),
        "\n".join(f"{i or ''},{row}" for i, row in enumerate(CLEAN.splitlines())),
        "0,1,2\n" + CLEAN.partition("\n")[2],
    ],
)
def test_a_table_as_people_save_it_gives_the_clean_result(text):
    session = reading(text)
    assert "problem" not in session.state()
    assert (session.explorer.X.tolist(), session.explorer.y.tolist()) == (NUMBERS, LABELS)


def test_columns_are_chosen_and_two_of_them_are_a_regression():
    session = reading(CLEAN, chosen=[1, 0])
    assert (session.explorer.model, session.explorer.y.tolist()) == ("ε-SVR", [63, 67, 41, 57])
    axes = session.state()["frame"]["panels"][0]
    assert (axes["x"]["label"], axes["y"]["label"]) == ("pressure", "age")
    assert reading("1 2\n2 3.5\n4 4").explorer.model == "ε-SVR"
    assert reading("1,2,+1\n2,3,-1\n4,4,1.0").explorer.y.tolist() == [1, -1, 1]
    assert reading("no,1,2,ok\nyes,2,3,\nno,4,4,").explorer.y.tolist() == ["no", "yes", "no"]
    session.receive("preset", preset="Line")
    assert session.explorer.own_data is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "at least two rows"),
        ("My study\n" + CLEAN, "title"),
        (CLEAN.replace("160", "16O"), "Line 3, 'pressure': '16O' is not a number"),
        (CLEAN.replace("160", "NA"), "Line 3 has no value for 'pressure'"),
        (CLEAN.replace("160", "1e999"), "'1e999' is not a number"),
        (CLEAN.replace("160", "160,5"), "Line 3 has 4 values"),
        (CLEAN.replace("160", '"160'), "quotation marks"),
        (CLEAN + "50,150,Yes", "two classes, and 'disease' has 'Yes', 'no', 'yes'"),
        (CLEAN.replace("age", "\ufffdge"), "UTF-8"),
        ("6x,145,no\n" + CLEAN.partition("\n")[2], "may be a header"),
        ("a;b\n1.200;3\n2.500;4", "thousands separator"),
        (CLEAN + "50,150,no\n" * 500, "504 rows, and 500 is the limit"),
        ("1," * 101 + "\n" + "2," * 101, "2 to 100 columns"),
    ],
)
def test_a_bad_table_names_its_fault_and_loses_nothing(text, cause):
    session = PlaygroundSession()
    session.receive("add", at=(0.5, 0.5))
    before = session.state()
    session.receive("table", text=text)
    after = session.state()
    assert cause in after["problem"]
    assert after["frame"] == before["frame"]


@each("model", list(MODELS))
@each("table", [None, CLEAN, "x,y\n1,2\n2,3.5\n4,4"])
def test_a_link_restores_the_state(model, table):
    session = reading(table) if table else PlaygroundSession()
    choose(session, "model", model)
    session.receive("set", name="gamma", index=27)
    session.receive("set", name="C", index=13)
    session.receive("add", at=(0.3, 0.6), label=-1)
    session.receive("remove", row=0)
    restored, state = PlaygroundSession(link_of(session)).state(), session.state()
    state["frame"]["undoable"] = False
    assert restored == state


def test_a_link_of_the_first_version_still_opens():
    values = {"kernel": "linear", "C": 0.1, "nu": 0.3, "gamma": 1, "degree": 3}
    state = {"version": 1, "model": "C-SVM", "preset": "Rings", "values": values}
    explorer = PlaygroundSession(packed(state | {"points": [[0, 0, -1], [1, 1, 1]]})).explorer
    np.testing.assert_allclose(explorer.fit.alpha, [0.1, 0.1])

    for change in (
        *({"version": 2}, {"model": "eval"}, {"preset": MARKUP}, {"preset": [1]}, {"values": []}),
        *({"values": values | {"C": "1"}}, {"values": values | {"kernel": MARKUP}}),
        *({"points": [[0, float("nan"), 1]]}, {"points": [[0, 0, 1]] * 301}, {"points": [[1]]}),
        *({"table": 1}, {"table": {"names": [], "columns": []}}, {"padding": " " * 2_000_000}),
    ):
        assert "damaged" in PlaygroundSession(packed(state | change)).state()["problem"], change
    for link in packed(state)[:40], "%3Cb%3E", "é", packed(None):
        assert "damaged" in PlaygroundSession(link).state()["problem"]


@pytest.mark.slow
def test_the_page_fits_a_pasted_or_dropped_table_and_a_link_brings_it_back_as_text(visit):
    from playwright.sync_api import expect

    page = visit("playground.html")
    box = live(page, "Playground")
    readout, certificate = box.locator(".svm-readout"), page.locator("#svm-certificate")
    for index, name in enumerate(["hard_margin", "c_svm", "nu_svm", "epsilon_svr", "nu_svr"]):
        move(box, "model", index)
        expect(certificate).to_contain_text(f"certificate of {name}")
        expect(certificate).to_contain_text("Certified optimal")

    loaded, news = len(visit.requests), page.locator("#svm-table-news")
    page.get_by_label("Your table").fill(CLEAN.replace("160", MARKUP))
    page.get_by_role("button", name="Use this table").click()
    expect(news).to_contain_text(f"{MARKUP!r} is not a number")
    table = CLEAN.replace("yes", MARKUP).replace("age", MARKUP)
    page.evaluate(
        """text => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File(["\ufeff", text], "mine.csv"));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        table,
    )
    expect(readout).to_have_text(reading(table).state()["readout"])
    expect(page.get_by_label("across").locator(":checked")).to_have_text(MARKUP)
    move(box, "C", 5)
    shown = readout.text_content()
    page.get_by_role("button", name="Make a link").click()
    expect(link := page.get_by_label("The link")).to_be_visible()
    address = link.input_value()
    page.get_by_label("class", exact=True).select_option(index=0)
    expect(certificate).to_contain_text("epsilon_svr")
    page.get_by_label("A CSV file").set_input_files(
        {"name": "big.csv", "mimeType": "text/csv", "buffer": b"1,2\n" * 300_000}
    )
    expect(news).to_contain_text("larger than 1 MB")
    assert visit.requests[loaded:] == []
    assert page.locator("img[src=x]").count() == 0

    page = visit(address)
    box = live(page, "Playground")
    expect(box.locator(".svm-readout")).to_have_text(shown)
    expect(box.get_by_label("add")).to_contain_text(MARKUP)
    assert page.locator("img[src=x]").count() == 0
    page.goto(address[:-20])
    expect(page.locator("#svm-news")).to_contain_text("damaged")


@pytest.mark.slow
def test_a_fit_that_outlasts_the_time_limit_is_stopped_and_the_page_goes_on(visit):
    def hurry(context):
        def shorten(route):
            script = route.fetch().text()
            assert "10_000" in script
            route.fulfill(body=script.replace("10_000", "1500"), content_type="text/javascript")

        context.route("**/explorer.js", shorten)

    # Random labels, which a nearly flat kernel tries to separate. That takes minutes.
    X = np.random.default_rng(0).normal(size=(500, 2)).round(3)
    session = reading("\n".join(f"{a},{b},{i % 2}" for i, (a, b) in enumerate(X)))
    session.explorer.model = "ν-SVM"
    page = visit(f"playground.html#state={links.link_to(session.explorer)}", prepare=hurry)
    box = live(page, "Playground")
    assert "takes too long" in box.locator(".svm-readout").text_content()
    box.get_by_label("preset").select_option(label="Moons")
    page.get_by_text("certificate of nu_svm").wait_for()
