"""What is in the index."""

from dataclasses import asdict
from datetime import datetime

import click

from searchapi.cli.common import format_option, open_wiki, print_json, print_rows, say


def _time(time: datetime | None) -> str:
    return f"{time.astimezone():%Y-%m-%d %H:%M}" if time else ""


@click.command()
@format_option
def status(output: str) -> None:
    """Show the counts, the backlog, the sources, and articles that were set aside."""
    from searchapi.status import status

    found = status(open_wiki().index)
    facts = {name: len(value) if isinstance(value, list) else value for name, value in asdict(found).items()}
    if output == "json":
        print_json(found)
    elif output == "csv":
        print_rows(output, list(facts), {"name": str, "value": facts.get})
    else:
        for name, value in facts.items():
            shown = f"{value:,}" if isinstance(value, int) else value or "none"
            say(f"{name.replace('_', ' ').capitalize():12}{shown}")
        if found.sources:
            click.echo()
            print_rows(
                output,
                found.sources,
                {
                    "source": lambda source: source.name,
                    "kind": lambda source: source.kind,
                    "articles": lambda source: source.articles,
                    "prefix": lambda source: source.prefix,
                    "read": lambda source: _time(source.read_at),
                    "followed": lambda source: source.problem or _time(source.polled_at),
                },
            )
        for article in found.set_aside:
            say(f"Set aside, id {article.id}: {article.problem}")


COMMANDS = [status]
