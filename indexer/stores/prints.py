"""Fingerprints in the catalog, each with a card of what answers show about its article."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec
import numpy as np
import sqlalchemy as sql

from indexer.arrays import Ints
from indexer.errors import Unavailable
from indexer.fingerprint.batch import Fingerprints
from indexer.stores.articles import EACH
from indexer.stores.cards import Card
from indexer.stores.catalog import Catalog
from indexer.stores.prepared import Prepared
from indexer.stores.schema.core import articles, fingerprints, generations, state

_OF_GENERATION = fingerprints.c.generation == sql.bindparam("generation")
_BLOBS = sql.select(fingerprints.c.key, fingerprints.c.fingerprint).where(_OF_GENERATION)
_PAGE = Prepared(_BLOBS.where(fingerprints.c.key > sql.bindparam("after")).order_by(fingerprints.c.key).limit(2000))
_SINCE = Prepared(_BLOBS.where(fingerprints.c.change > sql.bindparam("change")))
_IS_KEPT = sql.select(generations.c.retired_at.is_distinct_from(0)).where(
    generations.c.number == sql.bindparam("generation")
)
_PENDING = (
    sql.select(articles.c.key, articles.c.version, fingerprints.c.version)
    .outerjoin(fingerprints, _OF_GENERATION & (fingerprints.c.key == articles.c.key))
    .where(articles.c.pending, articles.c.key.in_(EACH))
)


class Print(NamedTuple):
    key: int
    version: int
    card: Card | None = None
    fingerprint: bytes | None = None
    problem: str | None = None


def save(catalog: Catalog, generation: int, prints: Sequence[Print]) -> None:
    """A fingerprint of an older version than the stored one is dropped."""
    encode = msgspec.msgpack.Encoder().encode
    cards = [each.card and encode(each.card) for each in prints]
    with catalog.writing(durable=catalog.state().generation == generation) as (connection, before):
        if not connection.scalar(_IS_KEPT, {"generation": generation}):
            raise Unavailable("The index was replaced meanwhile; try again.")
        change = before.change + 1
        connection.execute(state.update().values(change=change))
        rows = [
            (generation, each.key, each.version, change, card, each.fingerprint)
            for each, card in zip(prints, cards, strict=True)
        ]
        catalog.upsert(connection, fingerprints, rows)
        had_problems = set(connection.scalars(sql.select(articles.c.key).where(articles.c.problem.is_not(None))))
        for each in prints:
            if each.problem or each.key in had_problems:
                same = articles.c.key == each.key, articles.c.version == each.version
                connection.execute(articles.update().where(*same).values(problem=each.problem))


def load_all(catalog: Catalog, generation: int) -> Fingerprints:
    """By key."""

    def blobs() -> Iterator[bytes]:
        after = 0
        while rows := catalog.read(_PAGE, generation=generation, after=after):
            yield from (blob for _, blob in rows if blob)
            after = rows[-1][0]

    return Fingerprints.decode(blobs())


def load_since(catalog: Catalog, generation: int, change: int) -> tuple[Ints, Fingerprints]:
    """The keys that were written after a change, and the fingerprints of those that are not gone."""
    rows = catalog.read(_SINCE, generation=generation, change=change)
    return np.array([key for key, _ in rows], dtype=np.int32), Fingerprints.decode(blob for _, blob in rows if blob)


def pending(catalog: Catalog, generation: int, keys: Sequence[int]) -> tuple[dict[int, int], list[int]]:
    """Of the keys still to match: the versions of those whose fingerprint is up to date, and the others."""
    rows = catalog.read_each(_PENDING, keys, generation=generation)
    ready = {key: version for key, version, made in rows if version == made}
    return ready, [key for key, _, _ in rows if key not in ready]
