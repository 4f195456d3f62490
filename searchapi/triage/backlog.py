"""The queue as a whole: how much is left, and which of its pairs form groups."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
import sqlalchemy as sql

from indexer.arrays import Records
from indexer.index import Index, View
from indexer.matching.edge import SHARED
from indexer.matching.model import LIKELY, WORTH_READING
from indexer.stores import neighbours
from indexer.stores.articles import EACH
from indexer.stores.neighbours import Position
from indexer.stores.schema.core import pairs
from searchapi.triage.ledger import reach
from searchapi.triage.standing import Standing
from searchapi.triage.verdicts import MAX_GROUP

_PEERS_SHARE, _LIKELY_PEERS_SHARE = 0.3, 0.15
"""The least Jaccard similarity that ties a pair into a group. Small pages that fit in one broad page share less."""

Kept = TypeVar("Kept")

_PAIRS = sql.select(pairs.c.score, pairs.c.low, pairs.c.high, pairs.c.edge).where(
    pairs.c.generation == sql.bindparam("generation")
)
_OF = sql.union_all(*(_PAIRS.where(end.in_(EACH)) for end in (pairs.c.low, pairs.c.high)))


@dataclass(slots=True)
class Progress:
    waiting: int = 0
    """Undecided pairs that are worth reading."""
    likely: int = 0
    """Those of them that are more likely merges than not."""
    decided: int = 0
    merge: int = 0
    distinct: int = 0
    related: int = 0
    unsure: int = 0


@dataclass(frozen=True, slots=True)
class Backlog:
    positions: list[Position]
    """Of the undecided pairs that are worth reading, best first."""
    groups: dict[int, tuple[Position, frozenset[int]]]
    """By member: the group's best pair, and all its members."""
    progress: Progress


def kept(view: View, name: str, stamp: Hashable, make: Callable[[], Kept]) -> Kept:
    """What `make` last gave, unless the stamp has changed since."""
    slot: list[Any] = view.generation.part(name, lambda: [None])
    if (held := slot[0]) is None or held[0] != stamp:
        held = slot[0] = stamp, make()
    made: Kept = held[1]
    return made


def queued_with(view: View, keys: Sequence[int]) -> tuple[list[Position], Records]:
    """The queue's pairs that these articles are in, decided or not, best first."""
    edges = {row[:3]: row[3] for row in view.catalog.read_each(_OF, keys, generation=view.generation.number)}
    positions = sorted(edges, reverse=True)
    return positions, neighbours.edges_in(map(edges.__getitem__, positions))


def backlog(standing: Standing) -> Backlog:
    view = standing.view

    def read() -> tuple[list[Position], list[bool]]:
        queued, edges = neighbours.queue(
            view.catalog, view.generation.number, WORTH_READING, neighbours.START, 2**31 - 1
        )
        least = np.where(edges["score"] >= LIKELY, _LIKELY_PEERS_SHARE, _PEERS_SHARE)
        return queued, (edges["shared"][:, SHARED.index("jaccard")] >= least).tolist()

    def make() -> Backlog:
        queued, are_peers = kept(view, "worth reading", view.state.matched, read)
        places = standing.undecided(queued)
        positions, groups = [queued[at] for at in places], _groups([queued[at] for at in places if are_peers[at]])
        likely = [position for position in positions if position[0] >= LIKELY]
        waiting = {position[1:] for position in positions}
        counts = Counter[str](action.verdict for pair, action in standing.ledger.pairs.items() if pair not in waiting)
        return Backlog(positions, groups, Progress(len(positions), len(likely), counts.total(), **counts))

    return kept(view, "backlog", (view.state.matched, view.state.version, len(standing.ledger.actions)), make)


def progress(index: Index) -> Progress:
    view = index.view()
    return backlog(Standing(view)).progress if view else Progress()


def _groups(ties: Sequence[Position]) -> dict[int, tuple[Position, frozenset[int]]]:
    """Three or more articles that pairs tie together. A very large set is a chain, not one subject."""
    links = defaultdict(list)
    for _, a, b in ties:
        links[a].append(b)
        links[b].append(a)
    groups: dict[int, tuple[Position, frozenset[int]]] = {}
    visited: set[int] = set()
    for position in ties:
        _, a, b = position
        if a not in visited and len(links[a]) + len(links[b]) > 2:
            members = frozenset(reach(a, links))
            visited |= members
            if len(members) <= MAX_GROUP:
                groups |= dict.fromkeys(members, (position, members))
    return groups
