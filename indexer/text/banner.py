"""Reads the merge that a rendered MediaWiki banner proposes, from its English wording."""

import re
from typing import Literal

from indexer.text.document import MergeTag

BANNER_NAMES = frozenset(("ambox", "mbox", "archwiki-template-message"))

_LINK = "\0"
_ABOUT_THE_WIKI = re.compile(r"(?:Wikipedia|Project|Help|Category|[\w ]{1,40} talk):")
_PROPOSAL = re.compile(r"\b(?:[Mm]erge|merging|be(?:ing)? merged) (into this|from|into|to|with)\b")
_SENTENCE_END = re.compile(r"[.!](?:\s|(?=[A-Z(]))|\((?!\0)")
_DIRECTIONS: dict[str, Literal["to", "from", "with"]] = {
    "into this": "from",
    "from": "from",
    "into": "to",
    "to": "to",
    "with": "with",
}


class Banner:
    """Collects a banner's words, with a mark in place of each link to an article."""

    def __init__(self) -> None:
        self._words: list[str] = []
        self._titles: list[str] = []
        self._in_link = False

    def open_link(self, title: str) -> None:
        if title and not _ABOUT_THE_WIKI.match(title):
            self._words.append(_LINK)
            self._titles.append(title)
            self._in_link = True

    def close_link(self) -> None:
        self._in_link = False

    def add(self, text: str) -> None:
        if not self._in_link:
            self._words.append(text.replace(_LINK, ""))

    def merge_tags(self) -> list[MergeTag]:
        """Only the sentence that proposes the merge counts, since a reason may link to any page."""
        first = 0
        for sentence in _SENTENCE_END.split(" ".join("".join(self._words).split())):
            links = sentence.count(_LINK)
            if proposal := _PROPOSAL.search(sentence):
                return [MergeTag(_DIRECTIONS[proposal[1]], title) for title in self._titles[first : first + links]]
            first += links
        return []
