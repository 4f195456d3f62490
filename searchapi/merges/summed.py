"""Wang and Iwaihara's ranking: the cosine of summed word vectors plus the Jaccard similarity."""

from dataclasses import dataclass

import numpy as np

from indexer.index import Index, View
from indexer.stores import articles, neighbours
from indexer.stores.articles import Entry
from searchapi.limits import check_limit

SEARCHED = 20
_WORDS_FOR_A_TITLE = 8


@dataclass(slots=True)
class Summed:
    id: str
    title: str
    url: str
    score: float
    """The sum of the next two. It is no probability."""
    cosine: float
    jaccard: float


def title_search(view: View, key: int, limit: int = SEARCHED) -> list[int]:
    """The other articles that a search for this one's title finds; without a title, for its first words."""
    from searchapi.search import ranked

    query = "".join(entry.title for entry in articles.entries(view.catalog, [key]).values()).strip()
    query = query or " ".join(
        word for card in view.cards([key]).values() for word in card.opening.split()[:_WORDS_FOR_A_TITLE]
    )
    found = ranked(view, query, limit + 1, None, None) if query else []
    return [each.entry.key for each in found if each.entry.key != key][:limit]


def by_sum_and_jaccard(index: Index, entry: Entry, limit: int = 10) -> list[Summed]:
    """Ranks the paper's candidates, which a search for the title finds, and the article's neighbours."""
    from indexer.vectors.texts import Texts
    from searchapi.evaluation.baselines import jaccard, summed

    check_limit(limit)
    if not (view := index.view()):
        return []
    near = neighbours.around(view.catalog, view.generation.number, entry.key)["other"].tolist()
    keys = {entry.key, *near, *title_search(view, entry.key, max(limit, SEARCHED))}
    texts = Texts.load(view.catalog, list(keys), view.generation.recipe)
    entries = articles.entries(view.catalog, texts.keys.tolist())
    if not entries.pop(entry.key, None):
        return []
    own, counts = int(np.searchsorted(texts.keys, entry.key)), texts.counts()
    sums, present = summed(counts, texts.words, view.generation.fingerprinter.vectors), counts.sign()
    sizes = present.sum(axis=1)
    overlaps = jaccard(present @ present[[own]].toarray()[0], sizes, sizes[own])
    found = [
        Summed(other.id, other.title, other.url, *(round(value, 4) for value in (cosine + overlap, cosine, overlap)))
        for key, cosine, overlap in zip(
            texts.keys.tolist(), (sums @ sums[own]).tolist(), overlaps.tolist(), strict=True
        )
        if (other := entries.get(key))
    ]
    return sorted(found, key=lambda each: -each.score)[:limit]
