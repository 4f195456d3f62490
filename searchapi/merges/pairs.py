"""Edges as the pairs that people see."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from indexer.arrays import Records
from indexer.index import View
from indexer.stores import articles
from indexer.stores.articles import Entry
from searchapi.merges.reasons import Explanation, explain, plain_edges

DRAFT_KEY = 2**31 - 1


@dataclass(slots=True)
class Named:
    id: str
    title: str
    url: str

    @classmethod
    def of(cls, entry: Entry) -> "Named":
        return cls(entry.id, entry.title, entry.url)


@dataclass
class _Ends:
    source: Named
    """The article that would go into the other."""
    target: Named


@dataclass
class Pair(Explanation, _Ends):
    """Two articles that might be merged, and why."""


@dataclass(slots=True)
class Described:
    pair: Pair
    source: Entry
    target: Entry


def describe(
    view: View, edges: Records, known: Sequence[Entry] = (), outlines: Mapping[int, Sequence[str]] | None = None
) -> list[Described]:
    """The pairs of those edges whose articles both still exist. `known` entries and `outlines` are not looked up."""
    found = list(plain_edges(edges))
    entries = {entry.key: entry for entry in known}
    entries |= articles.entries(
        view.catalog, list({key for each in found for key in (each.source, each.target)} - entries.keys())
    )
    found = [each for each in found if each.source in entries and each.target in entries]
    sectioned = {each.target for each in found if each.section} | {each.source for each in found if each.source_section}
    headings = {key: card.outline for key, card in view.cards(list(sectioned)).items()} | dict(outlines or {})
    described = []
    for each in found:
        source, target = entries[each.source], entries[each.target]
        why = explain(each, lambda key: headings.get(key, ()))
        described.append(Described(Pair(Named.of(source), Named.of(target), **vars(why)), source, target))
    return described
