"""What the rest of the program asks of a full-text index."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True, slots=True)
class TextEntry:
    """One version of an article. `key` is its number in the catalog; a higher `version` always wins."""

    key: int
    version: int
    title: str = ""
    text: str = ""
    aliases: Sequence[str] = ()
    categories: Sequence[str] = ()
    """Folded, like the namespace."""
    namespace: str = ""
    deleted: bool = False


@dataclass(frozen=True, slots=True)
class TextQuery:
    """Unstemmed lower-case words with their boosts, any of which may match, and folded filters."""

    words: Mapping[str, float]
    category: str | None = None
    namespace: str | None = None


class TextServer(Protocol):
    """One generation's text on a search server."""

    def create(self) -> None: ...

    def write(self, entries: Sequence[TextEntry]) -> None: ...

    def refresh(self) -> None:
        """Make all writes so far searchable."""

    def search(self, queries: Sequence[TextQuery], limit: int) -> list[list[tuple[int, float]]]:
        """For each query, the best live articles as (key, BM25 score)."""

    def versions(self) -> Iterator[tuple[int, int, bool]]:
        """Every stored (key, version, deleted), by key."""

    def drop(self) -> None: ...
