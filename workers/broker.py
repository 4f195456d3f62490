"""Celery and its broker. A message only wakes a worker: what there is to do is in the catalog."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

from celery import Celery
from kombu.exceptions import KombuError
from redis import RedisError

from indexer.errors import Unavailable
from indexer.index import Index

Duty = Literal["match", "sweep", "help"]

_SENDING = {"socket_timeout": 1, "socket_connect_timeout": 1, "max_retries": 0}
_CAUSES = {
    "password": "refused the password",
    "authenticat": "needs a password",
    "certificate": "has no TLS certificate that is trusted and valid for that address",
}
_REST_SECONDS = 1
"""After a failure the broker is taken to be down for this long, so that writers do not each wait for a timeout."""


def make_app(index: Index) -> Celery:
    url = index.settings.broker_url
    if url.lower().startswith("rediss:") and "ssl_cert_reqs=" not in url:
        url += f"{'&' if '?' in url else '?'}ssl_cert_reqs=required"  # Celery would trust any certificate.
    app = Celery("mergewise", include=["workers.duties"], set_as_current=False)
    app.conf.update(
        # Not `broker_url`, which another program's CELERY_BROKER_URL would override.
        broker_read_url=url,
        broker_write_url=url,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_transport_options={
            "socket_timeout": 30,
            "socket_connect_timeout": 3,
            "socket_keepalive": True,
            # With it, a task that ends while the broker is down never frees its slot, and the worker takes no more.
            # Sweeps make up for the redelivery that it would give.
            "ack_emulation": False,
        },
        # Catalogs that share a broker must not take each other's messages.
        task_default_queue=f"mergewise-{index.name}",
        task_serializer="json",
        accept_content=["json"],
        task_ignore_result=True,
        # With these two a busy worker reserves no message that an idle one could take.
        task_acks_late=True,
        worker_prefetch_multiplier=1,
        worker_cancel_long_running_tasks_on_connection_loss=False,
        worker_enable_remote_control=False,
        # A fork after FAISS has used threads hangs.
        worker_pool_start_method="spawn",
        worker_proc_alive_timeout=300,
        worker_redirect_stdouts=False,
    )
    return app


class Broker:
    """Threads may share it. Each method answers within about a second, or raises `Unavailable`."""

    def __init__(self, index: Index) -> None:
        self._app = make_app(index)
        self._lock = threading.Lock()
        self._connection: Any = None
        self._failure = 0.0, ""

    def wake(self, duty: Duty, *ids: str) -> None:
        with self._connected() as connection:
            self._app.send_task(f"mergewise.{duty}", ids, connection=connection, retry=False, ignore_result=True)

    def ping(self) -> None:
        with self._connected() as connection:
            connection.default_channel.client.ping()

    def close(self) -> None:
        if self._connection:
            self._connection.collect()
            self._connection = None

    @contextmanager
    def _connected(self) -> Iterator[Any]:
        with self._lock:
            if time.monotonic() < self._failure[0]:
                raise Unavailable(self._failure[1])
            self._connection = self._connection or self._app.connection_for_write(transport_options=_SENDING)
            try:
                yield self._connection
            except (KombuError, RedisError, OSError) as error:
                # Not the library's words, which may quote the URL.
                what = next((ours for word, ours in _CAUSES.items() if word in str(error).lower()), "cannot be reached")
                self._failure = time.monotonic() + _REST_SECONDS, f"The broker (Redis or Valkey) {what}."
                self.close()
                raise Unavailable(self._failure[1]) from None
