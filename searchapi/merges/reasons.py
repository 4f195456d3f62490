"""Why a pair might be merged: one of Wikipedia's four reasons, the measures behind it, and a sentence."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from indexer.arrays import Records
from indexer.matching.edge import SHARED, SIDED
from indexer.matching.model import WORTH_READING

Kind = Literal["duplicate", "overlap", "short text", "context"]

_SHORT_WORDS = 80
"""Content words; about 150 words of prose."""
_LONGER, _MUCH_LONGER = math.log(1.7), math.log(2.5)
_LIKELY_SAME = -3
"""Log odds from the pair alone, which are low until the neighbours show that no series is behind the likeness."""
_SAMENESS, _PARALLEL_TITLES = SIDED.index("sameness"), SHARED.index("parallel_titles")
_SIZE, _CONTAINED, _COPIED, _SECTION, _SECTION_COSINE, _LINKS_TO, _TITLE_SHARED = map(
    SIDED.index, ("size", "contained", "copied", "section", "section_cosine", "links_to", "title_shared")
)
_SIMILARITY, _JACCARD, _COSINE, _MEAN_COSINE, _FIRST_COSINE, _IDENTICAL = map(
    SHARED.index, ("similarity_index", "jaccard", "cosine", "mean_cosine", "first_cosine", "identical")
)


@dataclass(slots=True)
class Measures:
    similarity_index: float
    """How near each side's word clusters are to the other's, from -1 to 1."""
    jaccard: float
    """The share of the two sides' distinct words that both use."""
    cosine: float
    """Of the words, weighted by rarity and by how early they come."""
    mean_cosine: float
    """Of the mean word vectors."""
    opening: float
    """Whether the titles and first words agree."""
    source_contained: float
    """The share of the source's word weight that is in the target."""
    target_contained: float
    source_copied: float
    """The share of the source's sentences that the target has word for word, with boilerplate discounted."""
    target_copied: float


@dataclass
class Explanation:
    score: float
    """The probability that the two should be merged."""
    kind: Kind
    reason: str
    section: str | None
    """The heading in the target under which the source belongs."""
    source_section: str | None
    """The heading of the part of the source that the target covers, if it is only that part."""
    measures: Measures

    def fields(self) -> dict[str, Any]:
        """For making an answer of another shape that explains the same pair."""
        return {name: getattr(self, name) for name in Explanation.__dataclass_fields__}


@dataclass(slots=True)
class PlainEdge:
    """An edge as plain numbers, from source to target."""

    source: int
    target: int
    score: float
    barred: bool
    shared: Sequence[float]
    of_source: Sequence[float]
    of_target: Sequence[float]

    @property
    def section(self) -> int | None:
        """The section of the target that matches the source better than the whole does."""
        return _section(self.of_source, self.of_target, self.shared)

    @property
    def source_section(self) -> int | None:
        return _section(self.of_target, self.of_source, self.shared)


def _section(part: Sequence[float], whole: Sequence[float], shared: Sequence[float]) -> int | None:
    fits = whole[_SIZE] - part[_SIZE] > _LONGER and part[_SECTION_COSINE] > max(0.2, 0.6 * shared[_COSINE])
    return int(part[_SECTION]) if fits and part[_SECTION] and whole[_COPIED] < 0.6 else None


def plain_edges(edges: Records) -> Iterator[PlainEdge]:
    ends = edges[["owner", "other", "score", "barred", "outward"]].tolist()
    for (owner, other, score, barred, outward), shared, sides in zip(
        ends, edges["shared"].tolist(), edges["sided"].tolist(), strict=True
    ):
        yield (
            PlainEdge(owner, other, score, barred, shared, *sides)
            if outward
            else PlainEdge(other, owner, score, barred, shared, *sides[::-1])
        )


def explain(pair: PlainEdge, outline: Callable[[int], Sequence[str]]) -> Explanation:
    """`outline` gives the headings of the article with a key. It is asked only where the pair names a section."""

    def heading(key: int, section: int | None) -> str | None:
        return (outline(key)[section : section + 1] or [""])[0] or None if section else None

    shared, source, target = pair.shared, pair.of_source, pair.of_target
    section, source_section = heading(pair.target, pair.section), heading(pair.source, pair.source_section)
    values = (
        *(shared[_SIMILARITY], shared[_JACCARD], shared[_COSINE], shared[_MEAN_COSINE], shared[_FIRST_COSINE]),
        *(source[_CONTAINED], target[_CONTAINED], source[_COPIED], target[_COPIED]),
    )
    kind, reason = _reason(pair, section, source_section)
    if pair.score < WORTH_READING:
        reason = _doubt(pair)
    measures = Measures(*[round(min(value, 1), 3) for value in values])
    return Explanation(float(f"{pair.score:.5g}"), kind, reason, section, source_section, measures)


def _reason(pair: PlainEdge, section: str | None, source_section: str | None) -> tuple[Kind, str]:
    shared, source, target = pair.shared, pair.of_source, pair.of_target
    place = f"the section “{section}” of the target" if section else "the target"
    is_part = target[_SIZE] - source[_SIZE] > _MUCH_LONGER
    copied, recurring = f"{source[_COPIED]:.0%} of the source", f"{source[_CONTAINED]:.0%} of the source’s key words"
    if shared[_IDENTICAL]:
        return "duplicate", "The two texts are the same."
    if min(source[_COPIED], target[_COPIED]) > 0.5:
        return "duplicate", f"Mostly the same sentences: {copied} is in the target word for word."
    if source[_COPIED] > 0.3:
        return "overlap", f"{copied} repeats {place} word for word."
    is_one_subject = max(source[_SAMENESS], target[_SAMENESS]) > _LIKELY_SAME
    if is_one_subject and (shared[_FIRST_COSINE] > 0.5 or not (is_part or section or source_section)):
        return "duplicate", f"One subject in other words: {recurring} are in the target."
    if source_section:
        return "overlap", f"The section “{source_section}” of the source covers the target’s subject."
    if is_part and source[_SIZE] < math.log(_SHORT_WORDS):
        return "short text", f"A short page whose subject fits in {place}."
    if is_part and (source[_LINKS_TO] or target[_TITLE_SHARED] > 0.9) and source[_CONTAINED] < 0.6:
        return "context", f"The source builds on the target, and would read better in {place}."
    return "overlap", f"Much of the same ground: {recurring} are in {place}."


def _doubt(pair: PlainEdge) -> str:
    if pair.barred:
        return "Not for merging: a disambiguation page, a page without text, or two editions of one site."
    if pair.shared[_PARALLEL_TITLES]:
        return "The titles differ only in a number or qualifier, as in a series."
    if pair.shared[_JACCARD] > 0.4:
        return "Alike in wording, but like two members of a series rather than one subject."
    if pair.shared[_COSINE] > 0.1 or pair.shared[_MEAN_COSINE] > 0.5:
        contained = pair.of_source[_CONTAINED]
        return f"Related, but probably distinct: {contained:.0%} of the source’s key words are in the target."
    return "The two have little in common."
