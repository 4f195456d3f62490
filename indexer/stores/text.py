"""What is written to a full-text index, and what is asked of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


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
