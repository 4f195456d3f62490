"""The production server."""

import errno
import gc
import os
import socket
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING

from indexer import logs
from indexer.errors import BadInput
from indexer.settings import Settings
from searchapi.web import heap
from workers.orphans import end_with_parent
from workers.threads import ONE_THREAD

if TYPE_CHECKING:
    from flask import Flask

    from searchapi.wiki import Wiki


_THREADS = 8
_METRICS_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"


def _open(settings: Settings, host: str) -> tuple["Wiki", "Flask"]:
    from searchapi.web.app import create_app
    from searchapi.wiki import Wiki

    wiki = Wiki(settings)
    app = create_app(wiki, host)
    wiki.warm_up()
    return wiki, app


def _freeze() -> None:
    """Or each full collection walks all that was imported, in the middle of some request."""
    gc.collect()
    gc.freeze()
    heap.give_back()


def _preload(settings: Settings, host: str) -> None:
    """Load the libraries, compiled loops and word vectors once, for forked workers to share.

    A fork is safe here because no connection stays open, and FAISS and the tokenizer are held to one thread.
    """
    from granian.server.mp import WorkerProcess

    heap.share_among_threads()
    _open(settings, host)[0].close()
    _freeze()
    if sys.platform == "linux" and ONE_THREAD.items() <= os.environ.items():
        WorkerProcess._spawn_method = "fork"


def _page_in(wiki: "Wiki") -> None:
    if view := wiki.index.view():
        view.snapshot.base.page_in()


def _load(settings: Settings, host: str, parent: int) -> "Flask":
    from workers.background import unattended

    end_with_parent(parent)
    logs.configure(settings.log_level)
    wiki, app = _open(settings, host)
    _freeze()
    wiki.runner.keep_up()
    threading.Thread(target=unattended, args=(wiki.index, partial(_page_in, wiki)), daemon=True).start()
    return app


def _bound(host: str, port: int, option: int) -> socket.socket:
    try:
        family, _, _, _, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        bound = socket.socket(family)
        try:
            bound.setsockopt(socket.SOL_SOCKET, option, 1)
            bound.bind(address)
        except OSError:
            bound.close()
            raise
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise BadInput(f"Port {port} is in use on {host}; choose another with --port.") from None
        raise BadInput(f"Cannot listen on {host}, port {port}: {getattr(error, 'strerror', error)}.") from None
    return bound


def free_port(host: str, wanted: int) -> int:
    """The wanted port or, if that is taken, any other."""
    try:
        probe = _bound(host, wanted, socket.SO_REUSEADDR)
    except BadInput:
        probe = _bound(host, 0, socket.SO_REUSEADDR)
    with probe:
        return int(probe.getsockname()[1])


@contextmanager
def _reserved(host: str, port: int) -> Iterator[str]:
    """Yields the host as a numeric address.

    On Linux each worker binds the port for itself, once it is ready and in a way that any other Granian may join,
    which would split the requests between two servers. So the port is tried alone first, and then held.
    """
    with _bound(host, port, socket.SO_REUSEADDR) as probe:
        address: str = probe.getsockname()[0]
    held = None
    if sys.platform == "linux":
        with suppress(BadInput):  # Another program's closed connections may linger on the port.
            held = _bound(address, port, socket.SO_REUSEPORT)
    try:
        yield address
    finally:
        if held:
            held.close()


@contextmanager
def _shared_metrics() -> Iterator[None]:
    """The workers add up their counts in one folder, which prometheus_client takes only from the environment."""
    earlier = os.environ.get(_METRICS_VARIABLE)
    with tempfile.TemporaryDirectory(prefix="mergewise-metrics-") as folder:
        os.environ[_METRICS_VARIABLE] = folder
        try:
            yield
        finally:
            del os.environ[_METRICS_VARIABLE]
            if earlier is not None:
                os.environ[_METRICS_VARIABLE] = earlier


def _when_listening(address: str, port: int, ready: Callable[[str], None]) -> None:
    address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    while True:
        with suppress(OSError), socket.create_connection((address, port), timeout=1):
            break
        time.sleep(0.05)
    ready(f"http://{f'[{address}]' if ':' in address else address}:{port}/")


def run(settings: Settings, host: str, port: int, ready: Callable[[str], None] = lambda url: None) -> None:
    """Serve until a signal comes, and tell `ready` the URL."""
    from granian import Granian
    from granian.constants import Interfaces

    from searchapi.access.exposure import check_start
    from workers.runner import check_settings

    with _reserved(host, port) as address, _shared_metrics():
        check_settings(settings)
        check_start(settings, host)
        logs.configure(settings.log_level)
        _preload(settings, host)
        server = Granian(
            "mergewise",
            address=address,
            port=port,
            interface=Interfaces.WSGI,
            workers=settings.cores,
            blocking_threads=_THREADS,
            websockets=False,
            respawn_failed_workers=True,
            workers_kill_timeout=10,
            log_enabled=False,
        )
        threading.Thread(target=_when_listening, args=(address, port, ready), daemon=True).start()
        server.serve(target_loader=partial(_load, settings, host, os.getpid()), wrap_loader=False)
