"""`mergewise worker`: a Celery worker that also keeps the schedule, so that there is no other process to run."""

import logging
import os
import socket
import uuid
from contextlib import ExitStack, closing, suppress
from functools import partial

from indexer import logs
from indexer.errors import BadInput, Unavailable
from indexer.index import Index
from indexer.settings import Settings
from indexer.stores import jobs, roster
from indexer.work import following
from workers.background import Repeating
from workers.broker import Broker, make_app
from workers.runner import check_settings
from workers.threads import ONE_THREAD

_SIGN_SECONDS = 3
_SWEEP_SECONDS = 2
_log = logging.getLogger(__name__)


def run(settings: Settings) -> int:
    """Work until a signal comes, and return the exit status."""
    if not settings.broker_url:
        raise BadInput("A worker needs BROKER_URL; without it, `mergewise index` and `serve` do the work themselves.")
    check_settings(settings)
    index = Index(settings)
    catalog = index.catalog
    roster.check_agreement(catalog, settings)
    if settings.elasticsearch_url:
        index.search_client  # noqa: B018 (a bad URL or CA file stops the worker here, rather than fail every job)
    logs.configure(settings.log_level)
    os.environ.update(ONE_THREAD)
    name = f"{socket.gethostname()}-{uuid.uuid4().hex[:6]}"
    app = make_app(index)
    app.conf.mergewise_settings = settings
    app.set_current()
    roster.sign(catalog, settings, name)
    _log.info("The worker %s starts.", name, extra={"processes": settings.cores, "catalog": index.name})
    with ExitStack() as stack:
        stack.callback(_leave, index, name)
        broker = stack.enter_context(closing(Broker(index)))
        # Every worker keeps the whole schedule. Leases see to it that only one at a time acts on it.
        for seconds, work in (
            (_SIGN_SECONDS, partial(roster.sign, catalog, settings, name)),
            (_SWEEP_SECONDS, partial(broker.wake, "sweep")),
            (settings.poll_seconds, partial(_follow, index, broker)),
        ):
            stack.enter_context(closing(Repeating(index, seconds, work)))
        worker = app.Worker(
            hostname=f"mergewise@{name}",
            concurrency=settings.cores,
            quiet=True,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        )
        worker.start()
    return int(worker.exitcode or 0)


def check_running(index: Index) -> None:
    """Raise unless a worker on this host has lately told the catalog that it is there."""
    host = socket.gethostname()
    if not any(worker.name.rpartition("-")[0] == host for worker in roster.running(index.catalog)):
        raise Unavailable(f"No worker on {host} has been seen in the last {roster.SILENCE_SECONDS} s.")


def _follow(index: Index, broker: Broker) -> None:
    """Not a task: it only waits for the network, and a slow wiki must not hold a process that could be matching."""
    if keys := following.poll_due(index):
        broker.wake("match", jobs.add(index.catalog, "write", keys))


def _leave(index: Index, name: str) -> None:
    with suppress(Unavailable):
        roster.leave(index.catalog, name)
