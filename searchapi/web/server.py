"""The production server."""

import os
import tempfile
from functools import partial
from typing import TYPE_CHECKING

from granian import Granian
from granian.constants import Interfaces

from indexer import logs
from indexer.settings import Settings
from searchapi.access.exposure import check_start

if TYPE_CHECKING:
    from flask import Flask

_THREADS = 8


def _load(settings: Settings, host: str) -> "Flask":
    from searchapi.web.app import create_app
    from searchapi.wiki import Wiki

    logs.configure(settings.log_level)
    wiki = Wiki(settings)
    wiki.runner.keep_up()
    return create_app(wiki, host)


def run(settings: Settings, host: str, port: int) -> None:
    """Serve until a signal comes. Workers are spawned, not forked, which FAISS needs."""
    check_start(settings, host)
    server = Granian(
        "mergewise",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        workers=settings.cores,
        blocking_threads=_THREADS,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=10,
        log_enabled=False,
    )
    with tempfile.TemporaryDirectory(prefix="mergewise-metrics-") as counts:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = counts
        server.serve(target_loader=partial(_load, settings, host), wrap_loader=False)
