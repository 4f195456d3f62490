"""Commands for the accounts and tokens that a server on the network asks for."""

import sys
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import Any

import click

from searchapi.access.roles import ROLES, Caller, Role
from searchapi.cli.common import format_option, open_wiki, print_rows, say


def _role_option(default: Role) -> Callable[[Any], Any]:
    meaning = "Read asks questions, review also gives verdicts, and write also changes articles."
    return click.option("--role", type=click.Choice(ROLES), default=default, show_default=True, help=meaning)


def _new_password() -> str:
    """Never an argument, which other users of the machine could read."""
    if sys.stdin.isatty():
        return str(click.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
    return sys.stdin.readline().removeprefix("\ufeff").rstrip("\r\n")


def _print_callers(output: str, callers: Sequence[Caller], empty: str) -> None:
    columns: dict[str, Callable[[Caller], str]] = {
        "name": lambda caller: caller.name,
        "role": lambda caller: caller.role,
        "created": lambda caller: datetime.fromtimestamp(caller.created_at, UTC).date().isoformat(),
    }
    print_rows(output, callers, columns, empty=empty)


@click.group("accounts")
def account_commands() -> None:
    """Manage the people who may log in."""


@account_commands.command("add")
@click.argument("name")
@_role_option("review")
def add_account(name: str, role: Role) -> None:
    """Make an account. The password is asked for, or read from standard input."""
    from searchapi.access import accounts

    accounts.add(open_wiki(create=True).index.catalog, name, _new_password(), role)
    say(f"Added {name}, who may {role}.", err=True)


@account_commands.command("list")
@format_option
def list_accounts(output: str) -> None:
    """Show every account and its role."""
    from searchapi.access import accounts

    _print_callers(output, accounts.listed(open_wiki().index.catalog), "No accounts.")


@account_commands.command("remove")
@click.argument("name")
def remove_account(name: str) -> None:
    """Remove an account and end its logins. Its verdicts stay."""
    from searchapi.access import accounts

    catalog = open_wiki().index.catalog
    accounts.remove(catalog, name)
    say(
        f"Removed {name}." + ("" if accounts.listed(catalog) else " That was the last account: nobody can log in."),
        err=True,
    )


@account_commands.command("password")
@click.argument("name")
def change_password(name: str) -> None:
    """Change an account's password and end its logins."""
    from searchapi.access import accounts

    accounts.set_password(open_wiki().index.catalog, name, _new_password())
    say(f"Changed the password of {name}, who is now logged out everywhere.", err=True)


@account_commands.command("role")
@click.argument("name")
@click.argument("role", type=click.Choice(ROLES))
def change_role(name: str, role: Role) -> None:
    """Change what an account may do, from its next request."""
    from searchapi.access import accounts

    accounts.set_role(open_wiki().index.catalog, name, role)
    say(f"{name} may now {role}.", err=True)


@click.group("tokens")
def token_commands() -> None:
    """Manage the API tokens of programs."""


@token_commands.command("add")
@click.argument("name")
@_role_option("read")
def add_token(name: str, role: Role) -> None:
    """Make a token and print it, this once."""
    from searchapi.access import tokens

    click.echo(tokens.add(open_wiki(create=True).index.catalog, name, role))
    say(f"Send it as `Authorization: Bearer TOKEN`. It may {role}, and cannot be shown again.", err=True)


@token_commands.command("list")
@format_option
def list_tokens(output: str) -> None:
    """Show every token's name and role."""
    from searchapi.access import tokens

    _print_callers(output, tokens.listed(open_wiki().index.catalog), "No tokens.")


@token_commands.command("revoke")
@click.argument("name")
def revoke_token(name: str) -> None:
    """End a token at once."""
    from searchapi.access import tokens

    tokens.revoke(open_wiki().index.catalog, name)
    say(f"Revoked {name}.", err=True)


COMMANDS = [account_commands, token_commands]
