"""Edges as the pairs that people see."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from indexer.arrays import Records
from indexer.index import View
from indexer.stores import articles
from indexer.stores.articles import Entry
from searchapi.merges.reasons import Kind, Measures, explain, readings

DRAFT_KEY = 2**31 - 1


@dataclass(slots=True)
class Named:
    id: str
    title: str
    url: str

    @classmethod
    def of(cls, entry: Entry) -> "Named":
        return cls(entry.id, entry.title, entry.url)


@dataclass(slots=True)
class Pair:
    source: Named
    """The article that would go into the other."""
    target: Named
    score: float
    """The probability that the two should be merged."""
    kind: Kind
    reason: str
    section: str | None
    """The heading in the target under which the source belongs."""
    source_section: str | None
    """The heading of the part of the source that the target covers, if it is only that part."""
    measures: Measures


@dataclass(slots=True)
class Described:
    pair: Pair
    source: Entry
    target: Entry


def describe(
    view: View, edges: Records, known: Sequence[Entry] = (), outlines: Mapping[int, Sequence[str]] | None = None
) -> list[Described]:
    """The pairs of those edges whose articles both still exist. `known` entries and `outlines` are not looked up."""
    found = list(readings(edges))
    entries = {entry.key: entry for entry in known}
    entries |= articles.entries(
        view.catalog, list({key for each in found for key in (each.source, each.target)} - entries.keys())
    )
    found = [each for each in found if each.source in entries and each.target in entries]
    sectioned = {each.target for each in found if each.section} | {each.source for each in found if each.source_section}
    headings = {key: card.outline for key, card in view.cards(list(sectioned)).items()} | dict(outlines or {})
    described = []
    for each in found:
        source, target, why = (
            entries[each.source],
            entries[each.target],
            explain(each, lambda key: headings.get(key, ())),
        )
        score = float(f"{each.score:.5g}")
        pair = Pair(
            Named.of(source),
            Named.of(target),
            score,
            why.kind,
            why.reason,
            why.section,
            why.source_section,
            why.measures,
        )
        described.append(Described(pair, source, target))
    return described
