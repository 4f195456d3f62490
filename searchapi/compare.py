"""Any two articles side by side: how related they are, whether to merge them, and why the queue has them or not."""

from dataclasses import dataclass
from typing import Literal, get_args

from indexer.arrays import Records
from indexer.errors import BadInput, NotFound
from indexer.index import Index, View
from indexer.matching.model import WORTH_READING
from indexer.relatedness.model import edge_measures, shipped
from indexer.stores import articles, neighbours
from indexer.stores.articles import Entry
from searchapi.merges.pairs import Named, describe
from searchapi.merges.reasons import Kind, Measures

Recipe = Literal["normalised", "printed"]
_RIVALS = 3


@dataclass(slots=True)
class Rival:
    id: str
    title: str
    score: float
    """The probability that it should be merged with the side whose rival it is."""


@dataclass(slots=True)
class Side:
    id: str
    title: str
    url: str
    rank: int | None
    """The place of the other side among this one's neighbours, likeliest merge first; none if it is not one."""
    rivals: list[Rival]
    """Its likeliest merges apart from the other side."""


@dataclass(slots=True)
class Comparison:
    a: Side
    b: Side
    relatedness: float
    merge_probability: float
    source: Named
    """The article that would go into the other."""
    target: Named
    kind: Kind
    reason: str
    section: str | None
    source_section: str | None
    measures: Measures
    neighbours: bool
    """Whether either side keeps the other as a neighbour. Only such a pair can enter the queue."""
    standing: str
    """Why the scan does or does not put the pair forward."""


def compare(index: Index, a: Entry, b: Entry, recipe: Recipe = "normalised") -> Comparison:
    """With the recipe `printed`, `measures.similarity_index` is the paper's own; nothing else changes."""
    from indexer.work.asking import edge_between

    if recipe not in get_args(Recipe):
        raise BadInput(f"The recipe must be normalised or printed, not {recipe!r}.")
    view = index.view()
    described = describe(view, edge := edge_between(view, a.key, b.key), [a, b]) if view else []
    if not view or not described:
        raise NotFound("One of the two articles is not indexed yet.")
    pair = described[0].pair
    if recipe == "printed":
        pair.measures.similarity_index = _printed(view, a, b)
    lists = neighbours.lists(view.catalog, view.generation.number, [a.key, b.key])
    sides = _side(view, a, b), _side(view, b, a)
    return Comparison(
        *sides,
        relatedness=1.0 if a.key == b.key else round(float(shipped()(edge_measures(edge, lists))[0]), 4),
        merge_probability=0.0 if a.key == b.key else pair.score,
        source=pair.source,
        target=pair.target,
        kind=pair.kind,
        reason=pair.reason,
        section=pair.section,
        source_section=pair.source_section,
        measures=pair.measures,
        neighbours=any(side.rank for side in sides),
        standing=_standing(edge, *sides),
    )


def _printed(view: View, a: Entry, b: Entry) -> float:
    from indexer.relatedness.printed import printed_index
    from indexer.text.parse import parse

    stored = articles.load(view.catalog, [a.key, b.key])
    texts = {each.key: parse(each.article).text for each in stored if each.article}
    return round(printed_index(view.generation.fingerprinter, texts.get(a.key, ""), texts.get(b.key, "")), 3)


def _side(view: View, entry: Entry, other: Entry) -> Side:
    scores = dict(neighbours.around(view.catalog, view.generation.number, entry.key)[["other", "score"]].tolist())
    keys = [key for key in scores if key != other.key][:_RIVALS]
    found = articles.entries(view.catalog, keys)
    rivals = [Rival(found[key].id, found[key].title, float(f"{scores[key]:.5g}")) for key in keys if key in found]
    rank = list(scores).index(other.key) + 1 if other.key in scores else None
    return Side(entry.id, entry.title, entry.url, rank, rivals)


def _standing(edge: Records, a: Side, b: Side) -> str:
    score = float(edge["score"][0])
    if a.id == b.id:
        return "The two are one article."
    if edge["barred"][0]:
        return "Disambiguation pages, pages without text and two editions of a site are never put forward."
    if not (a.rank or b.rank):
        return "Neither is among the other’s nearest neighbours, so the scan does not put the pair forward."
    if score >= WORTH_READING:
        return "The pair is in the queue, unless it has a verdict."
    ahead = [(rival.score, side, rival) for side in (a, b) for rival in side.rivals if rival.score > score]
    below = f"The two are neighbours, but the queue shows pairs from a probability of {WORTH_READING}"
    if not ahead:
        return f"{below}."
    _, side, rival = max(ahead, key=lambda each: each[0])
    return f"{below}, and “{rival.title or rival.id}” is a likelier partner for “{side.title or side.id}”."
