"""Finding and mending drift between the catalog and what is derived from it.

Writers go on meanwhile. An article counts only if it was matched before the comparison began and had not been
written again when it ended, so a write in flight is never drift.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np
import sqlalchemy as sql

from indexer.arrays import Ints
from indexer.errors import Unavailable
from indexer.fingerprint.batch import HEAD
from indexer.generation import Generation
from indexer.index import Index
from indexer.stores import articles, neighbours
from indexer.stores.catalog import MATCH_LEASE, Catalog, batches
from indexer.stores.elasticsearch.client import MissingIndex
from indexer.stores.schema import core

Store = Literal["fingerprints", "text", "faiss", "pairs"]

_EXAMPLES = 5
_NO_INDEX = "the search server has lost the index"
_DAMAGED = "this host's index files are damaged"


@dataclass(slots=True)
class Drift:
    store: Store
    problem: str
    keys: list[int]
    """Empty if the store as a whole is at fault."""
    examples: list[str] = field(default_factory=list)
    """The ids of the first few articles."""


@dataclass(slots=True)
class Verification:
    checked: int = 0
    in_flight: int = 0
    """Writes that are not matched yet, and so were not checked."""
    drift: list[Drift] = field(default_factory=list)
    mended: list[Drift] = field(default_factory=list)


class _Mark(NamedTuple):
    version: int
    is_indexed: bool
    is_pending: bool


def verify(index: Index) -> Verification:
    """The replica that it checks is this host's."""
    catalog = index.catalog
    for _ in range(3):
        if not (view := index.view()):
            return Verification(in_flight=articles.count(catalog, articles.IS_PENDING))
        generation, before = view.generation, _marks(catalog)
        found = [*_fingerprints(generation, before), *_text(generation, before), *_replica(generation)]
        # Lists and pairs are read at different moments, so what looks wrong is read again while nobody matches.
        if any(drift.keys for drift in _pairs(generation)):
            with catalog.lease(MATCH_LEASE):
                found += _pairs(generation)
        after = _marks(catalog)
        if catalog.state().generation == generation.number:
            moving = {key for key, mark in after.items() if mark.is_pending or mark != before.get(key)}
            checked = sum(mark.is_indexed for key, mark in after.items() if key not in moving)
            return Verification(checked, len(moving), list(_confirmed(catalog, found, moving)))
    raise Unavailable("The index was replaced again and again while it was being verified; try again later.")


def repair(index: Index, settle: Callable[[bool], None]) -> Verification:
    """Mend the articles that have drifted or, failing that, build anew. `settle` is told whether to rebuild."""
    first = result = verify(index)
    if first.drift and (view := index.view()):
        _mend(view.generation, first.drift)
        settle(False)
        if (result := verify(index)).drift:
            settle(True)
            result = verify(index)
    left = {(drift.store, drift.problem) for drift in result.drift}
    result.mended = [drift for drift in first.drift if (drift.store, drift.problem) not in left]
    return result


def _marks(catalog: Catalog) -> dict[int, _Mark]:
    table = core.articles
    columns = table.c.key, table.c.version, table.c.live & table.c.problem.is_(None), table.c.pending
    return {key: _Mark(*mark) for key, *mark in catalog.read(sql.select(*columns))}


def _confirmed(catalog: Catalog, found: Iterable[Drift], moving: set[int]) -> Iterator[Drift]:
    ids = sql.select(core.articles.c.id).where(core.articles.c.key.in_(articles.EACH)).order_by(core.articles.c.key)
    for drift in found:
        keys = sorted(set(drift.keys) - moving)
        if keys or drift.problem in (_NO_INDEX, _DAMAGED):
            yield Drift(drift.store, drift.problem, keys, [id for (id,) in catalog.read_each(ids, keys[:_EXAMPLES])])


def _differences(store: Store, wanted: dict[int, Any], held: dict[int, Any]) -> list[Drift]:
    return [
        Drift(store, "missing", list(wanted.keys() - held.keys())),
        Drift(store, "out of date", [key for key, value in held.items() if wanted.get(key, value) != value]),
        Drift(store, "left behind", list(held.keys() - wanted.keys())),
    ]


def _versions(marks: dict[int, _Mark]) -> dict[int, int]:
    return {key: mark.version for key, mark in marks.items() if mark.is_indexed}


def _prints(generation: Generation, column: sql.ColumnElement[Any]) -> dict[int, Any]:
    table = core.fingerprints
    present = table.c.generation == generation.number, table.c.fingerprint.is_not(None)
    return dict(generation.catalog.read(sql.select(table.c.key, column).where(*present)))


def _fingerprints(generation: Generation, marks: dict[int, _Mark]) -> list[Drift]:
    return _differences("fingerprints", _versions(marks), _prints(generation, core.fingerprints.c.version))


def _text(generation: Generation, marks: dict[int, _Mark]) -> list[Drift]:
    """Embedded, the text index is part of the replica."""
    if not (server := generation.text_server):
        return []
    try:
        held = {key: version for key, version, deleted in server.versions() if not deleted}
    except MissingIndex:
        return [Drift("text", _NO_INDEX, [])]
    return _differences("text", _versions(marks), held)


def _replica(generation: Generation) -> list[Drift]:
    """Checksums vouch for FAISS and the postings; each article's centroids are then compared with the catalog's."""
    if not generation.replica.is_intact():
        return [Drift("faiss", _DAMAGED, [])]
    wanted = _prints(
        generation, sql.func.substr(core.fingerprints.c.fingerprint, 1, HEAD.itemsize, type_=sql.LargeBinary)
    )
    snapshot = generation.replica.at(generation.catalog.state().change)
    held = {
        int(head["key"]): head.tobytes()
        for profiles, _, rows in snapshot.locate(snapshot.keys())
        for head in profiles.fingerprints.heads.take(rows)
    }
    return _differences("faiss", wanted, held)


def _pairs(generation: Generation) -> list[Drift]:
    catalog, number, table = generation.catalog, generation.number, core.pairs
    nominated: dict[tuple[int, int], tuple[Any, ...]] = {}
    links: list[Ints] = [np.empty(0, dtype=np.int64)]
    for edges in neighbours.every_list(catalog, number):
        neighbours.nominate(number, edges, nominated)
        links.append(_pack(edges["other"], edges["owner"]))
    linked = np.concatenate(links)
    stored = catalog.read(sql.select(table.c.low, table.c.high, table.c.nominators).where(table.c.generation == number))
    unequal = {(*pair, row[4]) for pair, row in nominated.items()} ^ {tuple(row) for row in stored}
    marks = _marks(catalog)
    named = np.union1d(linked >> 32, linked.astype(np.int32)).tolist()
    return [
        Drift("pairs", "left behind", [key for key in named if key not in marks or not marks[key].is_indexed]),
        Drift("pairs", "unlike the queue", [key for low, high, _ in unequal for key in (low, high)]),
        Drift("pairs", "missing neighbours", (np.setdiff1d(linked, _holdings(generation)) >> 32).tolist()),
    ]


def _holdings(generation: Generation) -> Ints:
    table = core.neighbourhoods
    rows = generation.catalog.read(
        sql.select(table.c.key, table.c.holders).where(table.c.generation == generation.number)
    )
    keys = np.repeat(np.array([key for key, _ in rows], dtype=np.int64), [len(holders) // 4 for _, holders in rows])
    return _pack(keys, np.frombuffer(b"".join(holders for _, holders in rows), dtype="<i4"))


def _pack(keys: Ints, holders: Ints) -> Ints:
    return keys.astype(np.int64) << 32 | holders


def _mend(generation: Generation, drifts: list[Drift]) -> None:
    """Mark the articles as if they had been written again. The usual work then brings every store into step."""
    catalog, table = generation.catalog, core.articles
    keys = {key for drift in drifts if drift.store != "faiss" for key in drift.keys}
    if any(drift.problem == _NO_INDEX for drift in drifts):
        return  # Only a new generation mends that.
    if any(drift.store == "faiss" for drift in drifts):
        generation.replica.compact(force=True)
    paired = sorted({key for drift in drifts if drift.store == "pairs" for key in drift.keys})
    with catalog.lease(MATCH_LEASE) if paired else nullcontext():
        found = neighbours.load(catalog, generation.number, paired)
        with catalog.writing() as (connection, state):
            lists = {key: found.get(key) or neighbours.Neighbourhood() for key in paired}
            neighbours.save_changes(catalog, connection, generation.number, lists)
            version = state.version + 1
            connection.execute(core.state.update().values(version=version, matched=state.matched + 1))
            for batch in batches(sorted(keys)):
                connection.execute(table.update().where(table.c.key.in_(batch)).values(version=version, pending=True))
