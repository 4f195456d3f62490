"""The merge queue on the command line."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from searchapi.cli.common import format_option, open_wiki, print_rows

if TYPE_CHECKING:
    from searchapi.merges.pairs import Pair


def print_pairs(found: Sequence["Pair"], output: str = "table", whole: object = None) -> None:
    print_rows(
        output,
        found,
        {
            "score": lambda pair: pair.score,
            "source": lambda pair: pair.source.title or pair.source.id,
            "target": lambda pair: pair.target.title or pair.target.id,
            "kind": lambda pair: pair.kind,
            "reason": lambda pair: pair.reason,
            "section": lambda pair: pair.section,
            "source_id": lambda pair: pair.source.id,
            "target_id": lambda pair: pair.target.id,
            "source_url": lambda pair: pair.source.url,
            "target_url": lambda pair: pair.target.url,
        },
        table=("score", "source", "target", "reason"),
        empty="No pairs are waiting.",
        whole=whole,
    )


@click.command()
@click.option("--limit", type=click.IntRange(1), default=50, show_default=True)
@format_option
def pairs(limit: int, output: str) -> None:
    """List the undecided pairs, best first."""
    from searchapi.merges import queue

    print_pairs(queue.pairs(open_wiki().index, limit).results, output)


COMMANDS = [pairs]
