"""What commands share: the open wiki, progress, and output as a table, JSON or CSV."""

import csv
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from searchapi.escaping import csv_cell, terminal_text

if TYPE_CHECKING:
    from indexer.settings import Settings
    from indexer.work.crew import Progress
    from searchapi.wiki import Wiki

Row = TypeVar("Row")

format_option = click.option(
    "--format", "output", type=click.Choice(["table", "json", "csv"]), default="table", help="How to print."
)
report_format_option = click.option(
    "--format", "output", type=click.Choice(["table", "json"]), default="table", help="How to print."
)


def say(text: str, *, err: bool = False) -> None:
    """One line, which may quote anything."""
    click.echo(terminal_text(text), err=err)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def output_file(context: click.Context, option: click.Parameter, value: str | None) -> Path | None:
    """The callback of an option that names a file to write, so that a wrong path is refused before the work."""
    if value and Path(value).is_dir():
        raise click.BadParameter(f"{terminal_text(value)} is a folder.")
    if value and not (folder := Path(value).parent).is_dir():
        raise click.BadParameter(f"The folder {terminal_text(str(folder))} does not exist.")
    return Path(value) if value else None


def current_settings() -> "Settings":
    from indexer import settings

    return settings.load(**click.get_current_context().obj)


def open_wiki(*, create: bool = False) -> "Wiki":
    """Closed when the command ends. Only a command that writes may `create` a data folder."""
    from indexer.errors import NotFound
    from indexer.stores.catalog import FILE
    from searchapi.wiki import Wiki

    settings = current_settings()
    file = settings.folder / FILE
    # SQLite takes an empty file for a new database, which would then answer that there are no duplicates.
    if not (create or settings.database_url or (file.exists() and file.stat().st_size)):
        raise NotFound(f"There is no index in {settings.folder}; make one with `mergewise index SOURCE`.")
    return click.get_current_context().with_resource(Wiki(settings))


@contextmanager
def progress_bars() -> Iterator["Progress"]:
    """A bar for each stage, on standard error if that is a terminal."""
    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.TextColumn("{task.description}"),
        bars.BarColumn(),
        bars.TextColumn("{task.fields[count]}"),
        bars.TimeElapsedColumn(),
    )
    stages: dict[str, bars.TaskID] = {}
    with bars.Progress(
        *columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    ) as shown:

        def report(stage: str, done: int, total: int | None) -> None:
            if stage not in stages:
                for earlier in stages.values():
                    shown.update(earlier, total=1, completed=1)
                stages[stage] = shown.add_task(stage, total=total, count="")
            shown.update(stages[stage], completed=done, total=total, count=f"{done:,}" if done else "")

        yield report


def print_json(value: object) -> None:
    import json

    import msgspec

    # Escaped to ASCII, so that no character of an article can drive the terminal.
    click.echo(json.dumps(msgspec.to_builtins(value), indent=2))


def print_rows(
    output: str,
    rows: Sequence[Row],
    columns: Mapping[str, Callable[[Row], Any]],
    *,
    table: Sequence[str] | None = None,
    empty: str = "None.",
    whole: object = None,
) -> None:
    """CSV has all `columns`, a table those named in `table`, and JSON is `whole` or else {"results": rows}."""
    if output == "json":
        print_json({"results": rows} if whole is None else whole)
    elif output == "csv":
        cells = ([_csv_value(value(row)) for value in columns.values()] for row in rows)
        csv.writer(sys.stdout, lineterminator="\n").writerows([list(columns), *cells])
    elif not rows:
        click.echo(empty)
    else:
        _print_table({name: [columns[name](row) for row in rows] for name in table or columns})


def _csv_value(value: object) -> object:
    return csv_cell(terminal_text(value) if sys.stdout.isatty() else value) if isinstance(value, str) else value


def _print_table(columns: Mapping[str, Sequence[object]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name, values in columns.items():
        is_number = isinstance(values[0], int | float)
        table.add_column(
            name.replace("_", " ").capitalize(),
            justify="right" if is_number else "left",
            overflow="fold",
            no_wrap=is_number,
        )
    for row in zip(*columns.values(), strict=True):
        texts = (f"{value:.2f}" if isinstance(value, float) else "" if value is None else str(value) for value in row)
        table.add_row(*(Text(terminal_text(text)) for text in texts))
    console = Console(width=None if sys.stdout.isatty() else 200)
    with console.capture() as drawn:
        console.print(table)
    for line in drawn.get().splitlines():
        click.echo(line.rstrip())
