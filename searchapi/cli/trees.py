"""The command that sorts articles into a tree."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from searchapi.cli.common import open_wiki, output_file
from searchapi.cli.searching import write_whole

if TYPE_CHECKING:
    from searchapi.trees.build import Method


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

    from searchapi.evaluation.label_table import triplet_names
    from searchapi.trees.asking import Selection, tree
    from searchapi.trees.formats import EXPORTS

    selection = Selection(ids=ids or None, q=" ".join(words) if words else None, **selected)
    given = triplet_names(triplets) if triplets else ()
    made = tree(open_wiki().index, selection, method, levels=levels or None, triplets=given, seed=seed)
    if output == "json":
        write_whole(path, [json.dumps(msgspec.to_builtins(made.as_json())), "\n"])
    else:
        write_whole(path, [EXPORTS[output].write(made.tree)])


COMMANDS = [tree]
