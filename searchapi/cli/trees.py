"""The command that sorts articles into a tree."""

import csv
import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from indexer.errors import BadInput
from searchapi.cli.common import open_wiki, output_file
from searchapi.cli.searching import write_whole

if TYPE_CHECKING:
    from searchapi.trees.build import Method, Triplet

_TRIPLET_COLUMNS = ("a", "b", "odd")


@click.command()
@click.argument("words", nargs=-1, metavar="[QUERY]")
@click.option("--id", "ids", multiple=True, help="An article's id or title; give it once for each.")
@click.option("--related", metavar="ARTICLE", help="An article and those related to it.")
@click.option("--category", help="A whole category, or with a query only its results there.")
@click.option("--namespace", help='The same for a namespace; "" is the main one.')
@click.option("--limit", default=50, show_default=True, help="How many results or related articles to take.")
@click.option("--method", type=click.Choice(["average", "odd-one-out"]), default="average", show_default=True)
@click.option("--levels", default=2, show_default=True, help="Levels of groups; 0 gives the whole binary tree.")
@click.option(
    "--triplets",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="For odd-one-out: a CSV file with the columns a, b and odd, which overrule the computed triplets.",
)
@click.option("--seed", default=0, help="For odd-one-out.")
@click.option(
    "--format",
    "output",
    type=click.Choice(["text", "json", "newick", "wikitext", "markdown", "svg"]),
    default="text",
    help="How to print.",
)
@click.option("--output", "path", metavar="FILE", callback=output_file, help="The file to write.")
def tree(
    words: tuple[str, ...],
    ids: tuple[str, ...],
    method: "Method",
    levels: int,
    triplets: Path | None,
    seed: int,
    output: str,
    path: Path | None,
    **selected: Any,
) -> None:
    """Sort a search's results, an article's related ones, a category or a list into labelled groups."""
    import msgspec

    from searchapi.trees.asking import Selection, tree
    from searchapi.trees.formats import EXPORTS

    selection = Selection(ids=ids or None, q=" ".join(words) if words else None, **selected)
    given = _read_triplets(triplets) if triplets else ()
    made = tree(open_wiki().index, selection, method, levels=levels or None, triplets=given, seed=seed)
    if output == "json":
        write_whole(path, [json.dumps(msgspec.to_builtins(made.as_json())), "\n"])
    else:
        write_whole(path, [EXPORTS[output].write(made.tree)])


def _read_triplets(path: Path) -> list["Triplet"]:
    try:
        lines = [line for line in path.read_text(encoding="utf-8-sig").split("\n") if line.strip()] or [""]
        rows = csv.reader(lines, delimiter=max(",;\t", key=lines[0].count), skipinitialspace=True, strict=True)
        header, *body = ([cell.strip() for cell in row] for row in rows)
    except (OSError, ValueError, csv.Error) as error:
        raise BadInput(f"Cannot read {path} as CSV in UTF-8: {error}.") from None
    names = [name.lower() for name in header]
    if any(names.count(name) != 1 for name in _TRIPLET_COLUMNS):
        raise BadInput(f"The first line of {path} must name the columns a, b and odd, once each.")
    a, b, odd = map(names.index, _TRIPLET_COLUMNS)
    body = [row for row in body if any(row)]
    for place, row in enumerate(body, 1):
        if len(row) <= max(a, b, odd) or any(row[len(names) :]):
            raise BadInput(f"Triplet {place} of {path} does not have the header's columns.")
    return [(row[a], row[b], row[odd]) for row in body]


COMMANDS = [tree]
