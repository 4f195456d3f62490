"""The merge queue on the command line."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import click

from searchapi.cli.common import format_option, open_wiki, print_rows
from searchapi.cli.verdicts import print_recorded, signature_options
from searchapi.escaping import terminal_text

if TYPE_CHECKING:
    from indexer.index import Index
    from searchapi.merges.pairs import Pair

_OPENING_LENGTH = 50


def _openings(index: "Index", found: Sequence["Pair"]) -> dict[str, str]:
    """For each untitled article, its id with its first words."""
    from indexer.stores import articles

    untitled = {side.id for pair in found for side in (pair.source, pair.target) if not side.title}
    ids = {entry.key: id for id, entry in articles.with_ids(index.catalog, list(untitled)).items()}
    view = index.view()
    return {
        ids[key]: f"{ids[key]}: {card.opening[:_OPENING_LENGTH].rstrip()}{'…' * (len(card.opening) > _OPENING_LENGTH)}"
        for key, card in (view.cards(list(ids)) if view else {}).items()
    }


def print_pairs(index: "Index", found: Sequence["Pair"], output: str = "table", whole: object = None) -> None:
    openings = _openings(index, found) if output == "table" else {}
    print_rows(
        output,
        found,
        {
            "score": lambda pair: pair.score,
            "source": lambda pair: pair.source.title or openings.get(pair.source.id, pair.source.id),
            "target": lambda pair: pair.target.title or openings.get(pair.target.id, pair.target.id),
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
@click.option("--limit", type=click.IntRange(0), default=50, show_default=True, help="How many; 0 is all.")
@click.option("--min-score", type=click.FloatRange(0, 1), help="By default, what is worth reading.")
@click.option("--band", type=click.Choice(["likely", "possible", "weak"]))
@click.option("--category", default="", help="Of either article.")
@click.option("--namespace", default="", help="Of either article; (main) is the main one.")
@click.option("--title", default="", help="Any part of either title.")
@click.option("--since", default="", metavar="DATE", help="Either article was added or changed since then.")
@format_option
def pairs(limit: int, min_score: float | None, output: str, **chosen: Any) -> None:
    """List the undecided pairs, best first."""
    from searchapi.merges import queue
    from searchapi.triage.filters import Filters

    index = open_wiki().index
    found = queue.many_pairs(index, limit, min_score, Filters(**chosen))
    print_pairs(index, found.results, output, found)
    if found.next and output != "json":
        click.echo(f"These are the first {limit:,}; --limit 0 lists all.", err=True)


@click.command()
@click.option("--limit", type=click.IntRange(1), default=20, show_default=True)
@format_option
def groups(limit: int, output: str) -> None:
    """List the undecided groups of three or more articles on one subject."""
    from searchapi.triage.groups import groups

    print_rows(
        output,
        groups(open_wiki().index, limit),
        {
            "score": lambda group: group.pairs[0].score,
            "target": lambda group: group.members[0].title or group.members[0].id,
            "others": lambda group: "; ".join(member.title or member.id for member in group.members[1:]),
        },
        empty="No groups are waiting.",
    )


@click.command()
@click.argument("member", required=False)
@click.option("--limit", type=click.IntRange(1), default=20, show_default=True, help="How many series.")
@click.option("--offset", type=click.IntRange(0), default=0, help="How many series, or members, to pass over.")
@click.option("--distinct", is_flag=True, help="Mark the series of MEMBER distinct.")
@signature_options
@format_option
def series(member: str | None, limit: int, offset: int, distinct: bool, output: str, **by: Any) -> None:
    """List the series, or show the one that MEMBER is in."""
    from indexer.stores import articles
    from searchapi.triage import series
    from searchapi.triage.verdicts import Signature

    if distinct and not member:
        raise click.UsageError("Name a member of the series to mark distinct.")
    index = open_wiki().index
    if not member:
        page = series.every_series(index, limit, offset)
        columns: dict[str, Callable[[series.Series], Any]] = {
            "size": lambda each: each.size,
            "name": lambda each: each.name,
            "kind": lambda each: each.kind,
            "id": lambda each: each.id,
            "verdict": lambda each: each.verdict and each.verdict.verdict,
        }
        print_rows(output, page.results, columns, empty="No series were found.", whole=page)
    elif distinct:
        print_recorded(series.mark_distinct(index, articles.find(index.catalog, member), Signature(**by)), output)
    else:
        detail = series.series_of(index, articles.find(index.catalog, member), offset)
        found = detail.series
        if output == "table":
            click.echo(terminal_text(f"{found.name}: {found.size:,} articles"))
            click.echo(terminal_text("…".join(found.skeleton.parts)) + "\n")
        print_rows(
            output,
            list(zip(found.members, found.skeleton.members, strict=True)),
            {
                "id": lambda row: row[0].id,
                "title": lambda row: row[0].title,
                "differences": lambda row: " | ".join(filter(None, row[1].values + row[1].extra)),
            },
            whole=detail,
        )


COMMANDS = [pairs, groups, series]
