"""Text to words, and words to the hashes of their stems."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise

import numpy as np
import Stemmer
from numpy.typing import NDArray
from xxhash import xxh32_intdigest

from indexer.arrays import Ints, offsets_of
from indexer.compiled import inlined, kernel, prefetch

SENTENCE_END = -1
LONGEST_WORD = 48
_HASH_FACTOR = 0x2545F4914F6CDD1D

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


@inlined
def _first_slot(digest: int, slots: Ints) -> int:
    return (digest ^ (digest >> 29)) & (len(slots) - 1)


@kernel
def _split(text: Ints, bounds: Ints, classes: Ints, words: Ints, offsets: Ints) -> None:
    """Write the hash, start and end of each word to `words`. An end of 0 marks the end of a sentence.

    Scripts without spaces give overlapping pairs of characters. Every text ends in a line break.
    """
    count = offsets[0]
    for part in range(len(bounds) - 1):
        at, end = bounds[part], bounds[part + 1]
        while at < end:
            kind, digest = classes[text[at]], text[at] * _HASH_FACTOR
            start = stop = at
            at += 1
            if kind == _LETTER:
                while classes[text[at]] == _LETTER:
                    digest = (digest ^ text[at]) * _HASH_FACTOR
                    at += 1
                stop = min(at, start + LONGEST_WORD)
                at += text[at] == 32
            elif kind >= _UNSPACED and classes[text[at]] == kind:
                stop, digest = at + 1, (digest ^ text[at]) * _HASH_FACTOR
            elif kind >= _UNSPACED and (start == 0 or classes[text[start - 1]] != kind):
                stop = at
            elif kind == _BREAK or (kind == _STOP and classes[text[at]] == _SPACE):
                stop = 0
            else:
                continue
            words[count, 0], words[count, 1], words[count, 2] = digest, start, stop
            count += 1
        offsets[part + 1] = count


@kernel
def _number(text: Ints, words: Ints, slots: Ints, known: int, tokens: Ints, spellings: Ints) -> int:
    """Write the number of each word to `tokens`, and words not met before to `spellings`, whose length is returned."""
    written = 0
    for at in range(len(tokens)):
        coming = _first_slot(words[min(at + 12, len(tokens) - 1), 0], slots)
        prefetch(slots, coming, coming + 1)
        if words[at, 2] == 0:
            tokens[at] = SENTENCE_END
            continue
        slot = _first_slot(words[at, 0], slots)
        while slots[slot, 0] != words[at, 0] and slots[slot, 1] >= 0:
            slot = (slot + 1) & (len(slots) - 1)
        if slots[slot, 1] < 0:
            slots[slot, 0], slots[slot, 1] = words[at, 0], known
            known += 1
            for i in range(words[at, 1], words[at, 2]):
                spellings[written] = text[i]
                written += 1
            spellings[written] = 32
            written += 1
        tokens[at] = slots[slot, 1]
    return written


def hashed(text: str) -> int:
    """Never 0."""
    return xxh32_intdigest(text.encode(errors="replace")) or 1


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", text)).translate(_UNDECOMPOSED))


def stemmer(language: str) -> Callable[[list[str]], list[str]]:
    """Words to their stems, or to themselves in a language that has no stemmer. Not thread-safe."""
    try:
        stem: Callable[[list[str]], list[str]] = Stemmer.Stemmer(language, 0).stemWords
    except KeyError:
        return list
    return stem


class Vocabulary:
    """Numbers each spelling on first sight, so that Python handles a word once however often it occurs.

    Not thread-safe. It only grows, so its owner replaces it from time to time.
    """

    def __init__(self, language: str, function_words: frozenset[str]) -> None:
        self._function_words = function_words
        self._stem = stemmer(language)
        self._slots = np.full((1, 2), -1, dtype=np.int64)
        """A hash table of each spelling's hash and number."""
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
        words, offsets = np.empty((len(text), 3), dtype=np.int64), np.zeros(len(bounds), dtype=np.int64)
        _split(text, bounds, _character_classes(), words, offsets)
        tokens, spellings = np.empty(offsets[-1], dtype=np.int32), np.empty(3 * len(text), dtype=np.uint32)
        self._make_room(len(tokens))
        written = _number(text, words, self._slots, len(self.spellings), tokens, spellings)
        if written:
            self._learn(spellings[: written - 1].tobytes().decode("utf-32-le"))
        return tokens, offsets

    def words(self, texts: Sequence[str]) -> list[list[str]]:
        """Each text's words in lower case, function words included."""
        tokens, offsets = self.split(texts)
        return [
            [self.spellings[token].lower() for token in tokens[start:stop].tolist() if token != SENTENCE_END]
            for start, stop in pairwise(offsets.tolist())
        ]

    def _make_room(self, words: int) -> None:
        """Keep a third of the slots free, even if all the words are new."""
        needed = (len(self.spellings) + words) * 3 // 2
        if needed < len(self._slots):
            return
        waiting = self._slots[self._slots[:, 1] >= 0]
        self._slots = slots = np.full((1 << needed.bit_length(), 2), -1, dtype=np.int64)
        places = _first_slot.py_func(waiting[:, 0], slots)  # type: ignore[attr-defined]
        while len(waiting):
            free = slots[places, 1] < 0
            slots[places[free]] = waiting[free]
            left = slots[places, 1] != waiting[:, 1]
            waiting, places = waiting[left], (places[left] + 1) & (len(slots) - 1)

    def _learn(self, joined: str) -> None:
        spellings, lower = joined.split(" "), joined.lower().split(" ")
        # Accents go before stemming, so that a word typed without them has the same stem.
        bare = [word if word.isascii() else without_accents(word.casefold()) for word in lower]
        stems = np.fromiter(map(xxh32_intdigest, map(str.encode, self._stem(bare))), dtype=np.uint32)
        # "US" and "WHO" are names.
        listed = (at for at, word in enumerate(lower) if word in self._function_words)
        stems[[at for at in listed if not (spellings[at].isupper() and len(spellings[at]) > 1)]] = 0
        shapes = [2 if word[0].isdigit() else word[0].isupper() for word in spellings]
        first = len(self.spellings)
        self.spellings += spellings
        if len(self.spellings) > len(self._traits):
            self._traits = np.resize(self._traits, (2 * len(self.spellings), 3))
        plain = np.fromiter(map(xxh32_intdigest, map(str.encode, bare)), dtype=np.uint32)
        self.traits[first:] = np.column_stack([stems, plain, shapes])
