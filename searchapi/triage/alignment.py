"""Two articles side by side: what `passages.align` returns."""

from dataclasses import dataclass, field
from typing import Literal

Mark = Literal["copied", "reworded", "only", "unchecked"]
"""`only` is on this side alone. `unchecked` is the rest of an article that is too long to compare in full."""
Span = tuple[int, int]
"""Start and stop in a passage's text, in code points."""


@dataclass(slots=True)
class Passage:
    """A sentence, or all that is unchecked in one section."""

    index: int
    section: int
    paragraph: int
    text: str
    mark: Mark = "only"
    partner: int | None = None
    """The index of the other side's passage that says the same. Several passages may share one partner."""
    score: float = 0.0
    boilerplate: bool = False
    adds_detail: bool = False
    """It has a partner, but also words or numbers that would be lost if only the partner were kept."""
    disputed: list[Span] = field(default_factory=list)

    def pieces(self) -> list[tuple[str, bool]]:
        """The text in order, each piece with whether the other side contradicts it."""
        cuts = [0, *(cut for span in self.disputed for cut in span), len(self.text)]
        return [(self.text[cuts[n] : cuts[n + 1]], n % 2 == 1) for n in range(len(cuts) - 1) if cuts[n] < cuts[n + 1]]


@dataclass(slots=True)
class AlignedSection:
    heading: str
    level: int
    references: list[str]
    start: int
    stop: int
    """The section's passages are `Side.passages[start:stop]`."""
    nearest: int | None = None
    """The index of the other side's section on the same topic."""


@dataclass(slots=True)
class Side:
    sections: list[AlignedSection]
    passages: list[Passage]
    shares: dict[str, float] = field(default_factory=dict)
    """The share of the text under each mark, with `boilerplate` counted apart. They add up to 1, or 0 if empty."""


@dataclass(frozen=True, slots=True)
class Claim:
    passage: int
    sentence: str
    span: Span
    value: str


@dataclass(frozen=True, slots=True)
class Disagreement:
    kind: Literal["date", "time", "number", "version"]
    source: Claim
    target: Claim


@dataclass(slots=True)
class Alignment:
    source: Side
    target: Side
    conflicts: list[Disagreement]
    complete: bool
    """False if the articles were too long to compare in full."""
