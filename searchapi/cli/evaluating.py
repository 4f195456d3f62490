"""Commands that measure the answers against a team's labels, and learn from its verdicts."""

from dataclasses import asdict
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from searchapi.cli.common import (
    open_wiki,
    output_file,
    print_json,
    print_rows,
    progress_bars,
    report_format_option,
    say,
)

if TYPE_CHECKING:
    from searchapi.evaluation.results import Cell, Evaluation

_SKIPPED_SHOWN = 5


@click.command()
@click.argument("table", required=False, type=click.Path(path_type=Path))
@click.option("--tags", is_flag=True, help="Take the merge tags in the articles as labels.")
@click.option("--verdicts", is_flag=True, help="Take the team's verdicts as labels.")
@click.option(
    "--report",
    callback=output_file,
    metavar="FILE",
    default="mergewise-evaluation.html",
    show_default=True,
    help='Where to write the report with plots and misses; "" for none.',
)
@click.option("--vectors", multiple=True, metavar="FILE|NAME", help="More word vectors to compare; may be repeated.")
@click.option("--quick", is_flag=True, help="Leave out the methods whose vectors must be trained or combined.")
@report_format_option
def evaluate(
    table: Path | None,
    tags: bool,
    verdicts: bool,
    report: Path | None,
    vectors: tuple[str, ...],
    quick: bool,
    output: str,
) -> None:
    """Measure mergewise, and the methods of its papers, against your labels.

    \b
    TABLE is a CSV or TSV file of ids or titles, with one of these headers:
      source, target [, verdict]   pairs to merge, or not to
      a, b, rating                 how related two articles are
      a, b, odd                    which of three does not belong
    """
    if bool(table) + tags + verdicts != 1:
        raise click.UsageError("Give one of TABLE, --tags and --verdicts.")
    if table and report and report.exists() and table.exists() and report.samefile(table):
        raise click.UsageError("The report would overwrite the table.")
    from searchapi.evaluation.report import render
    from searchapi.evaluation.run import evaluate

    with progress_bars() as progress:
        found = evaluate(
            open_wiki().index,
            table or ("tags" if tags else "verdicts"),
            vectors=vectors,
            quick=quick,
            progress=progress,
        )
    if output == "json":
        print_json(found)
    else:
        _print(found)
    notes = [*found.warnings, *(f"Skipped: {reason}" for reason in found.skipped[:_SKIPPED_SHOWN])]
    if len(found.skipped) > _SKIPPED_SHOWN:
        notes.append(f"Skipped: {len(found.skipped) - _SKIPPED_SHOWN:,} more, which the report and the JSON list.")
    for note in notes:
        say(note, err=True)
    if report:
        try:
            report.write_text(render(found), encoding="utf-8")
        except OSError as error:
            raise click.FileError(str(report), error.strerror) from None
        say(f"The report is in {report}.", err=True)


def _print(found: "Evaluation") -> None:
    say(found.summary)
    for table in found.figures.values():
        click.echo(f"\n{click.style(table.title, bold=True)}\n{table.note}\n")
        _print_figures(table.rows)


def _print_figures(rows: list[dict[str, "Cell"]]) -> None:
    from searchapi.evaluation.results import as_text

    texts = [{name: as_text(cell) for name, cell in row.items()} for row in rows]
    print_rows("table", texts, {name: itemgetter(name) for name in rows[0]})


@click.command()
@click.option("--dry-run", is_flag=True, help="Report the figures, and change nothing.")
@click.option("--undo", is_flag=True, help="Go back to the model before.")
@report_format_option
def learn(dry_run: bool, undo: bool, output: str) -> None:
    """Refit the merge model on the team's verdicts, and switch to it if it is better."""
    if undo and dry_run:
        raise click.UsageError("Give only one of --undo and --dry-run.")
    from searchapi import learning

    with progress_bars() as progress:
        wiki = open_wiki()
        found = learning.undo(wiki, progress) if undo else learning.learn(wiki, dry_run=dry_run, progress=progress)
    if output == "json":
        print_json({"model": found or "shipped"} if isinstance(found, str) else found)
    elif isinstance(found, str):
        click.echo(f"The {'learned model before' if found else 'shipped model'} is in use again.")
    else:
        click.echo(f"Cross-validated on {found.merges:,} merges and {found.others:,} pairs that are none:\n")
        _print_figures([{"model": "in use"} | asdict(found.before), {"model": "refitted"} | asdict(found.after)])
        click.echo(f"\nOf {found.weak_pairs:,} weak pairs that nobody judged, it lifts {found.lifted:,} to 0.5.")
        click.echo(found.outcome)


COMMANDS = [evaluate, learn]
