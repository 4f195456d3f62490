"""Applying written articles to a generation. Fingerprints are made in parallel; one matcher at a time matches them."""

from collections.abc import Mapping, Sequence

import sqlalchemy as sql

from indexer.generation import Generation
from indexer.index import Index
from indexer.stores import neighbours, prints
from indexer.stores.catalog import MATCH_LEASE, batches
from indexer.stores.schema.core import articles, state
from indexer.work.crew import Crew, Progress, silently
from indexer.work.fingerprinting import fingerprint_all
from indexer.work.rematching import rematch

BATCH = 200
_DONE = (
    articles.update()
    .where(articles.c.key == sql.bindparam("matched_key"), articles.c.version == sql.bindparam("matched_version"))
    .values(pending=False)
)


def apply(index: Index, crew: Crew, keys: Sequence[int], progress: Progress = silently) -> None:
    """Return once what was written under these keys shows in every answer. There must be a generation."""
    catalog = index.catalog
    for _ in range(3):  # A key comes round again if it was written, or the generation replaced, meanwhile.
        number = catalog.state().generation
        assert number is not None
        ready, unready = prints.pending(catalog, number, keys)
        fingerprint_all(index, crew, number, unready, progress)
        waiting, keys = sorted([*ready, *unready]), []
        for done, batch in enumerate(batches(waiting, BATCH)):
            with catalog.lease(MATCH_LEASE):
                view = index.view()
                assert view
                ready, unready = prints.pending(catalog, view.generation.number, batch)
                if ready:
                    match(view.generation, list(ready), ready)
            keys = [*keys, *unready]
            progress("Matching", done * BATCH + len(batch), len(waiting))
        if not keys:
            return


def rehearse(generation: Generation) -> None:
    """Load all that matching needs, by matching one article and dropping the result, so the first write need not."""
    snapshot = generation.replica.at(generation.catalog.state().change)
    if len(snapshot):
        keys = snapshot.keys()[:1]
        rematch(generation, snapshot.changed(keys, snapshot.take(keys).fingerprints), keys.tolist())


def match(generation: Generation, keys: Sequence[int], finished: Mapping[int, int]) -> None:
    """Match fingerprinted articles, and in the same transaction take the mark off the `finished` keys and versions."""
    catalog = generation.catalog
    # Both indices catch up first, or two copies that arrive together would miss each other.
    if generation.text_server:
        generation.text_server.refresh()
    altered = rematch(generation, generation.replica.at(catalog.state().change), keys)
    with catalog.writing() as (connection, before):
        neighbours.save_changes(catalog, connection, generation.number, altered)
        connection.execute(state.update().values(matched=before.matched + 1))
        if finished:
            connection.execute(
                _DONE, [{"matched_key": key, "matched_version": version} for key, version in finished.items()]
            )
