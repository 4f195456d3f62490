"""Jobs: what a caller can ask about after leaving work to others."""

import re
import time
import uuid
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import msgspec
import sqlalchemy as sql

from indexer.errors import NotFound
from indexer.stores.articles import EACH
from indexer.stores.catalog import Catalog, batches
from indexer.stores.schema.core import articles
from indexer.stores.schema.jobs import failures, jobs

Kind = Literal["write", "index", "reindex"]
State = Literal["waiting", "running", "done", "failed"]

KEPT_SECONDS = 24 * 3600
_MOST_ATTEMPTS = 10
_IS_OPEN_BUILD = jobs.c.kind.in_(("index", "reindex")), jobs.c.state.in_(("waiting", "running"))
_MARKS = sql.select(articles.c.id, articles.c.pending, articles.c.problem).where(articles.c.key.in_(EACH))


@dataclass(slots=True)
class SetAside:
    id: str
    problem: str


@dataclass(slots=True)
class Job:
    id: str
    kind: Kind
    state: State
    stage: str
    done: int
    total: int | None
    """How much there is to do in this stage, if that is known."""
    error: str | None
    set_aside: list[SetAside] = field(default_factory=list)
    """The articles of a write that are stored, but could not be indexed."""


def add(catalog: Catalog, kind: Kind, keys: Sequence[int] = ()) -> str:
    job, listed = uuid.uuid4().hex, msgspec.json.encode(sorted(set(keys))).decode()
    untouched = {"state": "waiting", "stage": "", "done": 0, "attempts": 0}
    catalog.run(jobs.insert().values(id=job, kind=kind, created_at=time.time(), article_keys=listed, **untouched))
    return job


def get(catalog: Catalog, job: str) -> Job:
    rows = catalog.read(sql.select(jobs).where(jobs.c.id == job)) if re.fullmatch("[0-9a-f]{32}", job) else ()
    if not rows:
        raise NotFound(f"No job has the id {job[:40]!r}; jobs are kept for a day.")
    row = rows[0]
    if row.kind != "write":
        return Job(job, row.kind, row.state, row.stage, row.done, row.total, row.error)
    # The articles' own marks tell how far a write is, whether its worker, a sweep or a build took them off.
    marks = catalog.read_each(_MARKS, msgspec.json.decode(row.article_keys))
    left = 0 if row.state == "done" else sum(mark.pending for mark in marks)
    if not left and row.state != "done":
        finish(catalog, [job])  # A later edit marks the articles again.
    aside = [SetAside(mark.id, mark.problem) for mark in marks if mark.problem]
    return Job(job, "write", row.state if left else "done", "Matching", len(marks) - left, len(marks), None, aside)


def take_writes(catalog: Catalog) -> list[int]:
    """The keys of all the writes that nobody has taken. If the taker fails, a sweep finds their marks."""
    waiting = jobs.c.kind == "write", jobs.c.state == "waiting"
    taken = catalog.run(jobs.update().where(*waiting).values(state="running").returning(jobs.c.article_keys))
    return sorted({key for (listed,) in taken for key in msgspec.json.decode(listed)})


def take_builds(catalog: Catalog) -> dict[str, Kind]:
    """The caller holds the build lease, so whoever was running one of these has died."""
    if not catalog.read(sql.select(jobs.c.id).where(*_IS_OPEN_BUILD).limit(1)):
        return {}
    hopeless = jobs.update().where(*_IS_OPEN_BUILD, jobs.c.attempts >= _MOST_ATTEMPTS)
    catalog.run(hopeless.values(state="failed", error="Workers keep dying on this job, perhaps for lack of memory."))
    taking = jobs.update().where(*_IS_OPEN_BUILD).values(state="running", attempts=jobs.c.attempts + 1)
    return dict(catalog.run(taking.returning(jobs.c.id, jobs.c.kind)))


def report(catalog: Catalog, stage: str, done: int, total: int | None) -> None:
    """A job that came during a build waits for it, so it shows that build's progress too."""
    catalog.run(jobs.update().where(*_IS_OPEN_BUILD).values(stage=stage, done=done, total=total))


def finish(catalog: Catalog, ids: Sequence[str], error: str | None = None) -> None:
    for batch in batches(ids):
        catalog.run(jobs.update().where(jobs.c.id.in_(batch)).values(state="failed" if error else "done", error=error))


def forget_old(catalog: Catalog) -> None:
    is_old = jobs.c.created_at < time.time() - KEPT_SECONDS, ~sql.and_(*_IS_OPEN_BUILD)
    if catalog.read(sql.select(jobs.c.id).where(*is_old).limit(1)):
        catalog.run(jobs.delete().where(*is_old))


def count_failure(catalog: Catalog, cause: str) -> None:
    """In the catalog, since workers serve no metrics of their own."""
    with catalog.writing() as (connection, _):
        count = connection.scalar(sql.select(failures.c.count).where(failures.c.cause == cause)) or 0
        catalog.upsert(connection, failures, [(cause, count + 1)])


def failure_counts(catalog: Catalog) -> dict[str, int]:
    return dict(catalog.read(sql.select(failures)))
