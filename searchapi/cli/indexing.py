"""Commands that change what is indexed."""

import click

from searchapi.cli.common import open_wiki, progress_bars
from searchapi.escaping import terminal_text


@click.command()
@click.argument("sources", nargs=-1, required=True, metavar="SOURCE...")
def index(sources: tuple[str, ...]) -> None:
    """Index dumps, files, folders or a live wiki, and fill the merge queue."""
    from indexer.sources.choose import open_source

    opened = [open_source(source) for source in sources]
    with progress_bars() as progress:
        report = open_wiki(create=True).read(opened, progress)
    for problem in report.problems:
        click.echo(terminal_text(str(problem)), err=True)
    click.echo(", ".join(f"{count:,} {outcome}" for outcome, count in report.counts.items() if count))
    if report.problems:
        raise SystemExit(1)


COMMANDS = [index]
