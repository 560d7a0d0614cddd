"""The frame of the feedback pages and the marking pages. They load nothing from outside."""

import base64
import hashlib
from collections.abc import Iterable
from html import escape

PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>{title}</title>
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; img-src data:{allowed}">
<style>
body {{ font: 16px/1.5 sans-serif; max-width: 52em; margin: 2em auto; padding: 0 1em }}
pre, .answer, .comment {{ white-space: pre-wrap; overflow: auto; overflow-wrap: anywhere }}
pre, .answer {{ background: #f4f4f4; padding: 0.7em; margin: 0.4em 0 }}
.comment {{ border-left: 4px solid #0072b2; padding-left: 0.7em }}
h2 {{ font-size: 1.1em; margin: 1.6em 0 0.3em; border-top: 1px solid #ccc; padding-top: 0.8em }}
p {{ margin: 0.5em 0 }}
img {{ max-width: 100% }}
pre {{ font-size: 0.9em }}
math {{ font-size: 1.1em; font-family: "Cambria Math", "STIX Two Math", math }}
mtd[columnalign=left] {{ text-align: left }}
mtd[columnalign=right] {{ text-align: right; padding-right: 0 }}
{style}</style>
<h1>{title}</h1>
{body}
</html>
"""


def page(title: str, parts: Iterable[str], style: str = "", script: str = "") -> bytes:
    """The browser is told to run this one script, and no other."""
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    allowed = f"; script-src 'sha256-{digest}'" if script else ""
    body = "\n".join([*parts, f"<script>{script}</script>" if script else ""])
    text = PAGE.format(title=escape(title), allowed=allowed, style=style, body=body)
    return text.encode(errors="replace")


def paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def points(number: float) -> str:
    return f"{number:g} point{'s' * (number != 1)}"
