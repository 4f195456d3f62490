"""Building a generation aside, and switching to it."""

import logging
import shutil
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import msgspec
import numpy as np
from threadpoolctl import threadpool_limits

from indexer.arrays import Records
from indexer.errors import Unavailable
from indexer.generation import Generation
from indexer.index import Index
from indexer.matching import connecting
from indexer.matching.edge import EDGE
from indexer.matching.neighbourhood import Summaries
from indexer.stores import articles, neighbours
from indexer.stores.catalog import MATCH_LEASE, State, batches
from indexer.stores.schema import core
from indexer.work import changes, tasks
from indexer.work.compiling import compiling_aside
from indexer.work.crew import Crew, Progress, Task
from indexer.work.fingerprinting import fingerprint_all
from indexer.work.makeup import wanted_makeup

_SAMPLE = 4000
_BLOCK = 2000
_EPOCH = 1_767_225_600
"""The start of 2026. The seconds since then fit the 32 bits of a generation's number until 2094."""
_log = logging.getLogger(__name__)


@compiling_aside()
def build(index: Index, crew: Crew, progress: Progress) -> None:
    """The caller holds the build lease. Until the last step, readers and writers use the generation before."""
    catalog = index.catalog
    start, began = catalog.state(), time.monotonic()
    keys = articles.keys(catalog, core.articles.c.live)
    crew.expect(len(keys))
    progress("Learning the vocabulary", 0, None)
    catalog.analyse(core.articles, core.bodies)
    generation = _begin(index, crew, start, keys)
    fingerprint_all(index, crew, generation.number, keys, progress)
    catalog.analyse(core.fingerprints)
    catalog.run(
        core.generations.update().where(core.generations.c.number == generation.number).values(is_fingerprinted=True)
    )
    _pair_up(generation, crew, progress)
    catalog.analyse(core.neighbourhoods, core.pairs)
    if generation.text_server:
        generation.text_server.refresh()
    version = _catch_up(generation, crew, start.version)
    with catalog.lease(MATCH_LEASE):
        version = _catch_up(generation, crew, version)
        with catalog.writing() as (connection, before):
            connection.execute(
                core.articles.update()
                .where(articles.IS_PENDING, core.articles.c.version <= version)
                .values(pending=False)
            )
            retiring = core.generations.c.number == before.generation
            connection.execute(core.generations.update().where(retiring).values(retired_at=catalog.now()))
            connection.execute(core.state.update().values(generation=generation.number, matched=before.matched + 1))
    facts = {"generation": generation.number, "articles": len(keys), "seconds": round(time.monotonic() - began, 1)}
    _log.info("Built a generation of %d articles.", len(keys), extra=facts)


def _results(crew: Crew, task: Task, calls: Sequence[Sequence[Any]]) -> Iterator[bytes]:
    for result in crew.map(task, calls):
        if result is None:
            raise Unavailable("A worker died while building the index, perhaps for lack of memory.")
        yield result


def _begin(index: Index, crew: Crew, start: State, keys: list[int]) -> Generation:
    makeup, sample = wanted_makeup(index, start), keys[:: len(keys) // _SAMPLE + 1]
    (recipe,) = crew.map(tasks.choose_recipe, [(msgspec.to_builtins(makeup), sample)])
    # If an article of the sample crashes the worker, any part without that article will do.
    attempts = (
        crew.map(tasks.choose_recipe, [(msgspec.to_builtins(makeup), part)]) for part in (sample[1::8], sample[2::8])
    )
    recipe = recipe or next(filter(None, map(next, attempts)), None)
    recipe = recipe or next(_results(crew, tasks.choose_recipe, [(msgspec.to_builtins(makeup), [])]))
    with index.catalog.writing() as (connection, before):
        # A restored database turns the change counter back, and the clock then keeps the number clear of those that
        # hosts' files and the search server's indices still bear.
        number = max(before.change + 1, int(index.catalog.now()) - _EPOCH if before.generation else 0)
        connection.execute(core.state.update().values(change=number))
        row = number, start.version, len(keys), msgspec.json.encode(makeup).decode(), None, False, recipe
        index.catalog.upsert(connection, core.generations, [row])
    shutil.rmtree(index.replica_folder(number), ignore_errors=True)  # should the clock have stood still, too
    generation = index.generation(number)
    if generation.text_server:
        generation.text_server.create()
    return generation


def _scan(generation: Generation, crew: Crew, progress: Progress) -> Records:
    progress("Indexing", 0, None)
    change = generation.catalog.state().change
    size = len(generation.replica.at(change))
    block = min(_BLOCK, max(250, size // 16))
    calls = [(generation.number, change, start, min(start + block, size)) for start in range(0, size, block)]
    found = bytearray()
    for call, result in zip(calls, _results(crew, tasks.scan, calls), strict=True):
        found += result
        progress("Finding neighbours", call[-1], size)
    return np.frombuffer(found, dtype=EDGE)


def _pair_up(generation: Generation, crew: Crew, progress: Progress) -> None:
    found = _scan(generation, crew, progress)
    crew.close()
    progress("Scoring pairs", 0, None)
    with threadpool_limits(1), ThreadPoolExecutor(generation.index.settings.cores) as threads:
        parts = connecting.nearest_both_ways(found, threads.map)
        del found
        summaries = Summaries.join(list(threads.map(Summaries.of, parts)))

        def scored(part: Records) -> Records:
            generation.model.score(part, summaries)
            return part

        # Each part is stored while the next ones are scored.
        scored_parts = threads.map(scored, parts)
        neighbours.save_scan(generation.catalog, generation.number, scored_parts, neighbours.holders_by_key(*parts))


def _catch_up(generation: Generation, crew: Crew, version: int) -> int:
    """Apply what was written after `version`, and return the version that the generation is now complete up to."""
    catalog = generation.catalog
    reached = catalog.state().version
    if reached > version:
        keys = articles.keys(catalog, core.articles.c.version > version)
        fingerprint_all(generation.index, crew, generation.number, keys)
        for batch in batches(keys, changes.BATCH):
            changes.match(generation, batch, {})
    return reached
