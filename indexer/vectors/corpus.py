"""The articles that word vectors learn from."""

import random
from collections.abc import Iterable, Iterator, Sequence

from indexer.errors import BadInput

Corpus = Iterable[Sequence[str]]
"""Each article's words. It is read several times, and must give the same articles in the same order."""


class Sample:
    """The whole corpus or, if it has more than `most` words, about that many from articles all through it."""

    def __init__(self, corpus: Corpus, most: int, seed: int) -> None:
        if isinstance(corpus, Iterator):
            raise TypeError("The corpus is read several times, so it cannot be an iterator.")
        if not 0 <= seed < 2**32:
            raise BadInput("The seed is not between 0 and 2^32 - 1.")
        total = sum(len(words) for words in corpus)
        if not total:
            raise BadInput("The articles have no words to learn from.")
        self._corpus, self._seed = corpus, seed
        self._share = min(1.0, most / total)
        self.words = min(total, most)

    def __iter__(self) -> Iterator[Sequence[str]]:
        chance = random.Random(self._seed)
        left = self.words
        for place, words in enumerate(filter(len, self._corpus)):
            if place == 0 or chance.random() < self._share:
                yield words[:left]
                left -= len(words)
                if left <= 0:
                    return
