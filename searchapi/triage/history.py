"""The log as people read it, and as CSV or a wikitable."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice
from typing import Any, Literal

import sqlalchemy as sql

from indexer.index import Index
from indexer.stores import articles
from indexer.stores.schema import core
from searchapi.escaping import csv_cell, wikitext_cell, wikitext_link
from searchapi.limits import check_limit
from searchapi.triage.ledger import unordered
from searchapi.triage.log import Action, Choice, Decided
from searchapi.triage.standing import Standing

MAX_ACTIONS = 1000

State = Literal["standing", "undone", "replaced", "lapsed", "done", "gone"]


@dataclass(slots=True)
class Seen:
    id: str
    title: str
    """As it is now, or as the reviewer saw it if the article is gone."""
    url: str
    revision: int | None
    """The source's own number for the revision that the reviewer saw, if it has one."""
    version: int
    exists: bool


@dataclass(slots=True)
class Verdict:
    action: int
    """What to undo. The verdicts on a group share one."""
    verdict: Choice | Literal["undo"]
    reviewer: str
    at: datetime
    note: str
    state: State
    """`lapsed`: a side was largely rewritten. `done`: the source became a redirect. `gone`: a side was removed."""
    source: Seen | None = None
    """For a series, its first member."""
    target: Seen | None = None
    score: float | None = None
    series_size: int | None = None
    undoes: int | None = None


@dataclass(slots=True)
class HistoryPage:
    results: list[Verdict]
    next: int | None
    """The cursor of the next page."""


_NOW = sql.select(*(core.articles.c[name] for name in ("key", "id", "title", "url", "live", "target"))).where(
    core.articles.c.key.in_(articles.EACH)
)


def verdicts_of(standing: Standing, actions: Iterable[Action]) -> list[Verdict]:
    no_pair: list[Decided | None] = [None]
    return describe(standing, [(action, pair) for action in actions for pair in action.pairs or no_pair])


def on_pair(standing: Standing, action: Action, a: int, b: int) -> Verdict:
    """What the action said of these two."""
    pair = next((pair for pair in action.pairs if {a, b} == {pair.source, pair.target}), Decided(a, b, None))
    return describe(standing, [(action, pair)])[0]


def describe(standing: Standing, items: Sequence[tuple[Action, Decided | None]]) -> list[Verdict]:
    keys = [list(pair[:2] if pair else islice(action.seen, 1)) for action, pair in items]
    now = {row.key: row for row in standing.view.catalog.read_each(_NOW, list(set().union(*keys)))}
    standing.look_up(now)
    found = []
    for (action, pair), its_keys in zip(items, keys, strict=True):
        rows = [now[key] for key in its_keys]
        sides = (_seen(action, row) for row in rows)
        found.append(
            Verdict(
                action=action.number,
                verdict=action.verdict,
                reviewer=action.reviewer,
                at=datetime.fromtimestamp(int(action.at), UTC),
                note=action.note,
                state=_state(standing, action, rows),
                source=next(sides, None),
                target=next(sides, None),
                score=pair.score if pair else None,
                series_size=len(action.seen) if action.is_series else None,
                undoes=action.undoes,
            )
        )
    return found


def _seen(action: Action, row: Any) -> Seen:
    seen = action.seen[row.key]
    return Seen(row.id, row.title if row.live else seen.title, row.url, seen.revision, seen.version, row.live)


def _state(standing: Standing, action: Action, rows: Sequence[Any]) -> State:
    if action.number in standing.ledger.undone:
        return "undone"
    if len(rows) < 2:
        return "standing"
    source, target = rows
    if standing.ledger.pairs.get(unordered(source.key, target.key), action).number != action.number:
        return "replaced"
    if action.verdict == "merge" and source.target is not None:
        return "done"
    if not (source.live and target.live):
        return "gone"
    return "lapsed" if standing.has_lapsed(action, source.key, target.key) else "standing"


def history(
    index: Index,
    limit: int | None = 50,
    cursor: int | None = None,
    verdict: str | None = None,
    state: str | None = None,
    reviewer: str | None = None,
) -> HistoryPage:
    """Newest first: the verdicts of up to `limit` actions before the one numbered `cursor`."""
    if limit is not None:
        check_limit(limit, MAX_ACTIONS)
    page = HistoryPage([], None)
    if not (view := index.view()):
        return page
    standing, count = Standing(view), 0
    earlier = reversed(standing.ledger.actions[: None if cursor is None else max(0, cursor - 1)])
    chosen = (each for each in earlier if verdict in (None, each.verdict) and reviewer in (None, each.reviewer))
    for each in _in_batches(standing, chosen):
        if state in (None, each.state):
            if not page.results or each.action != page.results[-1].action:
                if count == limit:
                    page.next = page.results[-1].action
                    break
                count += 1
            page.results.append(each)
    return page


def _in_batches(standing: Standing, actions: Iterator[Action]) -> Iterator[Verdict]:
    while batch := list(islice(actions, 200)):
        yield from verdicts_of(standing, batch)


def _side(name: str, field: str) -> Callable[[Verdict], object]:
    return lambda each: getattr(getattr(each, name), field, None)


COLUMNS: dict[str, Callable[[Verdict], object]] = {
    "action": lambda each: each.action,
    "at": lambda each: f"{each.at:%Y-%m-%d %H:%M:%S}Z",
    "reviewer": lambda each: each.reviewer,
    "verdict": lambda each: each.verdict,
    "source": _side("source", "title"),
    "target": _side("target", "title"),
    "score": lambda each: each.score,
    "state": lambda each: each.state,
    "note": lambda each: each.note,
    "series_size": lambda each: each.series_size,
    "undoes": lambda each: each.undoes,
    **{
        f"{side}_{field}": _side(side, field)
        for field in ("id", "revision", "version")
        for side in ("source", "target")
    },
}


def as_csv(verdicts: Iterable[Verdict]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([COLUMNS, *([csv_cell(value(each)) for value in COLUMNS.values()] for each in verdicts)])
    return text.getvalue()


def as_wikitable(verdicts: Iterable[Verdict]) -> str:
    lines = ['{| class="wikitable sortable"', "! # !! Date !! Reviewer !! Verdict !! Source !! Target !! State !! Note"]
    for each in verdicts:
        pages = [f"| {wikitext_link(side.title or side.id)}" if side else "|" for side in (each.source, each.target)]
        if each.series_size:
            pages[1] = wikitext_cell(f"its series of {each.series_size:,} pages")
        verdict = f"undo #{each.undoes}" if each.undoes else each.verdict
        lines += ["|-", *map(wikitext_cell, (each.action, each.at.date(), each.reviewer, verdict))]
        lines += [*pages, wikitext_cell(each.state), wikitext_cell(each.note)]
    return "\n".join([*lines, "|}\n"])
