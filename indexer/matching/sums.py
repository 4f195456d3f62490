"""What is added up over the terms that two articles share.

Every sum is a product of factors, each of which depends on one byte of the term on one side. The factors become
look-up tables, so that the loop in `overlap` does all the sums at once and needs no change for a new one.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import Floats
from indexer.fingerprint.terms import (
    COUNT_WEIGHTS,
    IN_BODY,
    IN_HEADING,
    IN_TITLE,
    KIND_MASK,
    POSITION_WEIGHTS,
    POSITIONS,
    Kind,
)

Factor = NDArray[Any] | float

_BYTES = np.arange(256)
_RARITY = _BYTES / 255
_FIRST, _OPENING, _LEAD = (np.exp(-POSITIONS / reach) for reach in (1.5, 6, 30))
_WORD = _BYTES & KIND_MASK <= Kind.NUMBER
_TITLE, _HEADING, _BODY = (_WORD & (_BYTES & flag > 0) for flag in (IN_TITLE, IN_HEADING, IN_BODY))


def _is(kind: Kind) -> NDArray[np.bool_]:
    return np.isin(_BYTES & KIND_MASK, kind)


@dataclass(frozen=True)
class _Sum:
    flags: Factor
    rarity: Factor
    position: Factor = 1
    count: Factor = 1
    their_flags: Factor = 1
    their_position: Factor = 1
    their_count: Factor = 1


def _words(flags: Factor = _WORD, **factors: Factor) -> _Sum:
    return _Sum(flags, _RARITY**2, **factors)


def _both(kind: Kind, rarity: Factor = _RARITY**2, **factors: Factor) -> _Sum:
    return _Sum(_is(kind), rarity, their_flags=_is(kind), **factors)


_SUMS = {
    "rarity": _words(),
    "words": _Sum(_WORD, 1),
    "weight": _words(position=POSITION_WEIGHTS**2, count=COUNT_WEIGHTS**2),
    "plain_weight": _words(count=COUNT_WEIGHTS**2),
    "heaviest": _Sum(_WORD, _RARITY**4, POSITION_WEIGHTS**4, COUNT_WEIGHTS**4),
    "rarest": _Sum(_WORD, _RARITY**6),
    "first": _words(position=_FIRST),
    "opening": _words(position=_OPENING),
    "lead": _words(position=_LEAD),
    "title": _words(_TITLE),
    "capitalised": _words(_is(Kind.CAPITALISED)),
    "numbers": _words(_is(Kind.NUMBER)),
    "opening_numbers": _Sum(_is(Kind.NUMBER), _RARITY, _LEAD**2),
    "product": _words(
        position=POSITION_WEIGHTS, count=COUNT_WEIGHTS, their_position=POSITION_WEIGHTS, their_count=COUNT_WEIGHTS
    ),
    "plain_product": _words(count=COUNT_WEIGHTS, their_count=COUNT_WEIGHTS),
    "first_in_first": _words(position=_FIRST, their_position=_FIRST),
    "first_in_opening": _words(position=_FIRST, their_position=_OPENING),
    "opening_in_opening": _words(position=_OPENING, their_position=_OPENING),
    "lead_in_lead": _words(position=_LEAD, their_position=_LEAD),
    "title_in_title": _words(_TITLE, their_flags=_TITLE),
    "title_in_headings": _words(_TITLE, their_flags=_HEADING),
    "title_in_lead": _words(_TITLE, their_flags=_BODY, their_position=_LEAD),
    "title_repeated": _words(_TITLE, their_count=COUNT_WEIGHTS),
    "first_repeated": _words(position=_FIRST, their_count=COUNT_WEIGHTS),
    "themes_repeated": _words(count=(COUNT_WEIGHTS - 1) ** 2, their_count=COUNT_WEIGHTS),
    "phrases": _both(Kind.PHRASE, position=_OPENING),
    "sentences": _both(Kind.SENTENCE, 1, count=_BYTES),
    "rare_sentences": _both(Kind.SENTENCE, _RARITY**4, count=_BYTES),
    "whole_text": _both(Kind.WHOLE_TEXT, 1),
    "links": _both(Kind.LINK),
    "links_to": _Sum(_is(Kind.LINK) | _is(Kind.PARENT), 1, their_flags=_is(Kind.NAME)),
    "links_rarely_to": _Sum(_is(Kind.LINK) | _is(Kind.PARENT), _RARITY, their_flags=_is(Kind.NAME)),
    "child_of": _Sum(_is(Kind.PARENT), 1, their_flags=_is(Kind.NAME)),
    "parent": _both(Kind.PARENT, 1),
    "headings_in_headings": _words(_HEADING, their_flags=_HEADING),
    "references": _both(Kind.REFERENCE),
    "names": _both(Kind.NAME, 1),
    "title_pattern": _both(Kind.TITLE_PATTERN, 1),
    "title_letters": _both(Kind.TITLE_LETTERS),
    "tokens": _Sum(_WORD, 1, count=_BYTES),
}

TERM_SUMS = tuple(_SUMS)
"""An article's sums with itself are its totals."""
BEST_MATCHES = ("section", "section_cosine", "in_section", "of_section", "centroids", "main_centroid", "mean")
"""Not sums: the other side's section that is most like this side; the paper's h(this, other); two cosines."""
COLUMNS = {name: column for column, name in enumerate((*TERM_SUMS, *BEST_MATCHES))}


def _table(factor: str) -> Floats:
    return np.column_stack([np.broadcast_to(getattr(each, factor), 256) for each in _SUMS.values()]).astype(np.float32)


FACTORS = np.stack([_table(factor) for factor in _Sum.__annotations__])
"""Factors, in the order of `_Sum`'s fields × byte values × sums."""
