"""Bringing neighbourhoods and the queue up to date with a few changed articles."""

from collections.abc import Iterable, Sequence

import numpy as np

from indexer.arrays import Ints, Records, joined
from indexer.fingerprint.page import Page
from indexer.generation import Generation
from indexer.matching import candidates, connecting
from indexer.matching.edge import NEIGHBOURS, mirror
from indexer.matching.neighbourhood import Summaries
from indexer.matching.overlap import Profiles
from indexer.stores import articles, neighbours
from indexer.stores.neighbours import Neighbourhood
from indexer.stores.snapshot import Snapshot
from indexer.stores.text import TextQuery

_REFILL_BELOW = NEIGHBOURS * 3 // 4
_SMALLEST_MOVE = 0.001


def search_edges(
    generation: Generation, snapshot: Snapshot, profiles: Profiles, pages: Sequence[Page] | None = None
) -> Records:
    """Unscored edges from each of the profiles to all its candidates. `pages` are needed for those not stored."""
    lexical = _ask_text_server(generation, profiles.keys, pages) if generation.text_server and len(profiles) else None
    rows, keys = candidates.find(snapshot, profiles.fingerprints, candidates.WIDE, lexical)
    return connecting.connect_to(snapshot, generation.model.affinity, profiles, rows, keys)


def _ask_text_server(generation: Generation, keys: Ints, pages: Sequence[Page] | None) -> Ints:
    assert generation.text_server
    if pages is None:
        stored = articles.load(generation.catalog, keys.tolist())
        pages = [Page.of(each.article, each.key, each.aliases) for each in stored if each.article]
    analysis = generation.fingerprinter.analyse(pages)
    heaviest = (list(analysis.heaviest_words(row).items())[: candidates.QUERY_TERMS] for row in range(len(pages)))
    queries = [TextQuery({word.lower(): weight for word, weight in words}) for words in heaviest]
    found = np.full((len(keys), candidates.WIDE.words + 1), -1)
    rows = {key: row for row, key in enumerate(keys.tolist())}
    for page, hits in zip(pages, generation.text_server.search(queries, found.shape[1]), strict=True):
        found[rows[page.key], : len(hits)] = [key for key, _ in hits]
    return found


class _Neighbourhoods:
    """Those that one change reads, each read once, and which of them it has altered."""

    def __init__(self, generation: Generation) -> None:
        self._generation = generation
        self._known: dict[int, Neighbourhood] = {}
        self.altered: dict[int, Neighbourhood] = {}

    def get(self, keys: Iterable[int]) -> dict[int, Neighbourhood]:
        wanted = sorted(set(keys))
        missing = [key for key in wanted if key not in self._known]
        found = neighbours.load(self._generation.catalog, self._generation.number, missing)
        self._known |= {key: found.get(key) or Neighbourhood() for key in missing}
        return {key: self._known[key] for key in wanted}

    def edges(self, keys: Iterable[int]) -> Records:
        return neighbours.edges_in(each.edges for each in self.get(keys).values())

    def holders(self, keys: Iterable[int]) -> list[int]:
        every = b"".join(each.holders for each in self.get(keys).values())
        return list(np.frombuffer(every, dtype="<i4").tolist())

    def set_edges(self, keys: Iterable[int], lists: Records) -> list[int]:
        """Returns the keys whose lists differ from before."""
        blobs = neighbours.by_owner(lists)
        different = {key: each for key, each in self.get(keys).items() if each.edges != blobs.get(key, b"")}
        for key, each in different.items():
            each.edges = blobs.get(key, b"")
        self.altered |= different
        return list(different)

    def note_holders(self, lists: Records) -> None:
        holders = neighbours.holders_by_key(lists)
        for key, each in self.get(holders).items():
            every = np.union1d(
                np.frombuffer(each.holders, dtype="<i4"), np.frombuffer(holders[key], dtype="<i4")
            ).tobytes()
            if every != each.holders:
                each.holders, self.altered[key] = every, each


def rematch(
    generation: Generation, snapshot: Snapshot, keys: Sequence[int], pages: Sequence[Page] | None = None
) -> dict[int, Neighbourhood]:
    """The neighbourhoods that differ now that these articles are as the snapshot has them."""
    known, changed = _Neighbourhoods(generation), np.array(sorted(keys), dtype=np.int32)
    profiles = snapshot.take(changed)

    # An article that listed a changed one may be no candidate of it, as a stub is none of the long page that it cites.
    holders = [np.array(known.holders([key]), dtype=np.int64) for key in known.get(keys) if key in profiles.keys]
    rows = np.repeat(np.arange(len(profiles)), [len(each) for each in holders])
    again = connecting.connect_to(
        snapshot, generation.model.affinity, profiles, rows, np.concatenate([*holders, rows[:0]])
    )
    fresh = joined([search_edges(generation, snapshot, profiles, pages), again])

    touched = {*keys, *known.holders(keys), *fresh["other"].tolist()}
    before = known.edges(touched)
    kept = before.compress(~np.isin(before["owner"], changed) & ~np.isin(before["other"], changed))
    after = connecting.nearest(joined([kept, fresh, mirror(fresh)]))
    owners, sizes = np.unique(after["owner"], return_counts=True)
    bereft = np.setdiff1d(before["owner"][np.isin(before["other"], changed)], owners[sizes >= _REFILL_BELOW])
    if len(bereft) and len(snapshot) > _REFILL_BELOW:
        after = connecting.nearest(joined([after, search_edges(generation, snapshot, snapshot.take(bereft))]))
    relisted = known.set_edges(touched, after)
    known.note_holders(known.edges(relisted))

    old, new, listed = Summaries.of(before), Summaries.of(after), np.array(relisted, dtype=np.int32)
    moved = listed[(old.values[old.rows(listed)] != new.values[new.rows(listed)]).any(axis=(1, 2))]
    _rescore(generation, known, listed, moved)
    return known.altered


def _rescore(generation: Generation, known: _Neighbourhoods, relisted: Ints, moved: Ints) -> None:
    """Score the new lists, and the edges to articles whose summary has moved."""
    owners = {*relisted.tolist(), *known.holders(moved.tolist())}
    lists = known.edges(owners)
    due = np.flatnonzero(np.isin(lists["owner"], relisted) | np.isin(lists["other"], moved))
    scored = lists.take(due)
    generation.model.score(scored, Summaries.of(known.edges({*scored["owner"].tolist(), *scored["other"].tolist()})))
    differs = np.isin(scored["owner"], relisted) | (np.abs(scored["score"] - lists["score"][due]) > _SMALLEST_MOVE)
    lists.put(due[differs], scored[differs])
    known.set_edges(owners, lists)
