"""Deciding and undoing. Each is one action in the log, checked and written while no other writer runs."""

import getpass
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations
from typing import Literal, get_args

from indexer.article import is_storable
from indexer.errors import BadInput, Conflict, NotFound, TooLarge
from indexer.index import Index, View
from indexer.stores import articles, writes
from indexer.stores.articles import Entry
from indexer.stores.catalog import batches
from indexer.text.parse import parse
from searchapi import lessons
from searchapi.triage import history, log
from searchapi.triage.history import Verdict
from searchapi.triage.ledger import Ledger, reach, unordered
from searchapi.triage.log import Action, Choice, Decided, Sighting
from searchapi.triage.sketch import sketch
from searchapi.triage.standing import KEEPS_APART, Standing

MAX_GROUP = 20
MAX_NOTE_LENGTH = 2000
MAX_REVIEWER_LENGTH = 200


@dataclass(frozen=True, slots=True)
class Signature:
    reviewer: str = ""
    """By default, the user that this process runs as."""
    note: str = ""
    seen: int | None = None
    """The catalog's version when the reviewer read the articles. A verdict on one that changed since is refused."""

    def __post_init__(self) -> None:
        for name, text, most in ("note", self.note, MAX_NOTE_LENGTH), ("name", self.reviewer, MAX_REVIEWER_LENGTH):
            if len(text) > most:
                raise TooLarge(f"The reviewer's {name} is longer than {most:,} characters.")
            if not is_storable(text):
                raise BadInput(f"The reviewer's {name} holds a NUL or half of a surrogate pair, which is not text.")


UNSIGNED = Signature()


@dataclass(slots=True)
class Recorded:
    action: int
    """The number by which it can be undone."""
    results: list[Verdict]
    replaced: list[Verdict]
    """The earlier verdicts that no longer stand."""


def current_view(index: Index) -> View:
    if not (view := index.view()):
        raise NotFound("Nothing is indexed yet; run `mergewise index SOURCE`.")
    return view


def decide(
    index: Index, source: Entry, target: Entry, verdict: Choice, by: Signature = UNSIGNED, replaces: int | None = None
) -> Recorded:
    """A pair that has a verdict, other than `unsure`, takes a new one only if `replaces` numbers the old."""
    return _decide(index, [(source, target)], verdict, by, replaces)


def decide_group(
    index: Index, members: Sequence[Entry], target: Entry | None, verdict: Choice, by: Signature = UNSIGNED
) -> Recorded:
    """One verdict between each member and the target or, without a target, between every two members."""
    others = [member for member in dict.fromkeys(members) if member != target]
    if len(others) + bool(target) > MAX_GROUP:
        raise TooLarge(f"A group has at most {MAX_GROUP} articles.")
    if verdict == "merge" and not target:
        raise BadInput("A merge needs a target: the article that survives.")
    pairs = [(member, target) for member in others] if target else list(combinations(others, 2))
    if not pairs:
        raise BadInput("A verdict needs two different articles.")
    return _decide(index, pairs, verdict, by, None)


def _decide(
    index: Index, pairs: Sequence[tuple[Entry, Entry]], verdict: Choice, by: Signature, replaces: int | None
) -> Recorded:
    if verdict not in get_args(Choice):
        raise BadInput(f"The verdict must be one of {', '.join(get_args(Choice))}.")
    if any(source.key == target.key for source, target in pairs):
        raise BadInput("A verdict needs two different articles.")
    view = current_view(index)
    seen, sketches = _sight(view, list({entry.key for pair in pairs for entry in pair}), by)
    scored = [Decided(source.key, target.key, _score(view, source.key, target.key)) for source, target in pairs]
    replaced: list[tuple[Action, Decided]] = []

    def check(standing: Standing, action: Action) -> Action:
        refusals = []
        for pair in scored:
            source, target, score = pair
            earlier = standing.ledger.on(source, target, score or 0)
            is_open = not earlier or earlier.verdict == "unsure" or standing.has_lapsed(earlier, source, target)
            if earlier and not is_open and earlier.number != replaces:
                refusals.append(Conflict(f"This is already decided: {_cite(earlier, source, target)}."))
                # A verdict on a group passes over the pairs in it that were decided in the same sense.
                is_apart = verdict in KEEPS_APART and earlier.verdict in KEEPS_APART
                if not (is_apart or (verdict == "merge" and target in standing.ledger.into.get(source, ()))):
                    raise refusals[-1]
                continue
            action.pairs.append(pair)
            if earlier:
                replaced.append((earlier, next((old for old in earlier.pairs if {*old[:2]} == {*pair[:2]}), pair)))
        if not action.pairs:
            raise refusals[0]
        return replace(action, seen=seen)

    standing, action = _record(index, _signed(verdict, by), sketches, check)
    lessons.remember(view, [pair[:2] for pair in action.pairs])
    return Recorded(action.number, history.verdicts_of(standing, [action]), history.describe(standing, replaced))


def mark_distinct(index: Index, keys: Sequence[int], by: Signature = UNSIGNED) -> Recorded:
    """One verdict on every two members of a series, but for likely copies and pairs with a verdict of their own."""
    seen, sketches = _sight(current_view(index), keys, by)

    def check(standing: Standing, action: Action) -> Action:
        if earlier := marking(standing, keys):
            raise Conflict(f"This is already decided: {_cite(earlier)}.")
        return replace(action, seen=seen)

    standing, action = _record(index, _signed("distinct", by), sketches, check)
    return Recorded(action.number, history.verdicts_of(standing, [action]), [])


def marking(standing: Standing, keys: Sequence[int]) -> Action | None:
    """The verdict on a series that holds for all these articles as they are now."""
    for action in reversed(standing.ledger.series.get(keys[0], ())):
        if action.seen.keys() >= set(keys):
            standing.look_up(keys)
            if not standing.has_lapsed(action, *keys):
                return action
    return None


def undo(index: Index, number: int | None = None, by: Signature = UNSIGNED) -> Recorded:
    """Reverse one action: by default, the reviewer's latest. What it replaced stands again."""

    def check(standing: Standing, action: Action) -> Action:
        ledger = standing.ledger
        if number is None:
            own = (each for each in reversed(ledger.actions) if each.reviewer == action.reviewer and not each.undoes)
            if not (latest := next((each for each in own if each.number not in ledger.undone), None)):
                raise NotFound(f"{action.reviewer} has no verdict to undo.")
            return replace(action, undoes=latest.number)
        if not 1 <= number <= len(ledger.actions):
            raise NotFound(f"There is no verdict {number}.")
        if earlier := ledger.undone.get(number):
            raise Conflict(f"{earlier.reviewer} has already undone verdict {number}.")
        if ledger.actions[number - 1].undoes:
            raise BadInput(f"Action {number} is itself an undo; decide the pair again instead.")
        return replace(action, undoes=number)

    standing, action = _record(index, _signed("undo", by), {}, check)
    undone = history.verdicts_of(standing, [standing.ledger.actions[(action.undoes or 0) - 1]])
    return Recorded(action.number, history.verdicts_of(standing, [action]), undone)


@cache
def local_user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "local"


def _signed(verdict: Choice | Literal["undo"], by: Signature) -> Action:
    return Action(0, verdict, by.reviewer.strip() or local_user(), time.time(), by.note.strip())


def _record(
    index: Index, draft: Action, sketches: dict[int, bytes], check: Callable[[Standing, Action], Action]
) -> tuple[Standing, Action]:
    view = current_view(index)
    with view.catalog.writing() as (connection, state):
        standing = Standing(View(view.generation, state))
        action = check(standing, replace(draft, number=len(standing.ledger.actions) + 1))
        _refuse_contradiction(standing, action)
        log.append(connection, action, sketches)
    return Standing(standing.view), action


def _sight(view: View, keys: Sequence[int], by: Signature) -> tuple[dict[int, Sighting], dict[int, bytes]]:
    seen, sketches = {}, {}
    for batch in batches(keys, 200):
        for key, version, article, _ in articles.load(view.catalog, batch):
            if not article:
                raise Conflict("One of the articles was removed after you opened it.")
            title = article.title or article.id
            if by.seen is not None and version > by.seen:
                raise Conflict(f"“{title}” changed after you opened it; read it again before you decide.")
            seen[key] = Sighting(title, article.revision, version, writes.digest(article.text.encode()))
            sketches[key] = sketch(parse(article))
    return seen, sketches


def _score(view: View, a: int, b: int) -> float | None:
    from indexer.work.asking import edge_between

    edge = edge_between(view, a, b)
    return float(f"{edge['score'][0]:.5g}") if len(edge) else None


def _refuse_contradiction(standing: Standing, action: Action) -> None:
    """No action, not even an undo, may leave two articles both joined by merges and called distinct."""
    before = standing.ledger
    after = Ledger([*before.actions, action])
    pairs = before.actions[action.undoes - 1].pairs if action.undoes else action.pairs
    for source, target, _ in pairs:
        if target in after.into.get(source, ()) and source in reach(target, after.into):
            raise Conflict("Earlier verdicts already merge the target into the source, so no page would survive.")
    touched = {unordered(source, target) for source, target, _ in pairs}
    for joined in {frozenset(after.joined(key)) for pair in touched for key in pair}:
        for a in sorted(joined):
            were_joined = before.joined(a)
            in_series = (b for b in joined if b in after.series) if a in after.series else ()
            for b in sorted(joined.intersection([*after.partners.get(a, ()), *in_series])):
                if a >= b or (b in were_joined and (a, b) not in touched) or not (found := after.on(a, b, 0)):
                    continue
                if found is action and action.verdict == "distinct":
                    merges = sorted(
                        {after.pairs[unordered(x, y)].number for x in joined for y in after.into.get(x, ())}
                    )
                    raise Conflict(
                        f"“{action.seen[a].title}” and “{action.seen[b].title}” are joined by the merges in verdicts "
                        f"{', '.join(map(str, merges))}; undo one of those first."
                    )
                is_copy = found.is_series and not after.on(a, b, _score(standing.view, a, b) or 0)
                if found.verdict == "distinct" and not is_copy and not standing.has_lapsed(found, a, b):
                    raise Conflict(f"This would join pages that are to stay apart: {_cite(found, a, b)}.")


def _cite(action: Action, *keys: int) -> str:
    if action.verdict == "merge":
        keys = next(pair[:2] for pair in action.pairs if {*pair[:2]} == {*keys})
    titles = [f"“{action.seen[key].title}”" for key in keys]
    if action.verdict == "merge":
        said = f"chose to merge {' into '.join(titles)}"
    else:
        said = f"marked {' and '.join(titles) or 'this series'} {action.verdict}"
    series = ", with their series," if action.is_series and keys else ""
    note = f": “{action.note}”" if action.note else ""
    day = time.strftime("%Y-%m-%d", time.gmtime(action.at))
    return f"{action.reviewer} {said}{series} on {day} (verdict {action.number}{note})"
