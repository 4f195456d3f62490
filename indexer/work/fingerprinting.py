"""Sharing out the making of fingerprints."""

import logging
from collections.abc import Sequence

from indexer.index import Index
from indexer.stores import jobs
from indexer.stores.catalog import batches
from indexer.work import tasks
from indexer.work.crew import Crew, Progress, silently

_BATCH = 1000
_log = logging.getLogger(__name__)


def fingerprint_all(
    index: Index, crew: Crew, generation: int, keys: Sequence[int], progress: Progress = silently
) -> None:
    """A batch that kills its worker is split until the article to blame is found, and that one is set aside."""
    waiting, done = list(batches(keys, min(_BATCH, max(50, len(keys) // 16)))), 0
    while waiting:
        crashed: list[Sequence[int]] = []
        for batch, result in zip(
            waiting, crew.map(tasks.fingerprint, [(generation, list(batch)) for batch in waiting]), strict=True
        ):
            if result is None and len(batch) > 1:
                crashed += batches(batch, -(-len(batch) // 8))
                continue
            if result is None:
                _log.error("The article with the key %d crashed the process that read it, and is set aside.", batch[0])
                jobs.count_failure(index.catalog, "crash")
                tasks.set_aside(index, generation, batch[0], "It crashed the process that read it.")
            done += len(batch)
            progress("Fingerprinting", done, len(keys))
        waiting = crashed
