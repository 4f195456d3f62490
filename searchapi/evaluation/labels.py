"""What people have said about articles, by key: which to merge, how related two are, or which of three is odd."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from indexer.index import View
from indexer.stores import articles, neighbours
from indexer.stores.catalog import batches
from searchapi.triage.ledger import Keys, unordered
from searchapi.triage.standing import Standing

_PAIRS_OF_A_SERIES = 20
"""One click on a series of thousands must not drown the verdicts on single pairs."""


class Labelled(NamedTuple):
    source: int
    target: int
    merge: bool | None
    """None counts neither way."""
    directed: bool = True


@dataclass(slots=True)
class Labels:
    origin: str
    skipped: list[str] = field(default_factory=list)
    """Why some of what was given cannot be used."""


@dataclass(slots=True)
class PairLabels(Labels):
    pairs: dict[Keys, Labelled] = field(default_factory=dict)

    def add(self, pair: Labelled) -> Labelled:
        """The first label of a pair stands, and is returned."""
        return self.pairs.setdefault(unordered(pair.source, pair.target), pair)

    def having(self, merge: bool | None) -> list[Labelled]:
        return [pair for pair in self.pairs.values() if pair.merge is merge]

    def partners(self, merge: bool | None) -> dict[int, set[int]]:
        found = defaultdict(set)
        for source, target, *_ in self.having(merge):
            found[source].add(target)
            found[target].add(source)
        return found


@dataclass(slots=True)
class Ratings(Labels):
    rows: list[tuple[int, int, float]] = field(default_factory=list)


@dataclass(slots=True)
class Triplets(Labels):
    rows: list[tuple[int, int, int]] = field(default_factory=list)
    """The last of the three is the odd one."""
    anchored: bool = False
    """Whether it is only said to be further from the first than the second is."""


def from_tags(view: View) -> PairLabels:
    """The merges that editors proposed with a banner. Banners are no part of the text that is matched."""
    labels = PairLabels("merge tags")
    for batch in batches(view.snapshot.keys().tolist()):
        tagged = {key: card.merge_tags for key, card in view.cards(batch).items() if card.merge_tags}
        for key, entry in articles.entries(view.catalog, list(tagged)).items():
            for tag in tagged[key]:
                named = articles.titled(view.catalog, tag.title)
                if not named or named[0].key == key:
                    labels.skipped.append(f"The tag on “{entry.title}” names “{tag.title}”, which is no other article.")
                else:
                    source, target = (named[0].key, key) if tag.direction == "from" else (key, named[0].key)
                    labels.add(Labelled(source, target, True, tag.direction != "with"))
    return labels


def from_verdicts(view: View) -> PairLabels:
    """The verdicts that stand, also those on articles that are gone. A series gives its likeliest pairs."""
    labels, standing = PairLabels("verdicts"), Standing(view)
    ledger = standing.ledger
    for (low, high), action in ledger.pairs.items():
        if not standing.has_lapsed(action, low, high):
            source, target, _ = next(pair for pair in action.pairs if {*pair[:2]} == {low, high})
            merge = None if action.verdict == "unsure" else action.verdict == "merge"
            labels.add(Labelled(source, target, merge))
    for action in ledger.actions:
        if action.is_series and action.number not in ledger.undone:
            edges = neighbours.lists(view.catalog, view.generation.number, list(action.seen))
            edges = edges[np.isin(edges["other"], list(action.seen))]
            full = len(labels.pairs) + _PAIRS_OF_A_SERIES
            for score, a, b in sorted(edges[["score", "owner", "other"]].tolist(), reverse=True):
                if (
                    len(labels.pairs) < full
                    and ledger.on(a, b, score) is action
                    and not standing.has_lapsed(action, a, b)
                ):
                    labels.add(Labelled(a, b, False))
    return labels
