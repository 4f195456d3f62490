"""Which verdicts stand: what replaying the log gives. Nothing here reads the catalog."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TypeVar

from indexer.matching.model import LIKELY
from searchapi.triage.log import Action

Keys = tuple[int, int]
End = TypeVar("End", int, str)


def unordered(a: End, b: End) -> tuple[End, End]:
    return (a, b) if a < b else (b, a)


def reach(start: int, *links: Mapping[int, Sequence[int]]) -> set[int]:
    """The keys that the links lead to, in any number of steps, with the start."""
    found, waiting = {start}, [start]
    while waiting:
        key = waiting.pop()
        new = {other for each in links for other in each.get(key, ())} - found
        found |= new
        waiting += new
    return found


class Ledger:
    """Never changed once it is made, so threads may share it."""

    def __init__(self, actions: Sequence[Action] = ()) -> None:
        self.actions = actions
        self.undone = {action.undoes: action for action in actions if action.undoes}
        self.pairs: dict[Keys, Action] = {}
        self.series: dict[int, list[Action]] = defaultdict(list)
        self.into: dict[int, list[int]] = defaultdict(list)
        self.absorbs: dict[int, list[int]] = defaultdict(list)
        self.partners: dict[int, list[int]] = defaultdict(list)
        sources: dict[Keys, int] = {}
        for action in actions:
            if action.number not in self.undone:
                for source, target, _ in action.pairs:
                    pair = unordered(source, target)
                    self.pairs[pair], sources[pair] = action, source
                for key in action.seen if action.is_series else ():
                    self.series[key].append(action)
        for (low, high), action in self.pairs.items():
            self.partners[low].append(high)
            self.partners[high].append(low)
            if action.verdict == "merge":
                source, target = (low, high) if sources[low, high] == low else (high, low)
                self.into[source].append(target)
                self.absorbs[target].append(source)

    def knows(self, key: int) -> bool:
        return key in self.partners or key in self.series

    def on(self, a: int, b: int, score: float) -> Action | None:
        """The latest verdict on the pair itself or, failing that, on a series in which the two are no copies."""
        if own := self.pairs.get(unordered(a, b)):
            return own
        for action in reversed(self.series.get(a, ()) if score < LIKELY else ()):
            if b in action.seen and action.seen[a].text_digest != action.seen[b].text_digest:
                return action
        return None

    def joined(self, key: int) -> set[int]:
        """The articles that merge verdicts tie to this one, with itself."""
        return reach(key, self.into, self.absorbs)

    def end_together(self, a: int, b: int) -> bool:
        """Whether the merges already decided put both articles into one page."""
        return (a in self.into or b in self.into) and not reach(a, self.into).isdisjoint(reach(b, self.into))
