"""Neighbourhoods, and the queue of pairs that they nominate, in the catalog."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import sqlalchemy as sql

from indexer.arrays import Ints, Records, best_of_rows, joined, run_starts
from indexer.matching.edge import EDGE, mirror
from indexer.stores.articles import EACH
from indexer.stores.catalog import Catalog, batches
from indexer.stores.prepared import Prepared
from indexer.stores.schema.core import neighbourhoods, pairs

_QUEUED_FROM = 0.02
"""Below this, only each article's best pair is in the queue."""
_ROWS_AT_ONCE = 20_000

_GENERATION: sql.BindParameter[int] = sql.bindparam("generation")
_LISTS = sql.select(neighbourhoods.c.key, neighbourhoods.c.edges, neighbourhoods.c.holders).where(
    neighbourhoods.c.generation == _GENERATION
)
_BY_KEYS = Prepared(_LISTS.where(neighbourhoods.c.key.in_(EACH)))
_PAGE = _LISTS.where(neighbourhoods.c.key > sql.bindparam("after")).order_by(neighbourhoods.c.key).limit(5000)
_PAIRS_OF = sql.union_all(
    # Without the "+ 0", SQLite would rather walk the whole generation by an index than look up a long list of keys.
    sql.select(pairs).where(pairs.c.generation + 0 == _GENERATION, pairs.c.low.in_(EACH)),
    sql.select(pairs).where(pairs.c.generation == _GENERATION, pairs.c.high.in_(EACH)),
)
_KEY: sql.BindParameter[int] = sql.bindparam("key")
_AROUND = Prepared(
    sql.union_all(
        sql.select(neighbourhoods.c.edges).where(
            neighbourhoods.c.generation == _GENERATION, neighbourhoods.c.key == _KEY
        ),
        sql.select(pairs.c.edge).where(pairs.c.generation == _GENERATION, pairs.c.low == _KEY, pairs.c.nominators == 2),
        sql.select(pairs.c.edge).where(
            pairs.c.generation == _GENERATION, pairs.c.high == _KEY, pairs.c.nominators == 1
        ),
    )
)
_ORDER = pairs.c.score, pairs.c.low, pairs.c.high
_QUEUE = (
    sql.select(*_ORDER, pairs.c.edge)
    .where(pairs.c.generation == _GENERATION, pairs.c.score >= sql.bindparam("least"))
    .where(sql.tuple_(*_ORDER) < sql.tuple_(*(sql.bindparam(column.name, type_=column.type) for column in _ORDER)))
    .order_by(*(column.desc() for column in _ORDER))
    .limit(sql.bindparam("limit"))
)

Position = tuple[float, int, int]
"""A place in the queue: a pair's score and keys."""
START: Position = (2.0, 0, 0)


@dataclass(slots=True)
class Neighbourhood:
    edges: bytes = b""
    holders: bytes = b""


def edges_in(blobs: Iterable[bytes]) -> Records:
    return np.frombuffer(bytearray().join(blobs), dtype=EDGE)


def by_owner(edges: Records) -> dict[int, bytes]:
    """Each owner's run of edges."""
    return _runs(edges["owner"], edges)


def holders_by_key(*parts: Records) -> dict[int, bytes]:
    packed = np.concatenate([edges["other"].astype(np.int64) << 32 | edges["owner"] for edges in parts])
    packed.sort()
    return _runs(packed >> 32, packed.astype("<i4"))


def _runs(keys: Ints, values: Records | Ints) -> dict[int, bytes]:
    starts = run_starts(keys)
    content, bounds = values.view(np.uint8).data, [*(starts * values.itemsize).tolist(), values.nbytes]
    return {key: bytes(content[bounds[run] : bounds[run + 1]]) for run, key in enumerate(keys[starts].tolist())}


def load(catalog: Catalog, generation: int, keys: Sequence[int]) -> dict[int, Neighbourhood]:
    rows = catalog.read_each(_BY_KEYS, keys, generation=generation)
    return {key: Neighbourhood(edges, holders) for key, edges, holders in rows}


def lists(catalog: Catalog, generation: int, keys: Sequence[int]) -> Records:
    """The edges of these articles, by owner."""
    return edges_in(each.edges for _, each in sorted(load(catalog, generation, keys).items()))


def every_list(catalog: Catalog, generation: int) -> Iterator[Records]:
    """All edges, by owner, a few thousand whole lists at a time."""
    after = 0
    while rows := catalog.read(_PAGE, generation=generation, after=after):
        yield edges_in(edges for _, edges, _ in rows)
        after = rows[-1][0]


def around(catalog: Catalog, generation: int, key: int) -> Records:
    """An article's own edges and the queue's pairs that it is in, all from its side, each once, likeliest first."""
    edges = edges_in(blob for (blob,) in catalog.read(_AROUND, generation=generation, key=key))
    inward = edges["owner"] != key
    if inward.any():
        edges = joined([edges.compress(~inward), mirror(edges.compress(inward))])
        edges = edges.take(np.unique(edges["other"], return_index=True)[1])
    return edges.take(np.argsort(-edges["score"], kind="stable"))


def queue(
    catalog: Catalog, generation: int, least: float, after: Position, limit: int
) -> tuple[list[Position], Records]:
    """The next pairs, best first."""
    rows = catalog.read(
        _QUEUE, generation=generation, least=least, score=after[0], low=after[1], high=after[2], limit=limit
    )
    return [row[:3] for row in rows], edges_in(row[3] for row in rows)


def nominate(generation: int, edges: Records, queued: dict[tuple[int, int], tuple[Any, ...]]) -> None:
    """Put the pairs that whole lists of edges nominate into `queued`, as rows of the table."""
    scores = np.where(edges["barred"], np.float32(-1), edges["score"])
    chosen = scores >= _QUEUED_FROM
    chosen[best_of_rows(edges["owner"], scores, 1)] = True
    edges = edges.compress(chosen & (scores >= 0))
    content = edges.tobytes()
    for at, (owner, other, score) in enumerate(edges[["owner", "other", "score"]].tolist()):
        pair, side = ((owner, other), 1) if owner < other else ((other, owner), 2)
        nominators = side | (queued[pair][4] if pair in queued else 0)
        queued[pair] = generation, *pair, score, nominators, content[at * EDGE.itemsize : (at + 1) * EDGE.itemsize]


def save_scan(catalog: Catalog, generation: int, parts: Iterable[Records], holders: dict[int, bytes]) -> None:
    """Store all the scored edges of a generation that has none yet. Each part has whole lists."""
    queued: dict[tuple[int, int], tuple[Any, ...]] = {}
    for part in parts:
        rows = [(generation, key, blob, holders.pop(key, b"")) for key, blob in by_owner(part).items()]
        nominate(generation, part, queued)
        with catalog.writing(durable=False) as (connection, _):
            catalog.upsert(connection, neighbourhoods, rows)
    for batch in batches(sorted(queued.values()), _ROWS_AT_ONCE):
        with catalog.writing(durable=False) as (connection, _):
            catalog.upsert(connection, pairs, batch)


def save_changes(
    catalog: Catalog, connection: sql.Connection, generation: int, changed: Mapping[int, Neighbourhood]
) -> None:
    """Replace some neighbourhoods, and their say in the queue."""
    found = (connection.execute(_PAIRS_OF, {"generation": generation, "each": keys}) for keys in batches(list(changed)))
    before = {(row.low, row.high): tuple(row) for result in found for row in result}
    after = {}
    for (low, high), row in before.items():
        if nominators := row[4] & ~((low in changed) | 2 * (high in changed)):
            after[low, high] = *row[:4], nominators, row[5]
    nominate(generation, edges_in(each.edges for each in changed.values()), after)
    catalog.upsert(
        connection, neighbourhoods, [(generation, key, each.edges, each.holders) for key, each in changed.items()]
    )
    catalog.upsert(connection, pairs, [row for pair, row in after.items() if row != before.get(pair)])
    if gone := [{"a": low, "b": high} for low, high in before.keys() - after.keys()]:
        same = pairs.c.generation == generation, pairs.c.low == sql.bindparam("a"), pairs.c.high == sql.bindparam("b")
        connection.execute(pairs.delete().where(*same), gone)
