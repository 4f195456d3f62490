"""The `mergewise` command."""

import io
import os
import pkgutil
import sys
from importlib import import_module
from typing import Any

import click

from indexer.errors import MergewiseError
from searchapi import cli
from searchapi.escaping import terminal_text
from workers.threads import ONE_THREAD


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except MergewiseError as error:
            raise click.ClickException(terminal_text(str(error))) from None
        except BrokenPipeError:
            raise  # Click ends quietly when the reader of the output has left.
        except OSError as error:
            place = f": {error.filename}" if error.filename else ""
            raise click.ClickException(terminal_text(f"{error.strerror or error}{place}.")) from None


@click.group(cls=_Group, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mergewise")
@click.option("--data", metavar="FOLDER", help="The data folder, in place of the setting DATA.")
@click.pass_context
def mergewise(context: click.Context, data: str | None) -> None:
    """Find related, duplicate and mergeable articles in a wiki or docs site."""
    context.obj = {"data": data} if data else {}


def with_commands() -> click.Group:
    for module in pkgutil.iter_modules(cli.__path__, f"{cli.__name__}."):
        for command in getattr(import_module(module.name), "COMMANDS", ()):
            mergewise.add_command(command)
    return mergewise


def main() -> None:
    os.environ.update(ONE_THREAD)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # No other encoding has room for every title.
    with_commands()(prog_name="mergewise")
