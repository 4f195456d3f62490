"""The few lines of an article that show why a search found it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from indexer.article import Article
from indexer.index import View
from indexer.stores import articles
from indexer.stores.cards import OPENING_LENGTH, Card
from indexer.text.parse import parse
from indexer.text.words import stemmer, without_accents

LENGTH = 240
_LEAD_IN = 60
_MOST_WORDS = 32
_SEARCHED = 500_000
"""Characters of an article's source in which the words are looked for."""
_BEFORE, _AFTER = 1500, 300
"""Characters of source around a word that are parsed, so that a huge page costs no more than a small one."""
_TRIES = 3
_FIRST_UNSPACED = "\u0e01"
_LINE_WITHOUT_STOP = re.compile(r"\n(?<![\s.:;!?。]\n)")
_REST_OF_WORD = re.compile(r"[^\W_]+")
_NOT_ASCII = re.compile(r"[^\0-\x7f]")


class Snippet(NamedTuple):
    text: str
    highlights: list[tuple[int, int]]


class _Match(NamedTuple):
    start: int
    end: int
    stem: str


@lru_cache(4096)
def _plain_letter(letter: str) -> str:
    plain = without_accents(letter.lower())
    return plain if len(plain) == 1 else letter


def _plain(text: str) -> str:
    """Lower case without accents, letter for letter, so that places in it are places in the text."""
    return (text if text.isascii() else _NOT_ASCII.sub(lambda found: _plain_letter(found[0]), text)).lower()


def _shared_length(word: str, stem: str) -> int:
    return next(length for length in range(len(stem), -1, -1) if word.startswith(stem[:length]))


class _Words:
    """A query's words in all their forms."""

    def __init__(self, words: Sequence[str], language: str) -> None:
        self._stem = stemmer(language)
        plain = [_plain(word) for word in words]
        stems = self._stem(plain)
        lengths = map(_shared_length, plain, stems)
        self.beginnings = sorted({word[: length or 1] for word, length in zip(words, lengths, strict=True)})
        self._plain_beginnings, self._stems = set(map(_plain, self.beginnings)), set(stems)

    def matches(self, text: str) -> list[_Match]:
        plain, spans = _plain(text), set()
        for beginning in self._plain_beginnings:
            at = -1
            while (at := _word_start(plain, beginning, at + 1)) >= 0:
                # In scripts without spaces a word is a pair of characters, which may overlap the next.
                rest = _REST_OF_WORD.match(plain, end := at + len(beginning))
                spans.add((at, rest.end() if rest and beginning < _FIRST_UNSPACED else end))
        found = sorted(spans)
        stems = self._stem([plain[start:end] for start, end in found])
        return [_Match(*span, stem) for span, stem in zip(found, stems, strict=True) if stem in self._stems]


def snippets(view: View, words_asked: Sequence[str], has_words: Mapping[int, bool]) -> list[Snippet]:
    """For each key, the article's opening or, if the query's words come only later, a passage that has some."""
    keys = list(has_words)
    words = _Words(words_asked[:_MOST_WORDS], view.generation.recipe.language)
    cards = view.cards(keys)
    best = {key: _cut(words, _opening(cards.get(key, Card())), opens=True) for key in keys}
    lacking = [key for key in keys if has_words[key] and not best[key].highlights]
    for key, _, article, _ in articles.load(view.catalog, lacking) if lacking else ():
        for passage in islice(_passages(article, words), _TRIES) if article else ():
            if (found := _cut(words, passage, opens=False)).highlights:
                best[key] = found
                break
    return list(best.values())


def _opening(card: Card) -> str:
    is_cut = len(card.opening) >= OPENING_LENGTH
    return f"{card.opening.rsplit(' ', 1)[0]} …" if is_cut else card.opening


def _passages(article: Article, words: _Words) -> Iterator[str]:
    """The clean text around each place where one of the words may start."""
    source = article.text[:_SEARCHED]
    lower = source.lower()
    places = dict.fromkeys(words.beginnings, 0)
    after = 0
    while places := {start: at for start in places if (at := _word_start(lower, start, after)) >= 0}:
        place = min(places.values())
        after = place + _AFTER
        if article.format == "text":
            yield source[max(0, place - LENGTH) : after]
            continue
        start = 0
        if place > _BEFORE:
            # Markup is most likely to be whole from the start of a paragraph.
            marks = ("<p", "<") if article.format == "html" else ("\n\n", "\n")
            start = next((at for mark in marks if (at := source.rfind(mark, place - _BEFORE, place)) >= 0), place)
        end = source.find("\n", after, after + _BEFORE)
        part = source[start : end if end >= 0 else after + _BEFORE]
        yield parse(replace(article, text=part, links=(), categories=())).text


def _word_start(text: str, start: str, after: int) -> int:
    at = text.find(start, after)
    while at > 0 and start < _FIRST_UNSPACED and text[at - 1].isalnum():
        at = text.find(start, at + 1)
    return at


def _cut(words: _Words, text: str, *, opens: bool) -> Snippet:
    """The stretch with the most of the words. `opens` says that the text starts its article."""
    if not text.isprintable() or "  " in text:
        text = " ".join(_LINE_WITHOUT_STOP.sub(" · ", text.strip()).split())
    text = text.strip()
    matches = words.matches(text)[:100]

    def within(start: int) -> list[_Match]:
        return [match for match in matches if start <= match.start and match.end <= start + LENGTH]

    def starts() -> list[int]:
        return [0] * (opens or not matches) + [_start_before(text, match.start) for match in matches]

    is_all_at_start = opens and (not matches or matches[-1].end <= LENGTH)
    start = 0 if is_all_at_start else max(starts(), key=lambda start: len({match.stem for match in within(start)}))
    shown, end = within(start), start + LENGTH
    if end < len(text) and (space := text.rfind(" ", max(shown[-1].end if shown else 0, end - 30), end)) >= 0:
        end = space
    head = "… " if start or not opens else ""
    tail = " …" if end < len(text) else ""
    highlights: list[tuple[int, int]] = []
    for match in shown:
        first, last = match.start - start + len(head), match.end - start + len(head)
        highlights.append((highlights.pop()[0] if highlights and first <= highlights[-1][1] else first, last))
    return Snippet(head + text[start:end] + tail, highlights)


def _start_before(text: str, place: int) -> int:
    """The start of the sentence if it is near, else of a word shortly before."""
    earliest = max(0, place - _LEAD_IN)
    if (stop := text.rfind(". ", earliest, place)) >= 0:
        return stop + 2
    return earliest and (text.find(" ", earliest, place) + 1 or earliest)
