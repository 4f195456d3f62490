"""Terms: the hashed words, sentences, links and names of an article, each with where and how often it occurs."""

import math
from enum import IntEnum
from typing import Any

import numpy as np
from xxhash import xxh32_intdigest

from indexer.arrays import Floats, Ints, Records, lengths_of
from indexer.compiled import inlined, kernel
from indexer.text.words import SENTENCE_END

TERM = np.dtype(
    [
        ("hash", "<u4"),
        ("sections", "<u4"),  # a bit for each section that holds it
        ("position", "u1"),  # of its first occurrence among the content words, as an index into POSITIONS
        ("count", "u1"),  # for a sentence, its length in words
        ("flags", "u1"),  # its Kind and the IN_ bits
        ("rarity", "u1"),  # inverse document frequency out of 255; set by the index that holds the term
    ]
)
SECTION_BITS = 32
KIND_MASK, IN_TITLE, IN_HEADING, IN_BODY = 15, 16, 32, 64


class Kind(IntEnum):
    WORD = 0
    CAPITALISED = 1
    NUMBER = 2
    PHRASE = 3  # two neighbouring words of the opening
    SENTENCE = 4
    WHOLE_TEXT = 5
    LINK = 6
    NAME = 7  # the title or an alias
    PARENT = 8  # the name that the title starts with, as "Laptop" in "Laptop/Lenovo"
    CATEGORY = 9
    REFERENCE = 10
    NAMESPACE = 11
    TITLE_LETTERS = 12  # four letters in a row, which tie "Jruby" to "Ruby"
    TITLE_PATTERN = 13  # the title with a blank for each number or qualifier


_SEEDS = [int(Kind.LINK if kind in (Kind.NAME, Kind.PARENT) else kind) for kind in Kind]
_OPENING_WORDS = 16
_SHORTEST_SENTENCE = 4
_EXACT_POSITIONS = 128
_STEPS_PER_DOUBLING = 12

_codes = np.arange(256)
POSITIONS = np.where(
    _codes < _EXACT_POSITIONS, _codes, _EXACT_POSITIONS * 2 ** ((_codes - _EXACT_POSITIONS) / _STEPS_PER_DOUBLING)
)
COUNT_WEIGHTS = (1 + np.log(np.maximum(_codes, 1))).astype(np.float32)
# The opening words name the subject, so they count up to four times.
POSITION_WEIGHTS = ((1 + 3 * np.exp(-POSITIONS / 10)) / np.sqrt(1 + POSITIONS / 200)).astype(np.float32)


def kinds(terms: Records) -> Ints:
    found: Ints = terms["flags"] & KIND_MASK
    return found


def prominence(terms: Records) -> Floats:
    """A word's weight in its article, before rarity."""
    weights: Floats = COUNT_WEIGHTS.take(terms["count"]) * POSITION_WEIGHTS.take(terms["position"])
    return weights


def rarity(holders: Ints, articles: int) -> Floats:
    """Inverse document frequency from 0 to 1, as if 20 unrelated articles were there too, which steadies tiny wikis."""
    size = articles + 20
    return (1 - np.log(np.minimum(np.maximum(holders, 1), size - 1)) / math.log(size)).astype(np.float32)


def label_hash(kind: Kind, folded: str) -> int:
    """The hash of a term that is not made of the text's words. A name has the same one as what points to it."""
    return xxh32_intdigest(folded.encode(errors="replace"), _SEEDS[kind])


@inlined
def _add(
    terms: Records, size: int, slots: Ints, mask: int, digest: int, section: int, position: int, count: int, flags: int
) -> int:
    """Count an occurrence into its term, which is a new one at `size` if need be, and return the term's place."""
    slot = digest & mask
    while slots[slot] >= 0 and terms[slots[slot]]["hash"] != digest:
        slot = (slot + 1) & mask
    if slots[slot] < 0:
        slots[slot] = size
        if position >= _EXACT_POSITIONS:
            position = min(255, _EXACT_POSITIONS + int(_STEPS_PER_DOUBLING * math.log2(position / _EXACT_POSITIONS)))
        terms[size]["hash"] = digest
        terms[size]["position"] = position
        terms[size]["flags"] = flags
    place: int = slots[slot]
    term = terms[place]
    term["sections"] |= section
    term["flags"] |= flags & ~KIND_MASK
    term["count"] = min(255, term["count"] + count)
    return place


@inlined
def _mix(digest: int, value: int) -> int:
    return (digest * 1000003 + value) * 2654435761 % 4294967291


@kernel
def _count(
    tokens: Ints,
    token_offsets: Ints,
    parts: Ints,
    part_offsets: Ints,
    labels: Ints,
    label_offsets: Ints,
    traits: Ints,
    slots: Ints,
    terms: Records,
    words: Ints,
    offsets: Ints,
) -> None:
    # Numba compiles `_add` anew for each literal that it is given, so zeros come from an array.
    size = offsets[0]
    for article in range(len(offsets) - 1):
        first, last = part_offsets[article], part_offsets[article + 1]
        most = token_offsets[last] - token_offsets[first] + label_offsets[article + 1] - label_offsets[article]
        mask = offsets[0] + 127
        while mask < 3 * most:
            mask = 2 * mask + 1
        for slot in range(mask + 1):
            slots[slot] = -1
        position = whole = length = sentence = previous = offsets[0]
        for part in range(first, last):
            flags, section = parts[part, 0], parts[part, 1]
            for at in range(token_offsets[part], token_offsets[part + 1]):
                word = tokens[at]
                if word == SENTENCE_END:
                    if length >= _SHORTEST_SENTENCE and flags == IN_BODY:
                        place = _add(terms, size, slots, mask, sentence, section, position, length, Kind.SENTENCE.value)
                        size += place == size
                    length = sentence = previous = 0
                    continue
                length += 1
                sentence = _mix(sentence, traits[word, 1])
                if flags & (IN_HEADING | IN_BODY):
                    whole = _mix(whole, traits[word, 1])
                stem: Any = np.int64(traits[word, 0])
                if stem:
                    if _add(terms, size, slots, mask, stem, section, position, 1, flags | traits[word, 2]) == size:
                        words[size] = word
                        size += 1
                    if previous and position < _OPENING_WORDS:
                        phrase = _mix(previous, stem)
                        size += _add(terms, size, slots, mask, phrase, 0, position, 1, Kind.PHRASE.value) == size
                    position += 1
                previous = stem
        if whole:
            size += _add(terms, size, slots, mask, _mix(whole, 1), 0, 0, 1, Kind.WHOLE_TEXT.value) == size
        for label in range(label_offsets[article], label_offsets[article + 1]):
            order = label - label_offsets[article]
            size += _add(terms, size, slots, mask, labels[label, 0], 0, order, 1, labels[label, 1]) == size
        offsets[article + 1] = size


def count_terms(
    tokens: Ints, token_offsets: Ints, parts: Ints, part_offsets: Ints, labels: Ints, label_offsets: Ints, traits: Ints
) -> tuple[Records, Ints, Ints]:
    """Each article's terms in order of first occurrence, their offsets, and the word that each was first spelt as.

    A part (title, heading or body text) is a row of its IN_ bit and its section's bit; a label, of hash and kind.
    """
    articles = len(part_offsets) - 1
    longest = lengths_of(token_offsets[part_offsets] + label_offsets).max(initial=0)
    terms = np.zeros(len(tokens) + len(labels) + articles * (_OPENING_WORDS + 1), dtype=TERM)
    words = np.full(len(terms), -1, dtype=np.int32)
    offsets = np.zeros(articles + 1, dtype=np.int64)
    slots = np.empty(6 * longest + 128, dtype=np.int32)
    _count(tokens, token_offsets, parts, part_offsets, labels, label_offsets, traits, slots, terms, words, offsets)
    return terms[: offsets[-1]], offsets, words[: offsets[-1]]
