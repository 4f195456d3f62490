"""The measures of relatedness for every pair of a set at once, as products of matrices."""

import numpy as np
from scipy.sparse import csc_array

from indexer.arrays import Bools, Floats, Ints, Records, offsets_of, owners
from indexer.fingerprint.batch import CENTROID_SCALE, MEAN_SCALE, Fingerprints
from indexer.fingerprint.centroids import CLUSTERS
from indexer.fingerprint.terms import IN_TITLE, Kind, kinds, prominence
from indexer.matching.edge import Measures
from indexer.relatedness.model import shortness, ties
from indexer.stores.postings import group

_TINY = np.float32(1e-9)
_DENSE_SHARE = 24
"""A word in more than one of this many articles is faster to multiply as a dense column."""
_BLOCK = 128


class Words:
    """The words of some articles, each once for every article that has it, sorted by word."""

    def __init__(self, fingerprints: Fingerprints) -> None:
        places = np.flatnonzero(kinds(fingerprints.terms) <= Kind.NUMBER)
        self.hashes, self.holders, order = group(fingerprints.terms["hash"][places])
        places = places[order]
        self.terms, self.rows = fingerprints.terms.take(places), owners(fingerprints.offsets)[places]
        self.articles = len(fingerprints)

    def matrix(self, values: Floats, wanted: Bools) -> csc_array:
        """Articles × the `wanted` words."""
        kept = np.flatnonzero(wanted.repeat(self.holders))
        columns = offsets_of(self.holders[wanted]).astype(np.int32)
        return csc_array((values[kept], self.rows[kept], columns), (self.articles, len(columns) - 1))

    def totals(self, values: Floats | Ints) -> Floats:
        return np.bincount(self.rows, values, self.articles).astype(np.float32)

    def products(self, values: Floats) -> Floats:
        """The dot product of every two articles."""
        common = self.holders > 3 + self.articles // _DENSE_SHARE
        dense, sparse = self.matrix(values, common).toarray(), self.matrix(values, ~common & (self.holders > 1))
        products: Floats = dense @ dense.T + (sparse @ sparse.T).toarray()
        np.fill_diagonal(products, self.totals(values * values))
        return products


def matrix_measures(fingerprints: Fingerprints, words: Words, lists: Records) -> Measures:
    """What `model.edge_measures` gives for single pairs. The fingerprints go by key; `lists` are their edges."""
    terms, heads = words.terms, fingerprints.heads
    rarities = terms["rarity"] / np.float32(255)
    means = heads["mean"] / np.float32(MEAN_SCALE)
    sizes = np.log1p(words.totals(terms["count"]))
    common = words.products(np.ones_like(rarities))
    distinct = common.diagonal()
    in_title = terms["flags"] & IN_TITLE > 0
    titled = np.add.reduceat(in_title, offsets_of(words.holders)[:-1]) > 0
    titles, bodies = words.matrix(rarities * in_title, titled), words.matrix(rarities, titled)
    titles.eliminate_zeros()
    in_titles = (titles @ titles.T).toarray()
    title_shared = (titles @ bodies.T).toarray() / (in_titles.diagonal()[:, None] + _TINY)
    return {
        "mean_cosine": means @ means.T,
        "similarity_index": _similarity_index(heads),
        "jaccard": common / (distinct[:, None] + distinct - common + _TINY),
        "cosine": _cosines(words.products(rarities * prominence(terms))),
        "title_cosine": _cosines(in_titles),
        "title_shared": (title_shared + title_shared.T) / 2,
        "company": _company(fingerprints.keys, lists),
        "shortness": shortness(sizes[:, None], sizes),
    }


def _cosines(products: Floats) -> Floats:
    scales = 1 / np.sqrt(products.diagonal() + _TINY)
    cosines: Floats = products * scales * scales[:, None]
    return cosines


def _similarity_index(heads: Records) -> Floats:
    count, weights = len(heads), heads["weights"]
    # An empty cluster repeats the first one, since its zero would beat a negative cosine.
    centroids = np.where(weights[..., None] > 0, heads["centroids"], heads["centroids"][:, :1])
    centroids = centroids / np.float32(CENTROID_SCALE)
    by_cluster = centroids.swapaxes(0, 1).reshape(count * CLUSTERS, -1).T
    toward = np.empty((count, count), dtype=np.float32)
    for start in range(0, count, _BLOCK):
        rows = slice(start, start + _BLOCK)
        products = centroids[rows].reshape(-1, len(by_cluster)) @ by_cluster
        nearest = products.reshape(-1, CLUSTERS, CLUSTERS, count).max(axis=2)
        toward[rows] = np.einsum("ai,aib->ab", weights[rows], nearest)
    return (toward + toward.T) / 2


def _company(keys: Ints, lists: Records) -> Floats:
    holders, others, closeness = ties(lists)
    met, columns = np.unique(others, return_inverse=True)
    neighbours = csc_array((closeness, (keys.searchsorted(holders), columns)), (len(keys), len(met)))
    company: Floats = (neighbours @ neighbours.T).toarray()
    return company
