"""The marked regions of a source: solutions and hidden tests."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

SOLUTION, HIDDEN = "SOLUTION", "HIDDEN TESTS"
MARKER = re.compile(f"(BEGIN|END) ({SOLUTION}|{HIDDEN})")
VERBS, NOUNS = ("BEGIN", "START", "END", "STOP"), ("SOLUTION", "HIDDEN", "TESTS")
ALIKE = 0.75  # difflib's ratio: one slip in a five-letter word passes, and "find" is not "end"


def replace_regions(source: str, region: str, stub: Sequence[str] = ()) -> str:
    """The source with the stub's lines, indented like the marker, in place of each region."""
    pattern = rf"(?ms)^([ \t]*)[^\n]*BEGIN {region}.*?END {region}[^\n]*\n?"
    return re.sub(pattern, lambda m: "".join(f"{m[1]}{line}\n" for line in stub), source).rstrip()


def unpaired(source: str) -> str | None:
    """The first kind of region that the source does not both open and close."""
    for region in (SOLUTION, HIDDEN):
        ends = [end for end, kind in MARKER.findall(source) if kind == region]
        if ends != ["BEGIN", "END"] * (len(ends) // 2):
            return region
    return None


def mistyped(source: str) -> str | None:
    """The first line that is handed out although it was meant as a marker."""
    visible = replace_regions(replace_regions(source, SOLUTION), HIDDEN)
    lines = (line.strip() for line in visible.splitlines() if re.search("#|<!--|===", line))
    return next((line for line in lines if _resembles_marker(line)), None)


def _resembles_marker(line: str) -> bool:
    comment = re.split("#|<!--|===", line, maxsplit=1)[1]
    spaced = re.sub("(BEGIN|^END|HIDDEN)", r" \1 ", comment.upper().strip("#= "))
    words = [word for word in re.findall("[A-Z]+", spaced) if word not in ("OF", "THE")]
    meant = {"".join(get_close_matches(word, VERBS + NOUNS, 1, ALIKE)) for word in words}
    if "" in meant:  # It has other words, so it is an ordinary comment.
        return False
    has_verb, nouns = bool(meant & set(VERBS)), meant & set(NOUNS)
    if comment.isupper():
        return bool(has_verb and nouns) or "HIDDEN" in nouns
    return has_verb and bool(nouns - {"TESTS"})
