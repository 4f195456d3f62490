"""Articles as numbered words, to learn vectors from and to count."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from indexer.arrays import Ints, lengths_of, offsets_of, spans
from indexer.fingerprint.page import Page
from indexer.fingerprint.recipe import Recipe
from indexer.stores import articles
from indexer.stores.catalog import Catalog, batches
from indexer.text.words import SENTENCE_END, Vocabulary
from indexer.work.crew import Progress, silently

_BATCH = 200


@dataclass(frozen=True, slots=True)
class Texts:
    """Each article's title and text in lower case, without function words."""

    keys: Ints
    words: list[str]
    tokens: Ints
    """Places in `words`."""
    offsets: Ints

    @classmethod
    def of(cls, pages: Iterable[Sequence[Page]], recipe: Recipe) -> Self:
        """From batches of pages."""
        vocabulary = Vocabulary(recipe.language, recipe.function_words)
        keys: list[int] = []
        parts = [np.zeros(0, dtype=np.int32)]
        lengths: list[Ints] = [np.zeros(0, dtype=np.int64)]
        for batch in pages:
            tokens, offsets = vocabulary.split([f"{page.article.title}\n{page.document.text}" for page in batch])
            kept = tokens != SENTENCE_END
            kept[kept] = vocabulary.traits[tokens[kept], 0] != 0
            keys += [page.key for page in batch]
            parts.append(tokens[kept])
            lengths.append(lengths_of(offsets_of(kept)[offsets]))
        places: dict[str, int] = {}
        lowered = np.array([places.setdefault(each.lower(), len(places)) for each in vocabulary.spellings], np.int32)
        return cls(
            np.array(keys, np.int64), list(places), lowered[np.concatenate(parts)], offsets_of(np.concatenate(lengths))
        )

    @classmethod
    def load(cls, catalog: Catalog, keys: Sequence[int], recipe: Recipe, progress: Progress = silently) -> Self:
        """Those of the articles that still exist, by key."""

        def pages() -> Iterator[list[Page]]:
            for number, batch in enumerate(batches(sorted(keys), _BATCH)):
                progress("Reading the articles", number * _BATCH, len(keys))
                yield [Page.of(each.article, each.key) for each in articles.load(catalog, batch) if each.article]

        return cls.of(pages(), recipe)

    def __iter__(self) -> Iterator[list[str]]:
        words = np.array(self.words, dtype=object)
        return (words[self.tokens[start:end]].tolist() for start, end in pairwise(self.offsets))

    def openings(self, length: int) -> Self:
        lengths = np.minimum(lengths_of(self.offsets), length)
        return type(self)(self.keys, self.words, self.tokens[spans(self.offsets[:-1], lengths)], offsets_of(lengths))

    def frequencies(self) -> dict[str, int]:
        """Commonest first."""
        counts = np.bincount(self.tokens, minlength=len(self.words))
        order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        return {self.words[place]: int(counts[place]) for place in order}

    def counts(self) -> csr_array:
        """Articles × words."""
        cells = np.ones(len(self.tokens), dtype=np.float32), self.tokens.copy(), self.offsets.copy()
        counts = csr_array(cells, shape=(len(self.keys), len(self.words)))
        counts.sum_duplicates()
        return counts
