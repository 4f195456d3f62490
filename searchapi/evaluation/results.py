"""An evaluation, as the terminal, JSON and the report all show it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from searchapi.evaluation.baselines import Method
from searchapi.evaluation.metrics import Bin
from searchapi.merges.pairs import Named

OURS = Method(None, "mergewise")
MISSES_SHOWN = 20

Cell = str | int | float | Named | None


@dataclass(slots=True)
class Table:
    title: str
    note: str
    rows: list[dict[str, Cell]]


@dataclass(slots=True)
class Plot:
    """Both axes run from 0 to 1."""

    title: str
    x: str
    y: str
    points: list[tuple[float, float]]
    sizes: list[int] = field(default_factory=list)
    """How many pairs each point stands for. Without them the points are a curve."""

    @classmethod
    def of_bins(cls, title: str, x: str, y: str, bins: Sequence[Bin]) -> Self:
        return cls(title, x, y, [(each.score, each.right) for each in bins], [each.pairs for each in bins])


@dataclass(slots=True)
class Evaluation:
    summary: str = ""
    warnings: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    figures: dict[str, Table] = field(default_factory=dict)
    plots: dict[str, Plot] = field(default_factory=dict)
    misses: dict[str, Table] = field(default_factory=dict)


def as_text(cell: Cell) -> str:
    if isinstance(cell, Named):
        return cell.title or cell.id
    return "–" if cell is None else f"{cell:.3f}" if isinstance(cell, float) else str(cell)
