"""Logins, and the keys that a wiki's gadget is given in their name."""

import hmac
import secrets
import time
from typing import NamedTuple

import sqlalchemy as sql

from indexer.article import fold
from indexer.stores.catalog import Catalog
from indexer.stores.schema import accounts as schema
from indexer.stores.schema.accounts import sessions
from searchapi.access import accounts, callers, throttle
from searchapi.access.callers import digest
from searchapi.access.roles import Caller

SESSION_SECONDS = 30 * 24 * 3600

_HOLDER = (
    callers.select(schema.accounts)
    .join(sessions, sessions.c.account == schema.accounts.c.folded)
    .where(
        sessions.c.digest == sql.bindparam("digest"),
        sessions.c.origin == sql.bindparam("origin"),
        sessions.c.expires_at > sql.bindparam("now"),
    )
)


class Login(NamedTuple):
    secret: str
    browser_mark: str
    """Shows at a later login that this browser once knew the password. It opens nothing."""


def log_in(catalog: Catalog, name: str, password: str, address: str, browser_mark: str = "") -> Login | None:
    """None if the name or the password is wrong. Raises `TooSoon` after too many of those."""
    stored = next((row[0] for row in catalog.read(accounts.password_hash(name))), None)
    mark = _derive(stored or "", "browser")
    is_known = stored is not None and hmac.compare_digest(digest(mark), digest(browser_mark))
    counters = throttle.counters(name, address, known_browser=is_known)
    throttle.count_attempt(catalog, counters)
    if not accounts.is_password(stored, password):
        return None
    throttle.forgive(catalog, counters)
    secret, now = secrets.token_urlsafe(32), time.time()
    with catalog.writing() as (connection, _):
        if connection.scalar(accounts.password_hash(name)) != stored:
            return None  # It was changed, or the account removed, during the check.
        connection.execute(sessions.delete().where(sessions.c.expires_at < now))
        catalog.upsert(connection, sessions, [(digest(secret), digest(secret), "", fold(name), now + SESSION_SECONDS)])
    return Login(secret, mark)


def log_out(catalog: Catalog, secret: str) -> None:
    with catalog.writing() as (connection, _):
        connection.execute(sessions.delete().where(sessions.c.login == digest(secret)))


def holder(catalog: Catalog, secret: str, origin: str = "") -> Caller | None:
    """Whose login this is or, given a wiki's origin, whose gadget key. Neither passes for the other."""
    rows = catalog.read(_HOLDER, digest=digest(secret), origin=origin, now=time.time())
    return Caller(*rows[0]) if rows else None


def gadget_key(catalog: Catalog, secret: str, origin: str) -> str | None:
    """A key for the wiki at `origin` that ends when this login does. None if it has ended."""
    key = _derive(secret, origin)
    with catalog.writing() as (connection, _):
        login = connection.execute(sessions.select().where(sessions.c.digest == digest(secret))).first()
        if not login or login.origin:
            return None
        catalog.upsert(connection, sessions, [(digest(key), login.digest, origin, login.account, login.expires_at)])
    return key


def _derive(secret: str, purpose: str) -> str:
    return hmac.new(secret.encode(), purpose.encode(), "sha256").hexdigest()
