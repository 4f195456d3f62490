"""Relatedness from the measures of a pair."""

import numpy as np

from indexer.arrays import Floats, Records
from indexer.matching.edge import unpack


def of_edges(edges: Records) -> Floats:
    measures = unpack(edges)
    blend = measures["mean_cosine"] + measures["similarity_index"] + 2 * np.sqrt(measures["cosine"])
    scores: Floats = np.clip(blend / 3, 0, 1)
    return scores
