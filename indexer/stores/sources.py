"""The register of sources, and which pages each of them holds."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple
from zlib import crc32

import sqlalchemy as sql

from indexer.stores.articles import EACH
from indexer.stores.catalog import Catalog, batches
from indexer.stores.schema.core import articles
from indexer.stores.schema.sources import shares, sources


class Registered(NamedTuple):
    name: str
    kind: str = ""
    place: str = ""
    prefix: str = ""
    options: str = "{}"
    last_key: int = 0
    read_at: float | None = None
    cursor: str | None = None
    polled_at: float | None = None
    problem: str | None = None


def registered(catalog: Catalog) -> dict[str, Registered]:
    return {row[0]: Registered(*row) for row in catalog.read(sql.select(sources).order_by(sources.c.name))}


def one(catalog: Catalog, name: str) -> Registered | None:
    rows = catalog.read(sql.select(sources).where(sources.c.name == name))
    return Registered(*rows[0]) if rows else None


def lease_of(name: str) -> str:
    """Whoever reads a live wiki holds this, so that an earlier answer never overwrites a later. Take it first."""
    return f"wiki-{crc32(name.encode()):08x}"


def register(catalog: Catalog, source: Registered) -> None:
    with catalog.writing() as (connection, _):
        catalog.upsert(connection, sources, [source])


def update(catalog: Catalog, name: str, **values: Any) -> None:
    with catalog.writing() as (connection, _):
        connection.execute(sources.update().where(sources.c.name == name).values(**values))


def unregister(catalog: Catalog, name: str) -> None:
    with catalog.writing() as (connection, _):
        connection.execute(sources.delete().where(sources.c.name == name))


def sizes(catalog: Catalog) -> dict[str, int]:
    """How many articles each source brought."""
    counted = sql.select(articles.c.source, sql.func.count()).where(articles.c.live).group_by(articles.c.source)
    return dict(map(tuple, catalog.read(counted)))


def holdings(catalog: Catalog, name: str, among: Sequence[str] | None = None) -> dict[str, int | None]:
    """The revision of each article and alias that the source holds, by id."""
    is_shared = articles.c.id.in_(sql.select(shares.c.id).where(shares.c.source == name))
    held = sql.select(articles.c.id, articles.c.revision).where(
        articles.c.digest != 0, (articles.c.source == name) | is_shared
    )
    rows = catalog.read(held) if among is None else catalog.read_each(held.where(articles.c.id.in_(EACH)), among)
    return dict(map(tuple, rows))


def share(catalog: Catalog, name: str, ids: Collection[str]) -> None:
    if ids:
        with catalog.writing() as (connection, _):
            for batch in batches(list(ids)):
                connection.execute(shares.delete().where(shares.c.source == name, shares.c.id.in_(batch)))
                connection.execute(shares.insert(), [{"id": id, "source": name} for id in batch])


def let_go(catalog: Catalog, name: str, ids: Sequence[str]) -> list[str]:
    """Leave these pages to any other source that holds them. Returns those that only this source held."""
    heir = sql.select(sql.func.min(shares.c.source)).where(shares.c.id == articles.c.id).scalar_subquery()
    alone: list[str] = []
    for batch in batches(ids):
        own = (articles.c.source == name) & articles.c.id.in_(batch)
        with catalog.writing() as (connection, _):
            connection.execute(shares.delete().where(shares.c.source == name, shares.c.id.in_(batch)))
            connection.execute(articles.update().where(own, heir.is_not(None)).values(source=heir))
            alone += connection.scalars(sql.select(articles.c.id).where(own))
    return alone


def take_over(catalog: Catalog, earlier: Registered, name: str) -> None:
    """Make an earlier source's pages those of the registered source `name`, and forget the earlier one."""
    both = shares.c.id.in_(sql.select(shares.c.id).where(shares.c.source == name).correlate(None))
    with catalog.writing() as (connection, _):
        connection.execute(articles.update().where(articles.c.source == earlier.name).values(source=name))
        connection.execute(shares.delete().where(shares.c.source == earlier.name, both))
        connection.execute(shares.update().where(shares.c.source == earlier.name).values(source=name))
        is_ahead = (sources.c.name == name) & (sources.c.last_key > earlier.last_key)
        connection.execute(sources.update().where(is_ahead).values(last_key=earlier.last_key))
        connection.execute(sources.delete().where(sources.c.name == earlier.name))
