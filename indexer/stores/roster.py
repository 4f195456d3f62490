"""The workers that are running, and the settings that they must agree on."""

import socket
from pathlib import Path
from typing import NamedTuple

import msgspec
import sqlalchemy as sql

from indexer.errors import BadInput
from indexer.settings import Settings
from indexer.stores.catalog import Catalog
from indexer.stores.schema.jobs import workers

SILENCE_SECONDS = 20
"""A worker that has not signed for this long is taken to be gone."""
_BOOT_ID = Path("/proc/sys/kernel/random/boot_id")


class Worker(NamedTuple):
    name: str
    machine: str
    processes: int
    settings: str
    seen_at: float


def _machine() -> str:
    """Containers on one host have different host names, but share a kernel and with it their file locks."""
    return _BOOT_ID.read_text().strip() if _BOOT_ID.exists() else socket.gethostname()


def _shaping(settings: Settings) -> dict[str, str]:
    """The search server's URL is left out: it may hold a password, and hosts may know the server by other names."""
    return {
        "ELASTICSEARCH_URL": "set" if settings.elasticsearch_url else "",
        "ELASTICSEARCH_INDEX": settings.elasticsearch_index,
        "LANGUAGE": settings.language,
        "FUNCTION_WORDS": settings.function_words,
    }


def running(catalog: Catalog) -> list[Worker]:
    recent = sql.select(workers).where(workers.c.seen_at > catalog.now() - SILENCE_SECONDS).order_by(workers.c.name)
    return [Worker(*row) for row in catalog.read(recent)]


def sign(catalog: Catalog, settings: Settings, name: str) -> None:
    now = catalog.now()
    if not catalog.run(workers.update().where(workers.c.name == name).values(seen_at=now).returning(workers.c.name)):
        catalog.run(workers.delete().where(workers.c.seen_at < now - SILENCE_SECONDS))
        shaping = msgspec.json.encode(_shaping(settings)).decode()
        catalog.run(workers.insert().values(Worker(name, _machine(), settings.cores, shaping, now)._asdict()))


def leave(catalog: Catalog, name: str) -> None:
    catalog.run(workers.delete().where(workers.c.name == name))


def check_agreement(catalog: Catalog, settings: Settings) -> None:
    """Two processes that want different generations would each replace the other's, without end."""
    for worker in running(catalog):
        if catalog.file and worker.machine != _machine():
            raise BadInput(
                f"The worker {worker.name} uses this SQLite catalog from another host, which SQLite cannot do safely: "
                "set DATABASE_URL to a PostgreSQL database."
            )
        theirs = msgspec.json.decode(worker.settings)
        for name, ours in _shaping(settings).items():
            if theirs.get(name, ours) != ours:
                raise BadInput(
                    f"{name} is {ours or 'not set'} here but {theirs[name] or 'not set'} for the worker {worker.name}: "
                    "give both the same, or stop that worker first."
                )
