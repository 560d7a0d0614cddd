"""What a page needs in order to have a live explorer."""

import re
from html import escape

CALL = re.compile(r'explorers\.(\w+)\((?:"([^"]*)")?(?:, )?(hide_answer=True)?\)')


def explorer_box(code: str, still: str) -> str | None:
    """The element in which the explorer of a lesson's cell replaces its still picture."""
    if not (call := CALL.fullmatch(code)):
        return None
    name, preset, hidden = call.groups()
    options = f' data-preset="{escape(preset)}"' if preset else ""
    options += " data-hide-answer" * bool(hidden)
    return box(name, still, options)


def box(explorer: str, still: str, options: str = "") -> str:
    status = "This is a still picture, because JavaScript is off or has not loaded yet."
    return (
        f'<div class="svm-box" data-explorer="{explorer}"{options} data-prevent-swipe>'
        f'<div class="svm-still">{still}</div>'
        f'<div class="svm-status" role="status">{status}</div></div>'
    )
