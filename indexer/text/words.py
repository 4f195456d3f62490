"""Text to words, and words to the hashes of their stems."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

import numpy as np
import Stemmer
from numpy.typing import NDArray
from xxhash import xxh32_intdigest

from indexer.arrays import Ints, offsets_of
from indexer.compiled import kernel

SENTENCE_END = -1
LONGEST_WORD = 48

_OTHER, _SPACE, _STOP, _BREAK, _LETTER, _UNSPACED, _HIRAGANA, _KATAKANA = range(8)
_UNSPACED_SCRIPTS = (
    (0x0E01, 0x0EFF),  # Thai, Lao
    (0x0F40, 0x109F),  # Tibetan, Myanmar
    (0x1780, 0x17D3),  # Khmer
    (0x3005, 0x30FF),  # kana
    (0x3400, 0x9FFF),  # Han
    (0xAC00, 0xD7A3),  # Hangul, whose words carry their particles
    (0xF900, 0xFAFF),
    (0x20000, 0x323AF),
)
_LAST_LETTER = 0x323AF
# With the vowel points of Hebrew and Arabic. The breve of "й" is no accent, and stemmers need it.
_ACCENTS = re.compile("(?!(?<=и)\u0306)[\u0300-\u036f\u0591-\u05c7\u064b-\u0652]")
_UNDECOMPOSED = str.maketrans("łøđħı", "lodhi")


@cache
def _character_classes() -> NDArray[np.uint8]:
    classes = np.full(0x110000, _OTHER, dtype=np.uint8)
    characters = np.arange(_LAST_LETTER + 1, dtype="<u4").tobytes().decode("utf-32-le", "replace")
    for letters in re.finditer(r"[^\W_]+", characters):
        classes[letters.start() : letters.end()] = _LETTER
    # Vowel signs and accents are parts of words, though `\w` leaves them out.
    classes[[code for code in range(0x300, 0x1E00) if unicodedata.category(chr(code))[0] == "M"]] = _LETTER
    for first, last in _UNSPACED_SCRIPTS:
        script = classes[first : last + 1]
        script[script == _LETTER] = _UNSPACED
    # A Japanese word mostly ends where the script changes, so a word of one character is found too.
    for first, last, kind in ((0x3041, 0x309F, _HIRAGANA), (0x30A1, 0x30FF, _KATAKANA)):
        script = classes[first : last + 1]
        script[script == _UNSPACED] = kind
    for members, kind in ((" \t\r\"')", _SPACE), (".!?", _STOP), ("\n。।؟", _BREAK)):
        classes[list(map(ord, members))] = kind
    return classes


@kernel
def _split(
    text: Ints,
    bounds: Ints,
    classes: Ints,
    slot_hashes: Ints,
    slot_words: Ints,
    known: int,
    tokens: Ints,
    offsets: Ints,
    spellings: Ints,
) -> int:
    """Write the number of each word to `tokens`, and words not met before to `spellings`, whose length is returned.

    Scripts without spaces give overlapping pairs of characters. Every text ends in a line break.
    """
    mask = len(slot_words) - 1
    count = written = 0
    for part in range(len(bounds) - 1):
        at, end = bounds[part], bounds[part + 1]
        while at < end:
            kind = classes[text[at]]
            start = stop = at
            at += 1
            if kind == _LETTER:
                while classes[text[at]] == _LETTER:
                    at += 1
                stop = min(at, start + LONGEST_WORD)
            elif kind >= _UNSPACED:
                if classes[text[at]] == kind:
                    stop = at + 1
                elif start == 0 or classes[text[start - 1]] != kind:
                    stop = at
            elif kind == _BREAK or (kind == _STOP and classes[text[at]] == _SPACE):
                tokens[count] = SENTENCE_END
                count += 1
            if stop == start:
                continue
            digest = 1469598103934665603
            for i in range(start, stop):
                digest = (digest ^ text[i]) * 1099511628211
            slot = (digest ^ (digest >> 29)) & mask
            while slot_words[slot] >= 0 and slot_hashes[slot] != digest:
                slot = (slot + 1) & mask
            if slot_words[slot] < 0:
                slot_hashes[slot] = digest
                slot_words[slot] = known
                known += 1
                for i in range(start, stop):
                    spellings[written] = text[i]
                    written += 1
                spellings[written] = 32
                written += 1
            tokens[count] = slot_words[slot]
            count += 1
        offsets[part + 1] = count
    return written


def hashed(text: str) -> int:
    """Never 0, which stands for a function word."""
    return xxh32_intdigest(text.encode(errors="replace")) or 1


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", text)).translate(_UNDECOMPOSED))


class Vocabulary:
    """Numbers each spelling on first sight, so that Python handles a word once however often it occurs.

    Not thread-safe. It only grows, so its owner replaces it from time to time.
    """

    def __init__(self, language: str, function_words: frozenset[str]) -> None:
        self._function_words = function_words
        try:
            self._stem = Stemmer.Stemmer(language, 0).stemWords
        except KeyError:
            self._stem = list
        self._slot_hashes = np.zeros(0, dtype=np.int64)
        self._slot_words = np.zeros(0, dtype=np.int32)
        self.spellings: list[str] = []
        self._traits = np.zeros((1024, 3), dtype=np.uint32)

    @property
    def traits(self) -> NDArray[np.uint32]:
        """For each word: the hash of its stem (0 for a function word), that of its lower case, and its shape.

        The shape is 0 for lower case, 1 for capitalised and 2 for a number.
        """
        return self._traits[: len(self.spellings)]

    def split(self, texts: Sequence[str]) -> tuple[Ints, Ints]:
        """The words of all texts as numbers, with `SENTENCE_END` between sentences, and each text's offset."""
        normal = [unicodedata.normalize("NFKC", text).replace("\N{SOFT HYPHEN}", "") for text in texts]
        text = np.frombuffer("\n".join([*normal, ""]).encode("utf-32-le", "replace"), dtype=np.uint32)
        bounds = offsets_of([len(part) + 1 for part in normal])
        self._make_room(len(text))
        tokens = np.empty(len(text), dtype=np.int32)
        offsets = np.zeros(len(bounds), dtype=np.int64)
        spellings = np.empty(3 * len(text), dtype=np.uint32)
        slots = self._slot_hashes, self._slot_words
        written = _split(text, bounds, _character_classes(), *slots, len(self.spellings), tokens, offsets, spellings)
        if written:
            self._learn(spellings[: written - 1].tobytes().decode("utf-32-le"))
        return tokens[: offsets[-1]], offsets

    def words(self, texts: Sequence[str]) -> list[list[str]]:
        """Each text's words in lower case, function words included."""
        tokens, offsets = self.split(texts)
        return [
            [self.spellings[token].lower() for token in part.tolist() if token != SENTENCE_END]
            for part in np.split(tokens, offsets[1:])[:-1]
        ]

    def _make_room(self, characters: int) -> None:
        """Keep a free slot even if every character starts a new word, and half of them free otherwise."""
        needed = max(2 * len(self.spellings), len(self.spellings) + characters + 1)
        if needed <= len(self._slot_words):
            return
        size = 1 << needed.bit_length()
        used = self._slot_words >= 0
        hashes, words = self._slot_hashes[used], self._slot_words[used]
        self._slot_hashes, self._slot_words = np.zeros(size, dtype=np.int64), np.full(size, -1, dtype=np.int32)
        slots = (hashes ^ (hashes >> 29)) & (size - 1)
        while len(words):
            free = self._slot_words[slots] < 0
            self._slot_words[slots[free]] = words[free]
            placed = self._slot_words[slots] == words
            self._slot_hashes[slots[placed]] = hashes[placed]
            hashes, words, slots = hashes[~placed], words[~placed], (slots[~placed] + 1) & (size - 1)

    def _learn(self, joined: str) -> None:
        spellings, lower = joined.split(" "), joined.lower().split(" ")
        # Accents go before stemming, so that a word typed without them has the same stem.
        bare = without_accents(joined.casefold()).split(" ")
        stems = np.fromiter(map(hashed, self._stem(bare)), dtype=np.uint32)
        # "US" and "WHO" are names.
        stems[
            [
                a in self._function_words and not (b.isupper() and len(b) > 1)
                for a, b in zip(lower, spellings, strict=True)
            ]
        ] = 0
        shapes = [2 if word[0].isdigit() else word[0].isupper() for word in spellings]
        first = len(self.spellings)
        self.spellings += spellings
        if len(self.spellings) > len(self._traits):
            self._traits = np.resize(self._traits, (2 * len(self.spellings), 3))
        self.traits[first:] = np.column_stack([stems, np.fromiter(map(hashed, bare), dtype=np.uint32), shapes])
