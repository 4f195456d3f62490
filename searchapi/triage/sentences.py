"""Splitting clean text into sentences."""

import re
import unicodedata
from collections.abc import Iterator

MAX_SENTENCE_LENGTH = 1000

_END = re.compile(
    r"""\n
    | [。！？｡][。！？｡」』）”’]{0,4}
    | [.!?…؟۔।։።]["'”’»)\]]{0,3}(?=[^\S\n]{1,8}(?P<next>\S))""",
    re.VERBOSE,
)
# An initial, a dotted form such as "e.g" or "U.S", or a short form that a capital or a number usually follows.
_ABBREVIATION = re.compile(
    r"""(?<![^\s(\["“.-])
    (?: [^\W\d] | Mrs? | Ms | Dr | Prof | St | Mt | Ft | Jr | Sr | Gen | Lt | Col | Capt | Rev | Inc | Ltd | Co | Bros
      | [Nn]o | Nr | [Vv]ol | [Ff]ig | pp | vs | cf | ca | approx | lit | bzw
      | Jan | Feb | Mar | Apr | Jun | Jul | Aug | Sept? | Oct | Nov | Dec )\Z""",
    re.VERBOSE,
)
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+")
_LONGEST_ABBREVIATION = len("approx")


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each sentence starts and stops. A line break always ends one, and an endless one is cut at a space."""
    start = 0
    for end in _END.finditer(text):
        if _ends_sentence(text, start, end):
            yield from _trimmed(text, start, end.end())
            start = end.end()
    yield from _trimmed(text, start, len(text))


def split_sentences(text: str) -> list[str]:
    return [text[start:stop] for start, stop in sentence_spans(text)]


def plain_words(text: str) -> list[str]:
    """With no stemmer or word list. It must not change: the sketches in verdicts are kept for ever."""
    return _WORD.findall(text)


def sentence_key(sentence: str) -> str:
    """The form in which two sentences count as the same one."""
    return " ".join(unicodedata.normalize("NFKC", sentence).casefold().split()).rstrip(".。")


def _ends_sentence(text: str, start: int, end: re.Match[str]) -> bool:
    if end["next"] is None:
        return True
    if end["next"].islower():
        return False
    stop = end.start()
    if end[0] != ".":
        return True
    is_list_number = stop - start <= 3 and text[start:stop].strip().isdigit()
    return not (is_list_number or _ABBREVIATION.search(text, max(start, stop - _LONGEST_ABBREVIATION), stop))


def _trimmed(text: str, start: int, stop: int) -> Iterator[tuple[int, int]]:
    while start < stop:
        cut = stop
        if stop - start > MAX_SENTENCE_LENGTH:
            cut = start + MAX_SENTENCE_LENGTH
            space = text.rfind(" ", start + MAX_SENTENCE_LENGTH // 2, cut)
            cut = cut if space < 0 else space
        piece = text[start:cut]
        if length := len(piece.strip()):
            first = cut - len(piece.lstrip())
            yield first, first + length
        start = cut
