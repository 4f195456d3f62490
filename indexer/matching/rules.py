"""The few rules that stand above the networks, because they hold in any wiki, however unlike those learned from."""

import math

import numpy as np

from indexer.arrays import Bools, Floats
from indexer.matching.edge import Measures
from indexer.matching.network import either_way, sigmoid

_SHORTEST_COPY = math.log(25)
"""In words. Shorter texts are the same by accident, or as placeholders."""
_REFLOWED_WORDS, _RARE_WORDS = math.log(150), math.log(10)
_STUB_WORDS = math.log(60)
_LONGER = math.log(1.04)


def probability(logits: Floats, measures: Measures) -> Floats:
    """Of a merge, from the merge network's answer for these measures in context."""
    is_identical, is_parallel = measures["identical"] > 0, measures["parallel_titles"]
    is_copy = is_identical & (measures["size"].min(axis=0) > _SHORTEST_COPY)
    is_part = _is_excerpt(measures) | _is_reflowed(measures) | _is_abridged(measures)
    least = np.maximum(is_copy * np.float32(0.9), is_part * np.float32(0.5)) * (1 - np.float32(0.4) * is_parallel)
    # Stubs that read the same are often placeholders, or pages whose lists and tables did not reach us.
    copied = np.maximum(is_identical, measures["copied"].max(axis=0))
    is_placeholder = (copied > 0.9) & (measures["size"].max(axis=0) < _STUB_WORDS)
    # Whoever wrote "Shrek 2" or "Mercury (planet)" in words of their own knew of the other page, and meant a new one.
    # So did whoever made a row of pages from one placeholder.
    is_one_of_many = is_placeholder & (measures["cosine_margin_1"].max(axis=0) < 0.05)
    is_sequel = is_parallel * ((copied < 0.5) | is_one_of_many)
    doubt = (1 - np.float32(0.25) * is_placeholder) * (1 - np.float32(0.55) * is_sequel)
    probabilities: Floats = (least + (1 - least) * sigmoid(either_way(logits))) * doubt
    return probabilities


def _is_excerpt(measures: Measures) -> Bools:
    found: Bools = (measures["copied"].max(axis=0) > 0.9) & (measures["rare_sentences_amount"] > _SHORTEST_COPY)
    return found


def _is_reflowed(measures: Measures) -> Bools:
    """Pasting can join lines into other sentences, but leaves the words."""
    keeps_words = (measures["words_shared"] > 0.97) & (measures["size"] > _REFLOWED_WORDS)
    found: Bools = keeps_words.any(axis=0) & (measures["rarest_amount"] > _RARE_WORDS)
    return found


def _is_abridged(measures: Measures) -> Bools:
    """A short page with a little cut and nothing added. Its siblings in a series have other words instead."""
    sizes = measures["size"]
    is_shorter = (sizes > _SHORTEST_COPY) & (sizes[::-1] - sizes > _LONGER)
    adds_nothing = (measures["words_shared"] > 0.95) & (measures["copied"] > 0.4) & (measures["cosine_margin_1"] > 0)
    is_close = (measures["cosine"] > 0.95) & (measures["rare_sentences_amount"] > _RARE_WORDS)
    found: Bools = (is_shorter & adds_nothing).any(axis=0) & is_close
    return found
