"""Accounts, with which people log in."""

import unicodedata

import sqlalchemy as sql
from werkzeug.security import check_password_hash, generate_password_hash

from indexer.article import fold
from indexer.errors import BadInput, NotFound
from indexer.stores.catalog import Catalog
from indexer.stores.schema.accounts import accounts, sessions
from searchapi.access import callers
from searchapi.access.roles import Caller, Role

MIN_PASSWORD_LENGTH, MAX_PASSWORD_LENGTH = 8, 1000


def add(catalog: Catalog, name: str, password: str, role: Role = "review") -> None:
    callers.add(catalog, accounts, name, role, password_hash=_new_hash(name, password))


def listed(catalog: Catalog) -> list[Caller]:
    return callers.listed(catalog, accounts)


def remove(catalog: Catalog, name: str) -> None:
    _change(catalog, name, accounts.delete(), log_out=True)


def set_password(catalog: Catalog, name: str, password: str) -> None:
    _change(catalog, name, accounts.update().values(password_hash=_new_hash(name, password)), log_out=True)


def set_role(catalog: Catalog, name: str, role: Role) -> None:
    _change(catalog, name, accounts.update().values(role=role), log_out=False)


def password_hash(name: str) -> sql.Select[str]:
    return sql.select(accounts.c.password_hash).where(callers.named(accounts, name))


def is_password(stored: str | None, password: str) -> bool:
    if stored is None:
        # As slow as a real check, so that the time does not tell which names exist.
        generate_password_hash(_normal(password))
        return False
    return check_password_hash(stored, _normal(password))


def _change(catalog: Catalog, name: str, change: sql.Update | sql.Delete, *, log_out: bool) -> None:
    with catalog.writing() as (connection, _):
        if not connection.execute(change.where(callers.named(accounts, name))).rowcount:
            raise NotFound(f"There is no account named {name!r}.")
        if log_out:
            connection.execute(sessions.delete().where(sessions.c.account == fold(name)))


def _new_hash(name: str, password: str) -> str:
    if not MIN_PASSWORD_LENGTH <= len(password) <= MAX_PASSWORD_LENGTH:
        raise BadInput(f"A password is {MIN_PASSWORD_LENGTH} to {MAX_PASSWORD_LENGTH:,} characters long.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in password):
        raise BadInput("The password holds a character that cannot be typed into the login page.")
    if fold(password) == fold(name):
        raise BadInput("The password is the same as the name.")
    return generate_password_hash(_normal(password))


def _normal(password: str) -> str:
    """A terminal and a browser may spell one accented letter in two ways."""
    return unicodedata.normalize("NFKC", password)
