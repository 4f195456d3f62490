"""Which wikis the merge model learns from, and how much each counts."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np

from indexer.arrays import best_of_rows
from training import made, wikis
from training.pool import Pool
from training.wikis import LabelledWiki

_EDITORS_WEIGHT = 4.0
_SERIES_JACCARD = 0.5


class _Surroundings:
    """Each article's most similar others."""

    def __init__(self, pool: Pool) -> None:
        pairs = pool.candidates
        ends, others = (
            np.concatenate([pairs["owner"], pairs["other"]]),
            np.concatenate([pairs["other"], pairs["owner"]]),
        )
        cosine, jaccard = (np.tile(pool.matrix[pool.inputs.names.index(name)], 2) for name in ("cosine", "jaccard"))
        self._neighbours: dict[str, list[str]] = {}
        for place in best_of_rows(ends, cosine, 4):
            self._neighbours.setdefault(pool.ids[ends[place]], []).append(pool.ids[others[place]])
        alike = np.bincount(ends[jaccard**2 > _SERIES_JACCARD], minlength=len(pool.ids))
        self._in_series = {pool.ids[key] for key in np.flatnonzero(alike >= 3)}

    def neighbours(self, article: str) -> list[str]:
        return self._neighbours.get(article, [])

    def in_series(self, article: str) -> bool:
        return article in self._in_series


def _encyclopedias(twins: LabelledWiki, around: _Surroundings, random: Random) -> Iterator[LabelledWiki]:
    sizes = [40_000, 12_000, 4000, 4000, 1000, 1000, *[200] * 12, *[40] * 60, *[8] * 150, *[2, 3] * 100]
    for number, size in enumerate(sizes):
        wiki = made.part_of(twins, around.neighbours, size, min(0.03, 600 / size) if size > 100 else 0.05, random)
        made.as_real_duplicates(wiki, random)
        if number % 2:
            made.link_mentions(wiki, random)
        made.plant_copies(wiki, min(0.02, 300 / size), around.in_series, random)
        wiki.blurred = number % 3 == 2
        yield made.untitled(wiki) if number % 7 == 3 else wiki
    long = [article for article in twins.articles if len(article.text) > 20_000]
    for number in range(4):
        wiki = LabelledWiki("long pages", random.sample(long, 150), [], blurred=number > 1)
        if number % 2:
            made.link_mentions(wiki, random)
        made.plant_copies(wiki, 0.2, around.in_series, random)
        yield wiki
    # In a small encyclopedia, a long page's only neighbour stands out however loosely the two are related.
    broad = sorted({each.title: each for each in twins.articles if len(each.text) > 6000}.items())
    for size in (30, 120) * 10:
        start = random.randrange(len(broad) - size)
        wiki = LabelledWiki("broad pages", [each for _, each in broad[start : start + size]], [], twins.unjudged)
        made.link_mentions(wiki, random)
        made.plant_copies(wiki, 0.03, around.in_series, random)
        yield wiki


def _manuals(whole: LabelledWiki, around: _Surroundings, random: Random) -> Iterator[LabelledWiki]:
    for number, size in enumerate([1500, 1500, 300, 300, *[60] * 10, *[10] * 20]):
        wiki = made.part_of(whole, around.neighbours, size, 0.04, random)
        wiki.weight, wiki.blurred = 1.0, number % 3 == 2
        if number % 2:
            made.without_links(wiki)
        made.plant_copies(wiki, 0.03, around.in_series, random)
        yield wiki


def pools(data: Path) -> Iterator[Pool]:
    """`planted` is only ever measured."""
    random = Random(0)
    twins = wikis.read(data / "twins", 1.0)
    yield (pool := Pool.of(made.untitled(twins)))
    yield from map(Pool.of, _encyclopedias(twins, _Surroundings(pool), random))
    for name in ("archwiki", "mdn"):
        wiki = wikis.read(data / name, _EDITORS_WEIGHT)
        yield (pool := Pool.of(wiki))
        yield from map(Pool.of, _manuals(wiki, _Surroundings(pool), random))
    yield Pool.of(wikis.read(data / "planted", 0.0))
