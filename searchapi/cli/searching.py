"""Commands that find and compare articles."""

from dataclasses import asdict
from operator import attrgetter
from typing import TYPE_CHECKING

import click

from searchapi.cli.common import format_option, open_wiki, print_json, print_rows
from searchapi.escaping import terminal_text

if TYPE_CHECKING:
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
@click.argument("article")
@_limit_option
@format_option
def related(article: str, limit: int, output: str) -> None:
    """List what a reader of ARTICLE (an id or a title) would want next."""
    from indexer.stores import articles
    from searchapi.related import related

    index = open_wiki().index
    found = related(index, articles.find(index.catalog, article), limit)
    columns = {name: attrgetter(name) for name in ("score", "id", "title", "url", "reason")}
    print_rows(output, found, columns, table=("score", "id", "title", "reason"), empty="No article is related.")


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
