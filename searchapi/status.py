"""What is in the index, and what is left to do. Nothing here is secret."""

from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice
from typing import Literal

from indexer.index import Index
from indexer.stores import articles, sources
from indexer.stores.jobs import SetAside
from indexer.stores.schema import core
from searchapi.triage.backlog import progress

_SET_ASIDE_SHOWN = 100


@dataclass(slots=True)
class SourceStatus:
    name: str
    kind: str
    articles: int
    prefix: str
    read_at: datetime | None
    """When it was last read to its end."""
    polled_at: datetime | None
    """When a live wiki was last asked for its changes."""
    problem: str | None
    """Why that failed."""


@dataclass(slots=True)
class Status:
    articles: int
    aliases: int
    pairs: int
    """Those that wait in the queue: undecided, and worth reading."""
    backlog: int
    """Writes that do not show in every answer yet."""
    set_aside: list[SetAside]
    """The first hundred articles that could not be indexed."""
    generation: int | None
    language: str | None
    vectors: str | None
    model: str | None
    mode: Literal["embedded", "cluster"]
    catalog: Literal["sqlite", "postgresql"]
    text_index: Literal["embedded", "elasticsearch"]
    sources: list[SourceStatus]


def status(index: Index) -> Status:
    catalog, view = index.catalog, index.view()
    generation = view.generation if view else None
    sizes = sources.sizes(catalog)
    return Status(
        articles=sum(sizes.values()),
        aliases=articles.count(catalog, core.articles.c.target.is_not(None)),
        pairs=progress(index).waiting,
        backlog=articles.count(catalog, articles.IS_PENDING),
        set_aside=[SetAside(*each) for each in islice(articles.set_aside(catalog), _SET_ASIDE_SHOWN)],
        generation=generation.number if generation else None,
        language=generation.recipe.language if generation else None,
        vectors=generation.recipe.vectors or "pretrained" if generation else None,
        model=generation.makeup.model if generation else None,
        mode="cluster" if index.settings.broker_url else "embedded",
        catalog="sqlite" if catalog.file else "postgresql",
        text_index="elasticsearch" if generation and generation.makeup.text_index else "embedded",
        sources=[_source(each, sizes.get(name, 0)) for name, each in sources.registered(catalog).items()],
    )


def _source(source: sources.Registered, size: int) -> SourceStatus:
    read_at, polled_at = (
        datetime.fromtimestamp(int(time), UTC) if time else None for time in (source.read_at, source.polled_at)
    )
    return SourceStatus(source.name, source.kind, size, source.prefix, read_at, polled_at, source.problem)
