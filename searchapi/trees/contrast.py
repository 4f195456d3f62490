"""Relatedness as seen from inside one set of articles."""

import numpy as np

from indexer.arrays import Floats

DIRECT_SHARE = 0.2
"""The part of a pair's own relatedness in the result. It keeps the closest pair of a tight group together."""
NOISE = 1e-4
"""An article whose scores stand out by less than this has no company."""


def contrast(relatedness: Floats) -> Floats:
    """How far each two articles keep the same company, from 0 to 1.

    Broad articles are somewhat related to everything, and clustering on raw scores gathers them first and then
    hangs the narrow ones on, one by one. So only what a pair has above both sides' usual level is kept, and two
    articles are compared by the cosine of those rows.
    """
    scores = relatedness.copy()
    # A diagonal of ones would outweigh the rest of each row, so an article counts as its own nearest neighbour.
    np.fill_diagonal(scores, 0)
    np.fill_diagonal(scores, scores.max(axis=1))
    usual = scores.mean(axis=1, dtype=np.float64).astype(np.float32)
    company = np.maximum(scores - (usual[:, None] + usual) + usual.mean(), 0)
    company /= np.linalg.norm(company, axis=1, keepdims=True) + NOISE
    result: Floats = np.clip((1 - DIRECT_SHARE) * (company @ company.T) + DIRECT_SHARE * relatedness, 0, 1)
    # In a set of copies no pair stands out, and yet all are alike.
    np.maximum(result, np.square(np.square(relatedness)), out=result)
    np.fill_diagonal(result, 1)
    return result
