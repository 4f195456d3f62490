"""Commands that ask what an article or a file duplicates."""

from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from indexer.errors import MergewiseError
from searchapi.cli.common import counted, format_option, open_wiki, print_json, print_rows, say
from searchapi.escaping import one_line, terminal_text

if TYPE_CHECKING:
    from searchapi.checking.files import Finding

_BASELINE = Path("mergewise-baseline.json")
_QUOTED_LENGTH = 200
_COULD_NOT_CHECK = 2


@click.command()
@click.argument("article")
@click.option("--limit", default=10, show_default=True, help="How many articles to list.")
@click.option("--min-score", type=float, help="The least probability; 0 lists the best candidates however weak.")
@click.option(
    "--ranking",
    type=click.Choice(["model", "sum-jaccard"]),
    default="model",
    help="`sum-jaccard` is the second paper's: summed word vectors plus Jaccard, which is no probability.",
)
@format_option
def duplicates(article: str, limit: int, min_score: float | None, ranking: str, output: str) -> None:
    """List what ARTICLE (an id or a title) should be merged with."""
    from indexer.matching.model import WORTH_READING
    from indexer.stores import articles
    from searchapi.merges.duplicates import duplicates
    from searchapi.merges.summed import by_sum_and_jaccard

    index = open_wiki().index
    entry = articles.find(index.catalog, article)
    if ranking == "sum-jaccard":
        ranked = [each for each in by_sum_and_jaccard(index, entry, limit) if each.score >= (min_score or 0)]
        print_rows(output, ranked, {name: attrgetter(name) for name in ("score", "id", "title", "cosine", "jaccard")})
        return
    found = duplicates(index, entry, limit, WORTH_READING if min_score is None else min_score)
    columns = {name: attrgetter(name) for name in ("score", "id", "title", "role", "kind", "reason", "section", "url")}
    empty = terminal_text(f"None: no article looks like a duplicate of {entry.title or entry.id}.")
    print_rows(output, found, columns, table=("score", "id", "title", "role", "reason"), empty=empty)


def _headline(finding: "Finding") -> str:
    other = finding.other
    title = f' ("{other.title}")' if other.title else ""
    return f"Likely duplicate of {finding.other_file or other.url or other.id}{title}, probability {other.score:.2f}."


def _quoted(text: str) -> str:
    return text if len(text) <= _QUOTED_LENGTH else text[: _QUOTED_LENGTH - 1] + "…"


def _details(finding: "Finding") -> list[str]:
    lines = [finding.other.reason]
    for passage in finding.passages:
        lines.append(f"Line {passage.line} ({passage.mark}): {_quoted(passage.text)}")
        if passage.other_text != passage.text:
            lines.append(f"  there: {_quoted(passage.other_text)}")
    return lines


def _annotation(finding: "Finding") -> str:
    """A workflow command. GitHub's runner undoes these escapes, and the last two only in a property."""
    message = "%0A".join(one_line(line).replace("%", "%25") for line in (_headline(finding), *_details(finding)))
    file = finding.file.translate({ord(sign): f"%{ord(sign):02X}" for sign in "%\r\n:,"})
    return f"::error file={terminal_text(file)},line={finding.line},title=Likely duplicate::{message}"


def _log_line(text: str, *, err: bool = False) -> None:
    """A CI runner obeys `::` at the start of a line, and `##[` or `##vso[` anywhere."""
    say(f"./{text}" if text.lstrip().startswith("::") else text.replace("##", "# #"), err=err)


def _print(findings: list["Finding"], output: str) -> None:
    for finding in findings:
        if output == "github":
            click.echo(_annotation(finding))
        else:
            _log_line(f"{finding.file}:{finding.line}: {_headline(finding)}")
            for line in _details(finding):
                _log_line(f"  | {line}")


@click.command()
@click.argument("files", nargs=-1, metavar="FILE...", type=click.Path(path_type=Path, readable=False))
@click.option("--root", type=click.Path(path_type=Path), metavar="FOLDER", help="The folder that was indexed, here.")
@click.option("--min-score", default=0.5, show_default=True, help="The probability from which a pair fails the check.")
@click.option("--baseline", type=click.Path(path_type=Path), metavar="FILE", help=f"Accepted pairs [{_BASELINE}].")
@click.option("--update-baseline", is_flag=True, help="Accept the pairs that these files have now.")
@click.option("--format", "output", type=click.Choice(["text", "github", "json"]), default="text", help="How to print.")
def check(
    files: tuple[Path, ...],
    root: Path | None,
    min_score: float,
    baseline: Path | None,
    update_baseline: bool,
    output: str,
) -> None:
    """Fail if a file, or a file in a folder, duplicates another page.

    Nothing is stored. The exit status is 1 for a new duplicate, and 2 if a file could not be checked.
    """
    from searchapi.checking import baseline as baselines
    from searchapi.checking.files import check_files

    path = baseline or _BASELINE
    try:
        accepted = baselines.load(path) if path.exists() or (baseline and not update_baseline) else set()
        checked = check_files(open_wiki().index, files, root, min_score, accepted)
        if update_baseline and not checked.problems:
            baselines.save(path, checked.baseline)
            say(f"{path} now accepts {counted(len(checked.baseline), 'pair')}.")
            return
    except MergewiseError as error:
        _log_line(f"Error: {error}", err=True)
        raise SystemExit(_COULD_NOT_CHECK) from None
    if output == "json":
        print_json({name: getattr(checked, name) for name in ("results", "files", "accepted", "skipped", "problems")})
    else:
        _print(checked.results, output)
        notes = [f"{counted(checked.accepted, 'pair')} in the baseline"] * bool(checked.accepted)
        notes += [f"{len(checked.skipped):,} skipped as deleted or no page"] * bool(checked.skipped)
        found = counted(len(checked.results), "new duplicate") if checked.results else "No new duplicates"
        say("; ".join([f"{found} in {counted(checked.files, 'file')}", *notes]) + ".")
    for problem in checked.problems:
        _log_line(problem, err=True)
    if checked.problems or checked.results:
        raise SystemExit(_COULD_NOT_CHECK if checked.problems else 1)


COMMANDS = [duplicates, check]
