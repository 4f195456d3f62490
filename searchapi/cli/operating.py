"""Commands for whoever runs the service."""

from collections import Counter
from pathlib import Path

import click

from searchapi.cli.common import current_settings, format_option, open_wiki, print_json, print_rows, progress_bars
from searchapi.escaping import terminal_text


@click.command()
@click.option("--processes", type=click.IntRange(1), help="In place of the setting PROCESSES.")
@click.option("--check", is_flag=True, help="Start none, and exit with 1 unless a worker is running on this host.")
@click.pass_context
def worker(context: click.Context, processes: int | None, check: bool) -> None:
    """Run a Celery worker, which also keeps the schedule for upkeep."""
    from workers.worker import check_running, run

    if check:
        check_running(open_wiki().index)
        return
    if processes:
        context.obj["processes"] = processes
    context.exit(run(current_settings()))


@click.command()
def reindex() -> None:
    """Build the index anew from the catalog, and switch to it. Questions and writes go on meanwhile."""
    from indexer.stores import articles

    wiki = open_wiki()
    with progress_bars() as progress:
        wiki.reindex(progress)
    view = wiki.index.view()
    click.echo(f"Indexed {view.generation.size if view else 0:,} articles.")
    for id, problem in articles.set_aside(wiki.index.catalog):
        click.echo(terminal_text(f"id {id}: {problem}"), err=True)


@click.command()
@click.option("--repair", is_flag=True, help="Mend what has drifted.")
@format_option
def verify(repair: bool, output: str) -> None:
    """Compare the text index, FAISS, fingerprints and pairs with the catalog. Exits with 1 if any drift is left."""
    with progress_bars() as progress:
        found = open_wiki().verify(progress, repair=repair)
    rows = [
        {"store": each.store, "problem": each.problem, "articles": len(each.keys), "examples": each.examples}
        | {"mended": each in found.mended}
        for each in (*found.mended, *found.drift)
    ]
    if output == "json":
        print_json({"checked": found.checked, "in_flight": found.in_flight, "drift": rows})
    else:
        columns = {
            "store": lambda row: row["store"],
            "problem": lambda row: row["problem"],
            "articles": lambda row: row["articles"],
            "examples": lambda row: ", ".join(row["examples"]),
            "mended": lambda row: "yes" if row["mended"] else "no",
        }
        print_rows(output, rows, columns, empty="No drift.")
        click.echo(f"Checked {found.checked:,} articles; {found.in_flight:,} more are being written.", err=True)
    if found.drift:
        raise SystemExit(1)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def export(file: Path) -> None:
    """Write articles, aliases, sources and verdicts to FILE, gzipped if its name ends in .gz."""
    from indexer.stores import transfer

    click.echo(f"Exported {_summary(transfer.export(open_wiki().index.catalog, file))}.")


@click.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def import_(file: Path) -> None:
    """Fill a new index from an export."""
    with progress_bars() as progress:
        counts = open_wiki(create=True).restore(file, progress)
    click.echo(f"Imported {_summary(counts)}.")


def _summary(counts: Counter[str]) -> str:
    return f"{counts['bodies']:,} articles and {counts['actions']:,} entries of the log of verdicts"


COMMANDS = [worker, reindex, verify, export, import_]
