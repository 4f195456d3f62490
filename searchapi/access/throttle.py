"""Slowing failed logins. The counts are in the catalog, so every process and host shares them."""

import math
import time
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from indexer.article import fold
from indexer.errors import MergewiseError
from indexer.stores.catalog import Catalog
from indexer.stores.schema.accounts import login_failures
from searchapi.access.callers import digest

_FORGOTTEN_AFTER = 3600


class TooSoon(MergewiseError):
    def __init__(self, seconds: int) -> None:
        super().__init__(f"Too many failed logins; try again in {seconds} second{'s' * (seconds != 1)}.")
        self.seconds = seconds


class Counter(NamedTuple):
    digest: str
    free: int
    """The failures after which each further one doubles the wait, from a second."""
    longest_wait: int


def counters(name: str, address: str, *, known_browser: bool) -> list[Counter]:
    """What an attempt counts against, the narrowest first.

    A stranger at one address soon waits a minute between guesses, and so can keep the short wait on the name running
    for only a sixth of the time. A browser that has logged in before shares no count with strangers at all.
    """
    name = fold(name)
    if known_browser:
        return [Counter(digest(f"browser {name}"), 5, 60)]
    return [
        Counter(digest(f"both {address} {name}"), 5, 60),
        Counter(digest(f"name {name}"), 20, 10),
        Counter(digest(f"address {address}"), 30, 60),
    ]


def count_attempt(catalog: Catalog, against: Sequence[Counter]) -> None:
    """Count it as failed before the password is checked, so that guesses sent all at once are slowed too."""
    counts = login_failures.select().where(login_failures.c.digest.in_([each.digest for each in against]))
    # First without the write lock, so that a flood of refused attempts does not hold up indexing.
    _failures(catalog.read(counts), against)
    with catalog.writing() as (connection, _):
        connection.execute(login_failures.delete().where(login_failures.c.failed_at < time.time() - _FORGOTTEN_AFTER))
        failures = _failures(connection.execute(counts), against)
        rows = [(each.digest, failures.get(each.digest, 0) + 1, time.time()) for each in against]
        catalog.upsert(connection, login_failures, rows)


def forgive(catalog: Catalog, against: Sequence[Counter]) -> None:
    """After a success. The wider counts keep their failures, or a guesser with an account could clear them."""
    narrowest, *wider = (each.digest for each in against)
    with catalog.writing() as (connection, _):
        connection.execute(login_failures.delete().where(login_failures.c.digest == narrowest))
        connection.execute(
            login_failures.update()
            .where(login_failures.c.digest.in_(wider))
            .values(failures=login_failures.c.failures - 1)
        )


def _failures(rows: Iterable[Any], against: Sequence[Counter]) -> dict[str, int]:
    """The failures so far, by digest. Raises `TooSoon` while any counter's wait lasts."""
    found = {row.digest: row for row in rows}
    ready_at = max(
        (
            row.failed_at + min(2 ** min(row.failures - each.free, 10), each.longest_wait)
            for each in against
            if (row := found.get(each.digest)) and row.failures >= each.free
        ),
        default=0,
    )
    if (wait := ready_at - time.time()) > 0:
        raise TooSoon(math.ceil(wait))
    return {key: row.failures for key, row in found.items()}
