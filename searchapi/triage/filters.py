"""Narrowing the queue."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from indexer.article import MAX_NAME_LENGTH, fold, is_storable
from indexer.errors import BadInput
from indexer.index import View
from indexer.matching.model import LIKELY, WORTH_READING
from indexer.stores import articles
from indexer.stores.schema import core

Band = Literal["likely", "possible", "weak"]
BANDS: dict[Band, tuple[float, float]] = {
    "likely": (LIKELY, 2.0),
    "possible": (WORTH_READING, LIKELY),
    "weak": (0.0, WORTH_READING),
}
"""The least score in each band, and the least above it."""
MAIN_NAMESPACE = "(main)"
"""A form cannot tell an empty field from the main namespace's empty name."""


@dataclass(frozen=True, slots=True)
class Filters:
    """A pair passes if it is in the band, and one of its articles meets all the rest."""

    band: Band | None = None
    category: str = ""
    namespace: str = ""
    title: str = ""
    """Any part of it."""
    since: str = ""
    """An ISO date or time, in UTC unless it says otherwise: when the article was last added or changed here."""

    def __post_init__(self) -> None:
        if self.band and self.band not in BANDS:
            raise BadInput(f"The band must be one of {', '.join(BANDS)}.")
        for text in self.category, self.namespace, self.title:
            if len(text) > MAX_NAME_LENGTH or not is_storable(text):
                raise BadInput(f"A filter is longer than {MAX_NAME_LENGTH} characters, or is not text.")
        if self.since:
            _timestamp(self.since)

    def keys(self, view: View) -> set[int] | None:
        """The articles that pass, or None if all do."""
        if self == NO_FILTERS:
            return None
        from indexer.fingerprint.terms import Kind, label_hash

        table, conditions, terms = core.articles, [], []
        if title := fold(self.title):
            conditions.append(table.c.name.contains(title, autoescape=True))
        if self.since:
            conditions.append(table.c.changed_at >= _timestamp(self.since))
        if category := fold(self.category).removeprefix("category:").strip():
            terms.append(label_hash(Kind.CATEGORY, category))
        if namespace := fold(self.namespace).removesuffix(":"):
            terms.append(label_hash(Kind.NAMESPACE, "" if namespace in (MAIN_NAMESPACE, "main") else namespace))
        found = [set(view.snapshot.holders(term).tolist()) for term in terms]
        if conditions:
            found.append(set(articles.keys(view.catalog, *conditions)))
        return set.intersection(*found) if found else None


NO_FILTERS = Filters()


def _timestamp(text: str) -> float:
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        raise BadInput(f"“{text[:40]}” is not a date such as 2026-03-31.") from None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
