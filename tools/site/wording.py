"""The lessons speak to someone in Jupyter. These changes suit them to a web page."""

import re

INSTALL = "[install the course](../index.md)"
CHANGES = {
    r"Run the set-up cell first\.": "The first cell loads what the lesson needs.",
    r"Run the cell to see\. If you read without.*?to open it\.": "Click on it to unfold it.",
    r"Run the cell to see": "Unfold the cell's output to see",
    r"Run it(?=, and compare| when you have finished)": "Unfold its output",
    r"after you have run the cell": "after you have seen the cell's output",
    r"check that your installation works, ": "",
    r"## Run your first cell": "## How to read a lesson",
    r"This page is a Jupyter notebook\..*?Shift \+ Enter\.": (
        "A lesson consists of text and of Python code, in boxes that are called cells. Each cell "
        f"is shown with its saved output. To change the code yourself, {INSTALL}."
    ),
    r"Run it now\. ": "",
    r"When you run the cell, sliders appear.*?set-up cell\.": (
        "Its sliders appear under the picture after a few seconds, when your browser has loaded "
        "Python."
    ),
    r"If it does, your installation works\. ": "",
    r"unfold the answer or run the cell": "unfold the answer or the output",
    r"Change a number and run the cell again\.": (
        "Try your own data in the [playground](../playground.md)."
    ),
    r"If Python says that a name is not defined.*?lesson 8\.\)": "",
}


def for_the_web(text: str) -> str:
    for pattern, words in CHANGES.items():
        text = re.sub(pattern.replace(" ", r"\s+"), words, text, flags=re.DOTALL)
    return text
