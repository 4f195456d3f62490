"""Giving, undoing and listing verdicts, and planning a merge."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from searchapi.cli.common import format_option, open_wiki, print_json, print_rows
from searchapi.escaping import terminal_text

if TYPE_CHECKING:
    from searchapi.triage.history import Verdict
    from searchapi.triage.plan import Place
    from searchapi.triage.verdicts import Recorded

_VERDICTS = ["merge", "distinct", "related", "unsure"]
_STATES = ["standing", "undone", "replaced", "lapsed", "done", "gone"]


def signature_options(command: Callable[..., None]) -> Callable[..., None]:
    note = click.option("--note", default="", help="Why, for the history.")
    return note(click.option("--reviewer", default="", help="By default, your user name.")(command))


def _print_verdicts(verdicts: list["Verdict"], output: str, whole: object) -> None:
    from searchapi.triage.history import COLUMNS

    table = ("action", "at", "reviewer", "verdict", "source", "target", "state", "note")
    columns = COLUMNS
    if output == "table":
        columns = COLUMNS | {
            "verdict": lambda each: f"undo {each.undoes}" if each.undoes else each.verdict,
            "target": lambda each: f"series of {each.series_size:,}" if each.series_size else COLUMNS["target"](each),
        }
    print_rows(output, verdicts, columns, table=table, empty="No verdicts.", whole=whole)


def print_recorded(recorded: "Recorded", output: str) -> None:
    _print_verdicts(recorded.results + recorded.replaced, output, recorded)


@click.command()
@click.argument("verdict", type=click.Choice(_VERDICTS))
@click.argument("sources", nargs=-1, required=True, metavar="SOURCE...")
@click.argument("target")
@click.option("--replaces", type=int, metavar="ACTION", help="The number of the pair's verdict to overrule.")
@signature_options
@format_option
def decide(verdict: Any, sources: tuple[str, ...], target: str, replaces: int | None, output: str, **by: Any) -> None:
    """Give a verdict between each SOURCE and TARGET, named by id or title. In a merge, TARGET survives."""
    from indexer.stores import articles
    from searchapi.triage import verdicts

    if replaces is not None and len(sources) > 1:
        raise click.UsageError("--replaces is for one pair.")
    index, signature = open_wiki().index, verdicts.Signature(**by)
    *members, other = (articles.find(index.catalog, name) for name in (*sources, target))
    if len(members) > 1:
        print_recorded(verdicts.decide_group(index, members, other, verdict, signature), output)
    else:
        print_recorded(verdicts.decide(index, members[0], other, verdict, signature, replaces), output)


@click.command()
@click.argument("action", type=int, required=False)
@signature_options
@format_option
def undo(action: int | None, output: str, **by: Any) -> None:
    """Reverse the verdict numbered ACTION in the history, or else your latest."""
    from searchapi.triage import verdicts

    print_recorded(verdicts.undo(open_wiki().index, action, verdicts.Signature(**by)), output)


@click.command()
@click.option("--limit", type=click.IntRange(1), help="How many actions; by default, all.")
@click.option("--verdict", type=click.Choice([*_VERDICTS, "undo"]))
@click.option("--state", type=click.Choice(_STATES))
@click.option("--reviewer")
@click.option("--format", "output", type=click.Choice(["table", "json", "csv", "wikitable"]), default="table")
def history(limit: int | None, output: str, **chosen: Any) -> None:
    """List the verdicts, newest first. `--verdict unsure --state standing` is the unsure list."""
    from searchapi.triage.history import as_wikitable, history

    page = history(open_wiki().index, limit, **chosen)
    if output == "wikitable":
        click.echo(as_wikitable(page.results), nl=False)
    else:
        _print_verdicts(page.results, output, page)


def _place(place: "Place") -> str:
    return f"{'new section ' if place.section is None else ''}{place.heading or 'lead'}"


@click.command()
@click.argument("source")
@click.argument("target")
@click.option("--profile", type=click.Choice(["classic", "enwiki", "plain"]), help="By default, what suits the source.")
@click.option("--format", "output", type=click.Choice(["text", "json"]), default="text", help="How to print.")
def plan(source: str, target: str, profile: Any, output: str) -> None:
    """Show what merging SOURCE into TARGET takes, with the paperwork."""
    from indexer.stores import articles
    from searchapi.triage import review

    index = open_wiki().index
    found = review.plan(index, articles.find(index.catalog, source), articles.find(index.catalog, target), profile)
    if output == "json":
        print_json(found)
        return
    content, old, new = found.content, found.pair.source, found.pair.target
    parts = {
        "Facts to settle": [
            f"{each.source.value} or {each.target.value}: {each.source.sentence}" for each in content.conflicts
        ],
        "Passages to carry over": [f"[{_place(each.place)}] {each.markup}" for each in content.additions],
        "Details to work in": [f"[{_place(each.place)}] {each.markup}" for each in content.details],
        "References to carry over": [f"[{_place(each.place)}] {each.text}" for each in content.references],
        "Pages that link to the source": [each.title or each.id for each in found.linking]
        + [f"and up to {found.more_linking:,} more"] * bool(found.more_linking),
    }
    lines = [f"Merge {old.title or old.id} into {new.title or new.id}."]
    if not content.complete:
        lines.append("The pages were too long to compare in full.")
    for heading, items in parts.items():
        lines += ["", f"{heading}:", *(f"  - {item}" for item in items)] if items else []
    for number, step in enumerate(found.paperwork, 1):
        lines += ["", f"{number}. {step.instruction}", *step.text.split("\n")]
    click.echo("\n".join(map(terminal_text, lines)))


COMMANDS = [decide, undo, history, plan]
