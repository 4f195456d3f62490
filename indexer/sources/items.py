"""What a source yields."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from indexer.article import MAX_TEXT_BYTES, Article

MAX_RECORD_BYTES = 8 * MAX_TEXT_BYTES
"""Of one line, row or page in a file. XML and JSON may spend six bytes on one byte of text."""


@dataclass(frozen=True, slots=True)
class Alias:
    """A redirect: another title for the article titled `target`. An article with this id becomes the alias."""

    id: str
    title: str
    target: str
    revision: int | None = None


@dataclass(frozen=True, slots=True)
class Removal:
    """The article or alias with this id is gone."""

    id: str
    revision: int | None = None


@dataclass(frozen=True, slots=True)
class Unchanged:
    """The source still holds this id as it was last read, so it did not fetch it."""

    id: str


@dataclass(frozen=True, slots=True)
class Problem:
    """Something that could not be read. A source that yields one removes nothing from the index."""

    place: str
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


Item = Article | Alias | Removal | Unchanged | Problem


class Source(Protocol):
    @property
    def name(self) -> str:
        """The same each time that this source is indexed, and free of secrets."""

    def read(self) -> Iterator[Item]:
        """Everything that the source holds. Raises `MergewiseError` if it cannot be read at all."""


@runtime_checkable
class Selective(Protocol):
    """A source of which only some namespaces are read."""

    def leaves_out(self, title: str) -> bool:
        """Whether the last reading passed over pages like this one, and so says nothing of whether it still exists."""
