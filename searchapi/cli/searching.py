"""Commands that find and compare articles."""

import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from indexer.errors import Unavailable
from indexer.files import replacing
from searchapi.cli.common import format_option, open_wiki, output_file, print_json, print_rows
from searchapi.escaping import terminal_text
from searchapi.limits import check_limit

if TYPE_CHECKING:
    from indexer.index import Index
    from searchapi.compare import Comparison, Recipe

_limit_option = click.option("--limit", default=10, show_default=True, help="How many articles to list.")


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="QUERY")
@_limit_option
@click.option("--offset", default=0, help="How many articles to skip.")
@click.option("--category", help="Only articles in this category.")
@click.option("--namespace", help='Only articles in this namespace; "" is the main one.')
@format_option
def search(
    words: tuple[str, ...], limit: int, offset: int, category: str | None, namespace: str | None, output: str
) -> None:
    """Find articles by their words and their meaning."""
    from searchapi.search import search

    page = search(open_wiki().index, " ".join(words), limit, offset, category, namespace)
    columns = {name: attrgetter(name) for name in ("score", "id", "title", "url", "reason", "snippet")}
    table = "score", "id", "title", "snippet"
    print_rows(output, page.results, columns, table=table, empty="Nothing was found.", whole=page)


@click.command()
@click.argument("article", required=False)
@click.option("--all", "every", is_flag=True, help="Every article's list, as one JSON object by id, for a static site.")
@click.option("--output", "path", metavar="FILE", callback=output_file, help="With --all: the file to write.")
@_limit_option
@format_option
def related(article: str | None, every: bool, path: Path | None, limit: int, output: str) -> None:
    """List what a reader of ARTICLE (an id or a title) would want next."""
    from indexer.stores import articles
    from searchapi.related import related

    if every == (article is not None):
        raise click.UsageError("Give either ARTICLE or --all.")
    if (path and not every) or (every and output == "csv"):
        raise click.UsageError("--output goes with --all, which writes JSON.")
    index = open_wiki().index
    if article is None:
        write_whole(path, _every_list(index, limit))
        return
    found = related(index, articles.find(index.catalog, article), limit)
    columns = {name: attrgetter(name) for name in ("score", "id", "title", "url", "reason")}
    print_rows(output, found, columns, table=("score", "id", "title", "reason"), empty="No article is related.")


def _every_list(index: "Index", limit: int) -> Iterator[str]:
    """One JSON object, with an article a line, so that a site's repository shows what changed."""
    from searchapi.related import all_related

    check_limit(limit)
    separator = "\n"
    yield "{"
    for entry, found in all_related(index, limit):
        links = [{"id": each.id, "title": each.title, "url": each.url, "score": round(each.score, 2)} for each in found]
        value = {"title": entry.title, "url": entry.url, "related": links}
        # A template may put the file inside a script element, which "</script>" in a title would end.
        yield separator + f"{json.dumps(entry.id)}: {json.dumps(value)}".replace("<", "\\u003c")
        separator = ",\n"
    yield "\n}\n"


def write_whole(path: Path | None, pieces: Iterable[str]) -> None:
    """To standard output, or to a file that is replaced only once all of it is there."""
    if path is None:
        sys.stdout.writelines(pieces)
    elif path.exists() and not path.is_file():
        path.write_text("".join(pieces), encoding="utf-8")  # a pipe or a device, which must stay what it is
    else:
        try:
            with replacing(path.resolve()) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
                file.writelines(pieces)
        except OSError as error:
            raise Unavailable(f"Cannot write {path}: {error.strerror}.") from None


@click.command()
@click.argument("a")
@click.argument("b")
@click.option(
    "--recipe",
    type=click.Choice(["normalised", "printed"]),
    default="normalised",
    help="`printed` gives the similarity index as the paper prints it.",
)
@click.option("--format", "output", type=click.Choice(["table", "json"]), default="table", help="How to print.")
def compare(a: str, b: str, recipe: "Recipe", output: str) -> None:
    """Compare two articles, and say why the queue has the pair or not."""
    from indexer.stores import articles
    from searchapi.compare import compare

    index = open_wiki().index
    found = compare(index, articles.find(index.catalog, a), articles.find(index.catalog, b), recipe)
    if output == "json":
        print_json(found)
    else:
        for name, value in _facts(found):
            click.echo(f"{name:<19}{terminal_text(value)}")


def _facts(found: "Comparison") -> list[tuple[str, str]]:
    facts = [
        ("Source", found.source.title or found.source.id),
        ("Target", found.target.title or found.target.id),
        ("Relatedness", f"{found.relatedness:.2f}"),
        ("Merge probability", f"{found.merge_probability:.2f}"),
        ("Reason", found.reason),
        ("Standing", found.standing),
    ]
    facts += [(name.replace("_", " ").capitalize(), f"{value:.2f}") for name, value in asdict(found.measures).items()]
    for side in (found.a, found.b):
        rivals = "; ".join(f"{rival.title or rival.id} ({rival.score:.2f})" for rival in side.rivals)
        facts.append(("Rivals", f"for {side.title or side.id}: {rivals or 'none'}"))
    return facts


COMMANDS = [search, related, compare]
