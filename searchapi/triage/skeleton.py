"""The text that the members of a series share, and what each puts in its gaps."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, islice, pairwise

MAX_MEMBERS = 50
MAX_TOKENS = 1500
"""Words, signs and line breaks of each member."""
MAX_CHARACTERS = 20 * MAX_TOKENS
SHARED_BY = 0.75
"""The share of members that have a word of the skeleton, so that one odd member does not erase it."""

_TOKEN = re.compile(r"\d+(?:[.,:]\d+)+|[\u3040-\u9fff]|[^\W\u3040-\u9fff]+|\S|\n")


@dataclass(frozen=True, slots=True)
class Filling:
    values: list[str]
    """What the member has in each gap."""
    extra: list[str]
    """What it has where the skeleton has no gap."""
    missing: list[str]
    """The parts of the skeleton that it lacks."""


@dataclass(frozen=True, slots=True)
class Skeleton:
    parts: list[str]
    """The shared text, with a gap between each part and the next. The first and last may be empty."""
    members: list[Filling]
    """In the order of the texts given."""
    share: float
    """How much of the members' text is skeleton."""
    complete: bool
    """False if members, or the ends of long ones, were left out."""


@dataclass(frozen=True, slots=True)
class _Member:
    text: str
    tokens: list[str]
    spans: list[tuple[int, int]]

    def between(self, start: int, stop: int) -> str:
        return self.text[self.spans[start][0] : self.spans[stop - 1][1]].strip() if start < stop else ""


def find_skeleton(texts: Sequence[str]) -> Skeleton:
    """The skeleton of the first `MAX_MEMBERS` texts."""
    members = [_member(text) for text in texts[:MAX_MEMBERS]]
    if not members:
        return Skeleton([""], [], 0.0, True)
    model = _most_typical(members)
    kept = _shared_places(model, members)
    matches = [_match(model, kept, member) for member in members]
    insertions = [_insertions(member, match) for member, match in zip(members, matches, strict=True)]
    filled = Counter(slot for inserted in insertions for slot in inserted)
    holes = {slot for slot, (a, b) in enumerate(pairwise([-1, *kept, len(model.tokens)])) if model.between(a + 1, b)}
    gaps = sorted(holes | {slot for slot, count in filled.items() if count > (1 - SHARED_BY) * len(members)})
    return Skeleton(
        [_part(model, kept, start, stop) for start, stop in pairwise([0, *gaps, len(kept)])],
        [_filling(model, kept, gaps, *member) for member in zip(matches, insertions, strict=True)],
        sum(map(len, matches)) / max(1, sum(len(member.tokens) for member in members)),
        [member.text for member in members] == list(texts),
    )


def _member(text: str) -> _Member:
    found = list(islice(_TOKEN.finditer(text, 0, MAX_CHARACTERS), MAX_TOKENS + 1))
    stop = found.pop().start() if len(found) > MAX_TOKENS else MAX_CHARACTERS
    return _Member(text[:stop], [token[0] for token in found], [token.span() for token in found])


def _most_typical(members: list[_Member]) -> _Member:
    """The member with the most words that most members have, and the fewest others."""
    holders = Counter(token for member in members for token in set(member.tokens))
    return max(members, key=lambda member: sum(holders[token] - len(members) / 2 for token in set(member.tokens)))


def _common(a: list[str], b: list[str]) -> dict[int, int]:
    """A longest common subsequence, as places in `a` and their places in `b`.

    Each row of the usual table is the bits of one integer. difflib takes cubic time on repetitive text.
    """
    places: dict[str, int] = {}
    for bit, token in enumerate(reversed(a)):
        places[token] = places.get(token, 0) | 1 << bit
    everything = (1 << len(a)) - 1
    rows = [everything]
    for token in reversed(b):
        matched = rows[-1] & places.get(token, 0)
        rows.append(((rows[-1] + matched) | (rows[-1] - matched)) & everything)

    def unmatched(i: int, j: int) -> int:
        return (rows[len(b) - j] & everything >> i).bit_count()

    common, i, j = {}, 0, 0
    while i < len(a) and j < len(b):
        if a[i] == b[j]:
            common[i] = j
            i, j = i + 1, j + 1
        elif unmatched(i, j + 1) == unmatched(i, j):
            j += 1
        else:
            i += 1
    return common


def _shared_places(model: _Member, members: list[_Member]) -> list[int]:
    """The places of the model's tokens that make up the skeleton."""
    votes = Counter(place for member in members for place in _common(model.tokens, member.tokens))
    shared = sorted(place for place, count in votes.items() if count >= SHARED_BY * len(members))
    anchors = {-1, *shared, len(model.tokens)}
    # A lone token between two gaps is likely part of what fills them, unless it is a word that every member has.
    return [
        place
        for place in shared
        if {place - 1, place + 1} & anchors
        or model.tokens[place] == "\n"
        or (model.tokens[place].isalnum() and votes[place] == len(members))
    ]


def _match(model: _Member, kept: list[int], member: _Member) -> dict[int, int]:
    """The place in the member of each token of the skeleton that it has."""
    return _common([model.tokens[place] for place in kept], member.tokens)


def _insertions(member: _Member, match: dict[int, int]) -> dict[int, str]:
    """The member's own text, keyed by the number of skeleton tokens before it."""
    steps = pairwise([(-1, -1), *match.items(), (-1, len(member.tokens))])
    return {slot + 1: text for (slot, start), (_, stop) in steps if (text := member.between(start + 1, stop))}


def _part(model: _Member, kept: list[int], start: int, stop: int) -> str:
    """The skeleton between two gaps, with the spaces that the model has around it."""
    if start == stop:
        return ""
    first, last = kept[start], kept[stop - 1]
    # Where the model leaves a gap empty, the space there goes to the part before it.
    begin = model.spans[first - 1][1] if first and (not start or kept[start - 1] < first - 1) else model.spans[first][0]
    return model.text[begin : model.spans[last + 1][0] if last + 1 < len(model.spans) else None]


def _filling(
    model: _Member, kept: list[int], gaps: list[int], match: dict[int, int], inserted: dict[int, str]
) -> Filling:
    values, extra, missing = dict.fromkeys(gaps, ""), [], []
    for slot, text in inserted.items():
        # The text may stand in for skeleton tokens that the member lacks, and fill a gap among them.
        while slot not in values and slot < len(kept) and slot not in match:
            slot += 1
        if slot in values:
            values[slot] = text
        else:
            extra.append(text)
    for present, slots in groupby(range(len(kept)), match.__contains__):
        if not present:
            start, *_ = run = list(slots)
            cuts = [start, *(slot for slot in run[1:] if slot in values), run[-1] + 1]
            missing.append(" … ".join(_part(model, kept, a, b).strip() for a, b in pairwise(cuts)))
    return Filling(list(values.values()), extra, list(filter(None, missing)))
