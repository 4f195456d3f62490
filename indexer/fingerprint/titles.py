"""What a title says about its page's place among others."""

import re
from collections.abc import Iterator

from indexer.article import fold

_PARENT = re.compile(r"(.+)/|([^\s.:]+)(?:\.\w|: )")
# These mark a second page on the same subject, where any other qualifier marks another subject.
_ANOTHER_GO = re.compile(r" \((?:old|new|copy|draft|archived?|backup|deprecated|duplicate|\d)\)$", re.IGNORECASE)
_DISTINGUISHER = re.compile(
    r"\([^()]*\)|\d+(?:st|nd|rd|th)?|(?<=[ :])(?:[IVX]{2,4}|[^\W\d_]|[JS]r\.)$"
    r"|\b(?:January|February|March|April|May|June|July|August|September|October|November|December)\b"
    r"|(?<= )(?:Province|County|District|Department|Municipality|Region|discography|filmography|bibliography)$"
)
_BLANK_ENDS = re.compile(r"^(?:#[–-]?)+ |(?<![ ,:])[,:]?(?: #)+$")
_LIST_OF_PARTS = re.compile(r"List of (.+) (?:episodes|chapters|characters|volumes|members)")
_LETTERS = re.compile(r"[^\W_]+")
_MOST_LETTERS = 64


def parent(title: str) -> str:
    """The name that the title starts with, as "Laptop" in "Laptop/Lenovo"; empty if there is none."""
    found = _PARENT.match(title)
    return fold(found[1] or found[2]) if found else ""


def patterns(title: str) -> Iterator[str]:
    """The title with a blank for what would tell it from a sibling, a sequel, a namesake or a list of its parts.

    Blanks at either end are dropped, so that "Shrek" has the pattern of "Shrek 2".
    """
    if not title or _ANOTHER_GO.search(title):
        return
    if listed := _LIST_OF_PARTS.fullmatch(title):
        title = listed[1]
    yield _BLANK_ENDS.sub("", fold(_DISTINGUISHER.sub("#", title))) or "#"
    place, comma, _ = title.partition(", ")
    if comma:
        yield fold(f"{place}, #")


def letter_runs(title: str) -> list[str]:
    """Each four letters in a row, with a space around each word."""
    letters = " ".join(["", *_LETTERS.findall(fold(title[:_MOST_LETTERS])), ""])
    return [letters[at : at + 4] for at in range(len(letters) - 3)]
