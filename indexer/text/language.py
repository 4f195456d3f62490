"""A wiki's language: what its source says, or else what its script and function words show."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from indexer.text import function_words
from indexer.text.words import Vocabulary

UNKNOWN = "und"

_CODE = re.compile(r"([a-z]{2,3})([-_.].*)?")
_SAME_AS = {"eng": "en", "nb": "no", "nn": "no", UNKNOWN: ""}
# By the first word of their letters' Unicode names: the scripts that one language has nearly to itself.
_SCRIPTS = {
    **{"CJK": "zh", "HIRAGANA": "ja", "KATAKANA": "ja", "HANGUL": "ko", "THAI": "th", "GREEK": "el", "HEBREW": "he"},
    **{"ARMENIAN": "hy", "GEORGIAN": "ka", "TAMIL": "ta", "BENGALI": "bn", "GUJARATI": "gu", "KHMER": "km"},
}
_ARTICLES_READ = 300
_CHARACTERS_READ = 1500
_LEAST_SHARE = 0.08
"""Of running words that a language's list must hold. In its own prose it holds a fifth to a half."""
_LEAST_DISTINCT = 4
_IDEOGRAPH_WEIGHT = 3
"""One says about as much as this many Latin letters, of which a technical page in Chinese has many."""


def code_of(stated: str) -> str:
    """`pt` for `pt-BR`; empty for what is no language code."""
    found = _CODE.fullmatch(stated.strip().lower())
    return _SAME_AS.get(found[1], found[1]) if found else ""


def of_wiki(stated: Sequence[str], texts: Sequence[str]) -> str:
    """The commonest language of the articles. Those that state none count for the one that their texts suggest."""
    codes = [code_of(each) for each in stated]
    votes = Counter(filter(None, codes))
    if unstated := [text for code, text in zip(codes, texts, strict=True) if not code]:
        votes[guess(unstated)] += len(unstated)
    return max(sorted(votes), key=votes.__getitem__, default="en")


def guess(texts: Sequence[str]) -> str:
    """English unless the texts show otherwise, since lists of names and pages of code have no function words."""
    texts = [text[:_CHARACTERS_READ] for text in texts[:: len(texts) // _ARTICLES_READ + 1]]
    words = Counter(word for each in Vocabulary("", frozenset()).words(texts) for word in each if not word.isdigit())
    letters = Counter(unicodedata.normalize("NFKC", "".join(texts)))
    scripts = Counter[str]()
    for letter, count in letters.items():
        if letter.isalpha():
            scripts[unicodedata.name(letter, "?").split()[0]] += count
    if scripts["HIRAGANA"] + scripts["KATAKANA"] > scripts["CJK"] / 10:
        scripts["HIRAGANA"] += scripts.pop("KATAKANA", 0) + scripts.pop("CJK", 0)
    for script in scripts.keys() & {"CJK", "HIRAGANA", "HANGUL"}:
        scripts[script] *= _IDEOGRAPH_WEIGHT
    script = max(scripts, key=scripts.__getitem__, default="LATIN")
    if script in _SCRIPTS:
        return _SCRIPTS[script]
    if language := _by_function_words(words):
        return language
    plain = sum(count for letter, count in letters.items() if letter.isascii() and letter.isalpha())
    return "en" if plain >= 0.97 * scripts.total() else UNKNOWN


def _by_function_words(words: Counter[str]) -> str:
    # Lone Latin letters are on many lists, and in all code and formulas.
    counted = {word: count for word, count in words.items() if len(word) > 1 or not word.isascii()}
    found = {language: function_words.listed(language) & counted.keys() for language in function_words.languages()}
    claims = Counter(word for held in found.values() for word in held)
    evidence = {
        language: sum(counted[word] / claims[word] ** 0.5 for word in sorted(held))
        for language, held in found.items()
        if len(held) >= _LEAST_DISTINCT and sum(counted[word] for word in held) >= _LEAST_SHARE * words.total()
    }
    return max(evidence, key=evidence.__getitem__, default="")
