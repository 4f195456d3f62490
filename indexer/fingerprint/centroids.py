"""Weighted k-means over each article's word vectors (Supaniratisai, Bhumiwat and Pongsiri, 2015)."""

from dataclasses import dataclass

import numpy as np

from indexer.arrays import Floats, Ints
from indexer.compiled import inlined, kernel

CLUSTERS = 8
_ROUNDS = 4


@dataclass(frozen=True, slots=True)
class Clusters:
    centroids: Floats
    """Articles × clusters × dimensions. An article with fewer than eight distinct vectors has empty clusters."""
    weights: Floats
    """The total weight of each cluster's words; 0 for an empty cluster."""
    members: Ints
    """The cluster of each word."""


@inlined
def _distance(vectors: Floats, word: int, centroids: Floats, article: int, cluster: int) -> np.float32:
    total = np.float32(0)
    for d in range(centroids.shape[2]):
        gap = vectors[word, d] - centroids[article, cluster, d]
        total += gap * gap
    return total


@kernel
def _cluster(
    vectors: Floats, weights: Floats, offsets: Ints, gaps: Floats, centroids: Floats, totals: Floats, members: Ints
) -> None:
    dimensions = centroids.shape[2]
    for article in range(len(offsets) - 1):
        first, last = offsets[article], offsets[article + 1]
        # Seeds come from the content: the heaviest word, then whichever is heaviest for its distance from the seeds.
        used, seed = 0, first if last > first else -1
        while used < CLUSTERS and seed >= 0:
            for d in range(dimensions):
                centroids[article, used, d] = vectors[seed, d]
            seed, farthest = -1, 1e-9
            for word in range(first, last):
                gap = _distance(vectors, word, centroids, article, used)
                if used == 0 or gap < gaps[word]:
                    gaps[word], members[word] = gap, used
                if gaps[word] * weights[word] > farthest:
                    seed, farthest = word, gaps[word] * weights[word]
            used += 1
        for turn in range(_ROUNDS):
            for cluster in range(used):
                totals[article, cluster] = 0
            for word in range(first, last):
                cluster = members[word]
                totals[article, cluster] += weights[word]
                share = weights[word] / totals[article, cluster]
                for d in range(dimensions):
                    centroids[article, cluster, d] += share * (vectors[word, d] - centroids[article, cluster, d])
            if turn == _ROUNDS - 1:
                break
            moved = False
            for word in range(first, last):
                before, nearest = members[word], np.float32(1e30)
                for cluster in range(used):
                    gap = _distance(vectors, word, centroids, article, cluster)
                    if gap < nearest:
                        nearest, members[word] = gap, cluster
                moved |= members[word] != before
            if not moved:
                break


def cluster(vectors: Floats, weights: Floats, offsets: Ints, dimensions: int) -> Clusters:
    """Cluster each article's words, which come heaviest first, on their leading `dimensions`."""
    articles = len(offsets) - 1
    centroids = np.zeros((articles, CLUSTERS, min(dimensions, vectors.shape[1])), dtype=np.float32)
    totals = np.zeros((articles, CLUSTERS), dtype=np.float32)
    members = np.zeros(len(vectors), dtype=np.int64)
    _cluster(vectors, weights, offsets, np.empty_like(weights), centroids, totals, members)
    return Clusters(centroids, totals, members)
