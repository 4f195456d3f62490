"""Commands that change what is indexed."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from searchapi.cli.common import counted, open_wiki, print_json, progress_bars, report_format_option, say
from searchapi.cli.queue import print_pairs
from searchapi.cli.source_options import chosen, source_options

if TYPE_CHECKING:
    from indexer.work.ingest import Report
    from searchapi.wiki import Wiki

_PROBLEMS_SHOWN = 100
_PAIRS_SHOWN = 10
_INTERRUPTED = 130


@contextmanager
def _resumable() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        say("Stopped. The index is as good as it was, and running the command again finishes the job.", err=True)
        raise SystemExit(_INTERRUPTED) from None


def _summary(report: "Report") -> dict[str, int]:
    counts = report.counts
    return {
        "added": counts["added"],
        "changed": counts["changed"],
        "renamed": report.renamed,
        "removed": counts["removed"],
        "unchanged": counts["unchanged"],
        "redirects": counts["alias"],
        "stale": counts["stale"],
        "clashes": counts["clash"],
    }


def print_report(wiki: "Wiki", report: "Report", output: str = "table") -> None:
    """What was done and the best pairs. Problems come last, on standard error, where they are not scrolled away."""
    from indexer.stores import articles
    from indexer.stores.schema import core
    from searchapi.merges import queue

    size = articles.count(wiki.index.catalog, core.articles.c.live)
    best = queue.pairs(wiki.index, _PAIRS_SHOWN)
    if output == "json":
        found = {"problems": report.problems, "problem_count": report.problem_count, "remarks": report.remarks}
        print_json({"articles": size, **_summary(report), **found, "pairs": best.results})
    elif report.counts.total() or not report.problems:
        for remark in report.remarks:
            say(remark)
        done = ", ".join(f"{count:,} {what}" for what, count in _summary(report).items() if count)
        say(f"The index holds {counted(size, 'article')}{f' ({done})' if done else ''}.")
        if best.results:
            click.echo("\nThe best pairs, each source with the target that it would go into:\n")
        print_pairs(wiki.index, best.results)
        if best.next:
            click.echo("\n`mergewise pairs` lists more.")
    for problem in report.problems[:_PROBLEMS_SHOWN]:
        say(str(problem), err=True)
    if report.problem_count > _PROBLEMS_SHOWN:
        say(f"There were {counted(report.problem_count - _PROBLEMS_SHOWN, 'more problem')}.", err=True)


@click.command()
@click.argument("sources", nargs=-1, required=True, metavar="SOURCE...")
@click.option("--name", default="", help="The source's identity, so that it may move or come in several files.")
@click.option("--prefix", help="Put this before each id, to keep two sources' ids apart.")
@click.option("--follow", is_flag=True, help="Of a wiki: keep up with its changes until stopped.")
@source_options
@report_format_option
def index(sources: tuple[str, ...], name: str, prefix: str | None, follow: bool, output: str, **options: Any) -> None:
    """Index dumps, files, folders or a live wiki, and fill the merge queue.

    Indexing a source again does only what has changed, and removes the pages that have left it.
    """
    from indexer import logs
    from indexer.sources.choose import is_url, open_source
    from indexer.work import following, identity

    with _resumable():
        for path in (Path(each).expanduser() for each in sources if each != "-" and not is_url(each)):
            if not path.exists():  # Refused before a data folder is made.
                open_source(str(path))
        wiki = open_wiki(create=True)
        readings = identity.readings(wiki.index, sources, chosen(**options), name, prefix)
        live = following.live(readings) if follow else []
        with progress_bars() as progress:
            report = wiki.read(readings, progress, resume=follow)
    print_report(wiki, report, output)
    if follow and following.are_registered(wiki.index.catalog, live):
        logs.configure(wiki.settings.log_level)
        say(f"Following {', '.join(each.record.name for each in live)}; Ctrl-C stops.", err=True)
        with suppress(KeyboardInterrupt):
            wiki.follow(live)
    elif report.problems:
        raise SystemExit(1)


@click.command()
@click.argument("articles", nargs=-1, metavar="[ARTICLE]...")
@click.option("--source", metavar="NAME", help="Forget this source, with the articles that no other holds.")
def remove(articles: tuple[str, ...], source: str | None) -> None:
    """Remove articles, by id or title, or a whole source.

    An article comes back when a source that still holds it is indexed again.
    """
    if bool(articles) == (source is not None):
        raise click.UsageError("Name either articles or a --source.")
    with progress_bars() as progress:
        removed = open_wiki().remove(articles) if source is None else open_wiki().remove_source(source, progress)
    say(f"Removed {counted(removed, 'article')}.")


COMMANDS = [index, remove]
