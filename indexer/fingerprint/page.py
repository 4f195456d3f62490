"""An article made ready for counting: its parts of text, and the names by which it is tied to other articles."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from indexer.article import Article, fold, without_suffix
from indexer.fingerprint import titles
from indexer.fingerprint.terms import IN_BODY, IN_HEADING, IN_TITLE, SECTION_BITS, Kind
from indexer.text.document import Document
from indexer.text.parse import parse

_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_ALIASES_AS_WORDS = 20


@dataclass(frozen=True, slots=True)
class Page:
    key: int
    article: Article
    document: Document
    aliases: Sequence[str] = ()

    @classmethod
    def of(cls, article: Article, key: int = 0, aliases: Sequence[str] = ()) -> "Page":
        return cls(key, article, parse(article), aliases)

    def section_bit(self, section: int) -> int:
        """Past 32 sections, neighbours share a bit."""
        return section * SECTION_BITS // max(len(self.document.sections), SECTION_BITS)

    def outline(self) -> list[str]:
        """The first heading under each section bit."""
        headings: dict[int, str] = {}
        for number, section in enumerate(self.document.sections):
            headings.setdefault(self.section_bit(number), section.heading[:120])
        return list(headings.values())

    def parts(self) -> Iterator[tuple[str, int, int]]:
        """Each stretch of text, with its IN_ flag and its section mask."""
        title = self.article.title
        if title:
            humps = _HUMP.sub(" ", title)
            yield title if humps == title else f"{title}\n{humps}", IN_TITLE, 0
        for number, section in enumerate(self.document.sections):
            mask = 1 << self.section_bit(number)
            if section.heading:
                yield section.heading, IN_HEADING, mask
            yield section.text, IN_BODY, mask
        if self.aliases:
            yield "\n".join(self.aliases[:_ALIASES_AS_WORDS]), 0, 0

    def labels(self) -> Iterator[tuple[Kind, str]]:
        """The terms that are not words. Of a name, a parent and a link that are the same, the first stands."""
        article, document = self.article, self.document
        for name in (article.title, *self.aliases, *_path_names(article)):
            if name:
                yield Kind.NAME, fold(name)
        if parent := titles.parent(article.title):
            yield Kind.PARENT, parent
        for link in document.links:
            yield Kind.LINK, fold(link)
        for category in document.categories:
            yield Kind.CATEGORY, fold(category)
        for section in document.sections:
            for reference in section.references:
                yield Kind.REFERENCE, reference.partition("://")[2].removeprefix("www.").rstrip("/") or reference
        yield Kind.NAMESPACE, fold(article.namespace)
        for pattern in titles.patterns(article.title):
            yield Kind.TITLE_PATTERN, pattern
        for letters in titles.letter_runs(article.title):
            yield Kind.TITLE_LETTERS, letters


def _path_names(article: Article) -> list[str]:
    """The ways in which a docs site links to a file. A wiki's numeric page id is no name: [[1984]] means the year."""
    if article.format not in ("markdown", "html") or article.id.isdigit():
        return []
    path = PurePosixPath(article.id)
    return [article.id, without_suffix(article.id), f"{path.parent / path.stem}.html"]
