"""The line by which a built sheet says which sheet it is."""

import re
from dataclasses import dataclass

LINE = re.compile(r"svmlearn sheet (.{1,200}?), (stock|own) edition ([0-9a-f]{8})\b")


@dataclass(frozen=True)
class Identity:
    """The edition is a hash of the questions alone, so correcting a check does not change it."""

    name: str
    edition: str
    own: bool  # a lecturer wrote or changed it, so the stock checks are not its key

    def __str__(self) -> str:
        origin = "own" if self.own else "stock"
        return f"svmlearn sheet {self.name}, {origin} edition {self.edition}"


def identities(text: str) -> list[Identity]:
    """The different identities that the text names, in order."""
    found = (
        Identity(name, edition, origin == "own") for name, origin, edition in LINE.findall(text)
    )
    return list(dict.fromkeys(found))
