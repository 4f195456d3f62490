"""The options that say how a source is read."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from indexer.sources.choose import SourceOptions

Command = TypeVar("Command", bound=Callable[..., Any])

_PATH = click.Path(path_type=Path)


def _columns(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in each for each in given):
        raise click.BadParameter("Write it as FIELD=COLUMN, such as text=Answer.")
    return {field.strip().lower(): column for field, _, column in (each.partition("=") for each in given)}


def _namespaces(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name.strip() for each in given for name in each.split(","))


_OPTIONS = (
    click.option(
        "--kind",
        metavar="KIND",
        help="dump, jsonl, json, table, cirrus, folder, file, wiki or index, if the name does not tell.",
    ),
    click.option(
        "--namespace",
        "namespaces",
        multiple=True,
        metavar="NAME",
        callback=_namespaces,
        help="Of a dump or wiki: read these namespaces, by name or number.",
    ),
    click.option("--category", default="", metavar="NAME", help="Of a wiki: only this category."),
    click.option("--depth", type=click.IntRange(0), default=0, metavar="N", help="Levels of its subcategories."),
    click.option("--title", "titles", multiple=True, metavar="TITLE", help="Of a wiki: only these pages."),
    click.option("--titles-file", type=_PATH, metavar="FILE", help="The same, one title a line."),
    click.option("--user", default="", metavar="NAME", help="The wiki's bot user. Its password is SOURCE_PASSWORD."),
    click.option(
        "--column",
        "columns",
        multiple=True,
        metavar="FIELD=COLUMN",
        callback=_columns,
        help="Of a table, JSON or a search index: where a field is, such as text=Answer.",
    ),
    click.option(
        "--markup",
        type=click.Choice(["text", "wikitext", "markdown", "html"]),
        help="The format of records that state none.",
    ),
    click.option("--records", default="", metavar="PATH", help="Of JSON: the dotted path to the array of articles."),
    click.option("--root", type=_PATH, metavar="FOLDER", help="Of one file: the folder that its id is relative to."),
    click.option("--base-url", default="", metavar="URL", help="Of a folder: the address that its paths follow."),
    click.option("--ca", type=_PATH, metavar="FILE", help="Of a search index: its private CA, in PEM."),
)


def source_options(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def chosen(markup: Any, **given: Any) -> "SourceOptions":
    from indexer.sources.choose import SourceOptions

    return SourceOptions(format=markup, **given)
