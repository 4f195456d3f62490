"""Pages that have left a source, or that it now holds under another id."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from pathlib import PurePosixPath

import sqlalchemy as sql
from msgspec.structs import astuple, replace

from indexer.sources.items import Removal
from indexer.stores import sources, writes
from indexer.stores.catalog import BUILD_LEASE, Catalog, batches
from indexer.stores.schema import core
from indexer.stores.schema.core import articles, bodies
from indexer.stores.writes import Row, Written

_TRAITS: tuple[Callable[[Row], object], ...] = (
    lambda row: row.text_digest,
    lambda row: row.name,
    lambda row: PurePosixPath(row.id).name,
)


def release(catalog: Catalog, source: str, ids: Sequence[str]) -> Written:
    """Remove these pages of a source, except those that another source holds too."""
    released = Written()
    for batch in batches(sources.let_go(catalog, source, ids)):
        with catalog.writing() as (connection, _):
            # The page was not deleted at some revision; it may come back as it was.
            connection.execute(articles.update().where(articles.c.id.in_(batch)).values(revision=None))
        written = writes.write(catalog, [Removal(id) for id in batch], source)
        released.outcomes += written.outcomes
        released.keys += written.keys
    return released


def drop_source(catalog: Catalog, source: str) -> Written:
    with catalog.lease(sources.lease_of(source)), catalog.lease(BUILD_LEASE):
        released = release(catalog, source, list(sources.holdings(catalog, source)))
        sources.unregister(catalog, source)
    return released


def follow_renames(catalog: Catalog, source: str, gone: Sequence[Row], added: Collection[str], last_key: int) -> int:
    """Give each renamed page the key that its verdicts know it by, and return how many there were.

    A page is new if this run `added` it, or if its key is above `last_key`, as when an earlier run was cut off.
    """
    gone = [row for row in gone if row.live and row.source == source]
    if not gone:
        return 0
    late = catalog.read(sql.select(articles.c.id).where(articles.c.source == source, articles.c.key > last_key))
    ids = {*added, *(id for (id,) in late)} - {row.id for row in gone}
    found = renames(gone, [row for row in writes.rows_of(catalog, list(ids)) if row.live])
    for batch in batches(found, 500):
        _exchange_keys(catalog, {a.key: b.key for old, new in batch for a, b in ((old, new), (new, old))})
    return len(found)


def renames(gone: Sequence[Row], added: Sequence[Row]) -> list[tuple[Row, Row]]:
    """The only two pages with one text or, failing that, with one title or file name."""
    found: list[tuple[Row, Row]] = []
    for trait in _TRAITS:
        counts = Counter(map(trait, (*gone, *added)))
        arrivals = {trait(row): row for row in added}
        found += [
            (row, arrivals[value]) for row in gone if (value := trait(row)) and value in arrivals and counts[value] == 2
        ]
        taken = {row.key for pair in found for row in pair}
        gone, added = ([row for row in rows if row.key not in taken] for rows in (gone, added))
    return found


def _exchange_keys(catalog: Catalog, swap: dict[int, int]) -> None:
    with catalog.writing() as (connection, state):
        taken = connection.execute(articles.delete().where(articles.c.key.in_(swap)).returning(articles))
        version = state.version + 1
        rows = [astuple(replace(Row(*row), key=swap[row.key], version=version, pending=True)) for row in taken]
        texts = connection.execute(bodies.delete().where(bodies.c.key.in_(swap)).returning(bodies)).all()
        catalog.upsert(connection, articles, rows)
        catalog.upsert(connection, bodies, [(swap[key], body) for key, body in texts])
        connection.execute(core.state.update().values(version=version))
