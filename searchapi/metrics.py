"""Prometheus metrics. Requests are counted by each web process; the rest is read from the catalog at each scrape."""

import os
import time
from collections.abc import Iterator

import sqlalchemy as sql
from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest, multiprocess
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from indexer.errors import Unavailable
from indexer.stores import articles, jobs, roster
from indexer.stores.catalog import Catalog
from indexer.stores.schema import core

_BUCKETS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)
_BACKLOG = sql.select(sql.func.count(), sql.func.min(core.articles.c.version)).where(articles.IS_PENDING)
# Not the article's own time: a new alias or a repair marks it without changing it.
_WRITTEN_AT = sql.select(sql.func.max(core.articles.c.changed_at)).where(core.articles.c.version <= sql.bindparam("v"))


class _CatalogCollector(Collector):
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog

    def collect(self) -> Iterator[Metric]:
        try:
            metrics = list(self._read())
        except Unavailable:
            metrics = []
        yield GaugeMetricFamily("mergewise_catalog_up", "Whether the catalog answered this scrape.", bool(metrics))
        yield from metrics

    def _read(self) -> Iterator[Metric]:
        catalog, table = self._catalog, core.articles
        ((backlog, oldest),) = catalog.read(_BACKLOG)
        lag = max(0, time.time() - catalog.read(_WRITTEN_AT, v=oldest)[0][0]) if backlog else 0
        for name, meaning, value in (
            ("articles", "Articles in the catalog.", articles.count(catalog, table.c.live)),
            ("backlog", "Writes that do not show in every answer yet.", backlog),
            ("index_lag_seconds", "The age of the oldest of them.", lag),
            ("set_aside", "Articles that could not be indexed.", articles.count(catalog, table.c.problem.is_not(None))),
            ("workers", "Celery workers that are running.", len(roster.running(catalog))),
        ):
            yield GaugeMetricFamily(f"mergewise_{name}", meaning, value)
        failures = CounterMetricFamily("mergewise_failures", "Failures of background work.", labels=["cause"])
        for cause, count in (dict.fromkeys(("store", "crash", "unexpected"), 0) | jobs.failure_counts(catalog)).items():
            failures.add_metric([cause], count)
        yield failures


class Metrics:
    def __init__(self, catalog: Catalog) -> None:
        self._registry = CollectorRegistry()
        self._registry.register(_CatalogCollector(catalog))
        # `serve` names a folder in which its processes keep their counts, so that any of them can add them all up.
        shared = "PROMETHEUS_MULTIPROC_DIR" in os.environ
        if shared:
            multiprocess.MultiProcessCollector(self._registry)  # type: ignore[no-untyped-call]
        own = None if shared else self._registry
        self._requests = Counter("mergewise_requests", "Requests answered.", ["route", "status"], registry=own)
        self._seconds = Histogram(
            "mergewise_request_seconds", "Time to answer.", ["route"], registry=own, buckets=_BUCKETS
        )

    def count(self, route: str, status: int, seconds: float) -> None:
        self._requests.labels(route, status).inc()
        self._seconds.labels(route).observe(seconds)

    def text(self) -> bytes:
        return generate_latest(self._registry)
