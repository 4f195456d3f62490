"""Word vectors trained on the user's own articles: skip-gram with hierarchical softmax, as in the first paper."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from indexer.errors import BadInput
from indexer.vectors.corpus import Corpus, Sample
from indexer.work.crew import Progress, silently

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

DIMENSIONS = 128
MAX_DIMENSIONS = 4096
PAPER_PIECE = 10
LONGEST_PIECE = 10_000
"""gensim ignores the rest of a longer sentence."""
MAX_WORDS = 50_000_000
MAX_VOCABULARY = 500_000
ENOUGH_WORDS = 10_000_000
"""A smaller corpus is read again until about this many words have been seen, up to `MAX_EPOCHS` times."""
MAX_EPOCHS = 30
REPORT_EVERY = 50_000

_STAGE = "Training word vectors"


def train_vectors(
    corpus: Corpus,
    *,
    dimensions: int = DIMENSIONS,
    pieces: bool = False,
    epochs: int | None = None,
    seed: int = 0,
    max_words: int = MAX_WORDS,
    progress: Progress = silently,
) -> "KeyedVectors":
    """Vectors for the corpus's words, the same for the same corpus and seed.

    With `pieces`, articles are cut into the paper's 10-word pieces, and no context crosses a cut. A corpus of more
    than `max_words` is sampled. `progress` is told of words, from another thread.
    """
    if not 1 <= dimensions <= MAX_DIMENSIONS:
        raise BadInput(f"The number of dimensions is not between 1 and {MAX_DIMENSIONS:,}.")
    if max_words < 1 or (epochs is not None and epochs < 1):
        raise BadInput("Training needs at least one epoch and one word.")
    from gensim.models import Word2Vec

    sample = Sample(corpus, max_words, seed)
    small = sample.words < 100_000
    model = Word2Vec(
        vector_size=dimensions,
        sg=1,
        hs=1,
        negative=0,
        min_count=1 if small else 2 if sample.words < 5_000_000 else 5,
        # In a small corpus every word is frequent, and thinning the frequent ones would leave nothing.
        sample=0 if small else 1e-3,
        max_vocab_size=10 * MAX_VOCABULARY,
        max_final_vocab=MAX_VOCABULARY,
        seed=seed,
        # Several threads would update the vectors in a different order each time.
        workers=1,
    )
    length = PAPER_PIECE if pieces else LONGEST_PIECE
    counting = _Sentences(sample, length)
    model.build_vocab(counting)
    counting.raise_failure()
    if len(model.wv) < 2:
        raise BadInput("The articles have too few different words to train word vectors on.")

    epochs = epochs or max(1, min(MAX_EPOCHS, round(ENOUGH_WORDS / counting.read)))
    total = epochs * counting.read
    training = _Sentences(sample, length, lambda done: progress(_STAGE, done, total))
    model.train(training, total_words=counting.read, epochs=epochs)
    training.raise_failure()
    progress(_STAGE, total, total)
    return model.wv


class _Sentences:
    """The sample in pieces. gensim reads it on a thread, and would wait for ever if an error ended that thread."""

    def __init__(self, sample: Sample, length: int, report: Callable[[int], None] = lambda done: None) -> None:
        self._sample, self._length, self._report = sample, length, report
        self._failure: Exception | None = None
        self.read = 0

    def __iter__(self) -> Iterator[list[str]]:
        if self._failure:
            return
        due = self.read
        try:
            for words in self._sample:
                if self.read >= due:
                    self._report(self.read)
                    due = self.read + REPORT_EVERY
                for start in range(0, len(words), self._length):
                    yield list(words[start : start + self._length])
                self.read += len(words)
        except Exception as error:
            self._failure = error

    def raise_failure(self) -> None:
        if self._failure:
            raise self._failure
