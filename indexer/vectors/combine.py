"""Several sets of word vectors made into one, by the three methods of Wang and Iwaihara's paper.

- `linear` averages the sets dimension by dimension; a narrower set is padded with zeros.
- `autoencoder` squeezes a word's vectors, side by side, through one hidden layer.
- `transfer` gives each set a matrix, so that a word's vector is `sum(E_i[word] @ T_i)`, and fits the matrices to the
  corpus: each word should lie near the mean of the words around it.

As printed, the transfer loss is least when every matrix is zero. Holding the vectors to unit length does not help, as
they then all point one way. So the new vectors must have a mean of zero and the identity as their covariance, over the
corpus's running words. With the sets side by side as X and the matrices stacked as T, and squared Euclidean distance:

    minimise  trace(T' (A + ridge I) T)  subject to  T' C T = I

where C is the covariance of X and A the mean outer product of a word's row less its context's mean row. The columns of
T are the eigenvectors of `C t = m (A + ridge I) t` with the largest m, best first, so no gradient descent is needed.
The ridge keeps out directions in which the corpus hardly varies, which would be blown up to meet the constraint.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal, get_args

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import eigh
from scipy.sparse import csr_array

from indexer.arrays import Floats, unit
from indexer.errors import BadInput
from indexer.vectors.autoencoder import encode
from indexer.vectors.corpus import Corpus, Sample
from indexer.vectors.keyed import keyed_vectors
from indexer.vectors.table import PieceVectors, WordVectors
from indexer.vectors.train import DIMENSIONS, MAX_DIMENSIONS, MAX_WORDS

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

Method = Literal["transfer", "linear", "autoencoder"]

WINDOW = 5
RIDGE = 0.1
"""As a share of the mean variance of a dimension."""
FITTED_WORDS = 2_000_000
CORPUS_VOCABULARY = 200_000
OTHER_VOCABULARY = 30_000
"""Each set's commonest words are kept too, since queries and later articles use words that the corpus lacks."""
BLOCK = 8192


def combine_vectors(
    sources: Sequence["KeyedVectors | WordVectors"],
    corpus: Corpus,
    method: Method = "transfer",
    *,
    dimensions: int = DIMENSIONS,
    seed: int = 0,
) -> "KeyedVectors":
    """One vector for each word that any source knows, among the corpus's words and the sources' commonest.

    The result has at most `dimensions` dimensions; with `linear`, as many as the widest source.
    """
    if method not in get_args(Method):
        raise BadInput(f"The method must be transfer, linear or autoencoder, not {method!r}.")
    if not sources:
        raise BadInput("There are no word vectors to combine.")
    if not 1 <= dimensions <= MAX_DIMENSIONS:
        raise BadInput(f"The number of dimensions is not between 1 and {MAX_DIMENSIONS:,}.")
    sets = [source if isinstance(source, WordVectors) else WordVectors(source) for source in sources]
    words, blocks = _look_up(sets, Sample(corpus, MAX_WORDS, seed))
    known = [block.any(axis=1, keepdims=True) for block in blocks]
    if method == "linear":
        total = np.zeros((len(words), max(block.shape[1] for block in blocks)), dtype=np.float32)
        for block in blocks:
            total[:, : block.shape[1]] += block
        return keyed_vectors(words, total / np.sum(known, axis=0, dtype=np.float32))

    # Once a set is centred, the zeros of a word that it lacks stand for its average word.
    for block, has in zip(blocks, known, strict=True):
        block -= has * block.mean(axis=0, where=has)
    rows = np.hstack(blocks)
    if method == "autoencoder":
        cells = np.repeat(np.hstack(known), [block.shape[1] for block in blocks], axis=1)
        return keyed_vectors(words, encode(rows, cells, min(dimensions, rows.shape[1]), seed))
    row_of = {word: row for row, word in enumerate(words)}
    sample = Sample(corpus, FITTED_WORDS, seed)
    texts = [np.array([row_of[word] for word in text if word in row_of], dtype=np.intp) for text in sample]
    mean, matrices = fit_transfer(rows, texts, dimensions)
    return keyed_vectors(words, rows @ matrices - mean @ matrices)


def fit_transfer(rows: Floats, texts: Sequence[NDArray[np.intp]], dimensions: int) -> tuple[Floats, Floats]:
    """The mean row over the texts' words, and the stacked transfer matrices. A text is a list of row numbers."""
    texts = [text for text in texts if len(text) > 1]
    nothing = BadInput("The articles have too few words that the vectors know to fit transfer matrices.")
    if not texts:
        raise nothing
    running = np.concatenate(texts)
    shares = np.bincount(running, minlength=len(rows)) / len(running)
    used = np.flatnonzero(shares)
    mean = shares[used].astype(np.float32) @ rows[used]
    spread = (rows[used] - mean) * np.sqrt(shares[used, None], dtype=np.float32)
    covariance = (spread.T @ spread).astype(np.float64)
    variance = np.trace(covariance) / len(covariance)
    if variance < 1e-10:
        raise nothing
    loss = RIDGE * variance * np.eye(len(covariance))
    for differences in _from_context(running, np.array([len(text) for text in texts]), len(rows)):
        gaps = differences @ rows
        loss += gaps.T @ gaps / len(running)
    gains, directions = eigh(covariance, loss)
    best = np.flatnonzero(gains > 1e-4 * gains[-1])[::-1][:dimensions]
    return mean, (directions[:, best] / np.sqrt(gains[best])).astype(np.float32)


def _from_context(running: NDArray[np.intp], lengths: NDArray[np.intp], vocabulary: int) -> Iterator[csr_array]:
    """Blocks of sparse rows, one for each running word: that word less the mean of its neighbours in its text."""
    text = np.repeat(np.arange(len(lengths)), lengths)
    for start in range(0, len(running), BLOCK):
        places = np.arange(start, min(start + BLOCK, len(running)))[:, None]
        window = places + np.arange(-WINDOW, WINDOW + 1)
        inside = window.clip(0, len(running) - 1)
        near = (window == inside) & (window != places) & (text[inside] == text[places])
        weights = (window == places) - near / near.sum(axis=1, keepdims=True)
        starts = np.arange(0, window.size + 1, window.shape[1])
        cells = weights.astype(np.float32).ravel(), running[inside].ravel(), starts
        yield csr_array(cells, shape=(len(places), vocabulary))


def _look_up(sets: Sequence[WordVectors], sample: Sample) -> tuple[list[str], list[Floats]]:
    """The words that any set knows, and for each set their unit vectors, or zeros where it lacks one."""
    counts = Counter(word for text in sample for word in text)
    own = [word for word, _ in counts.most_common(CORPUS_VOCABULARY)]
    others = [
        word.lower()
        for vectors in sets
        if not isinstance(vectors, PieceVectors)
        for word in vectors.keyed.index_to_key[:OTHER_VOCABULARY]
        if word.isalnum()
    ]
    words = list(dict.fromkeys(own + others))
    blocks = []
    for place, vectors in enumerate(sets, 1):
        block = vectors.spelling(words) @ vectors.table.astype(np.float32, copy=False)
        if not block[: len(own)].any():
            raise BadInput(f"Set {place} of the word vectors knows none of the articles' words.")
        blocks.append(unit(block))
    kept = np.flatnonzero(np.any([block.any(axis=1) for block in blocks], axis=0))
    return [words[row] for row in kept], [block[kept] for block in blocks]
