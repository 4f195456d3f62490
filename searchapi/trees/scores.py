"""How well every two articles of a set go together in a tree."""

import numpy as np

from indexer.arrays import Floats, Ints, Records
from indexer.fingerprint.batch import Fingerprints
from indexer.index import View
from indexer.relatedness.fields import Fields
from indexer.relatedness.matrix import Words, matrix_measures
from indexer.relatedness.model import shipped

RELATEDNESS_SHARE = 0.1


def tree_scores(view: View, fingerprints: Fingerprints, lists: Records) -> Floats:
    """From 0 to 1. The fingerprints are sorted by key, and `lists` are their stored edges.

    People rate a painter and his painting as related, but file him with other painters. So the field decides the
    large groups, and relatedness, which is near 0 for most pairs and near 1 for a few, the small ones.
    """
    words = Words(fingerprints)
    relatedness = shipped()(matrix_measures(fingerprints, words, lists))
    same_field = (_fields(view).cosines(words) + 1) / 2
    scores: Floats = np.clip(RELATEDNESS_SHARE * relatedness + (1 - RELATEDNESS_SHARE) * same_field, 0, 1)
    return scores


def _fields(view: View) -> Fields:
    """Fitted to the snapshot's base, so that all processes that share it make the same tree."""
    base = view.snapshot.base
    held: list[tuple[Ints, Fields]] = view.generation.part("fields", list)
    if not held or held[0][0] is not base.keys:
        held[:] = [(base.keys, Fields.fit(base.profiles.fingerprints))]
    return held[0][1]
