"""The few readable phrases that say what an article is about, for naming groups of articles."""

import re

from indexer.text.document import Document

PHRASES = 14
MAX_WORDS = 3
MAX_LENGTH = 40
OPENING = 420
"""Characters of prose that phrases are taken from."""
CONTEXT = 1500
"""Characters in which a phrase's repeats are counted."""
SEARCHED = 4000
"""Characters in which the first paragraph is looked for."""
PARAGRAPH = 70

# Hiragana mostly spells Japanese's function words, so it parts phrases as punctuation does.
_BREAK = re.compile(r"""[,;:!?()\[\]{}<>"“”„«»|/=*—–…\n、。，：；（）「」『』।\u3041-\u309f]|\.(?!\w)|['’]s\b""")
_ASIDE = re.compile(r"\([^()]*\)")
_FILLER = frozenset(
    """also article based born called common commonly consists describes example form formerly found generally
    include includes including known large largest located made main major name named number official officially page
    part provides refer refers small term type types typically used using usually various well-known written
    january february march april june july august september october november december""".split()  # noqa: SIM905
)
"""English words that open articles on any subject."""
_GRAMMAR = frozenset(
    """after all although and any are because before both but during each for from her his how however its like many
    most not once one other our see several since some such that the their there these they this those though through
    two under unlike what when where which while why with you your""".split()  # noqa: SIM905
)
"""English function words that are no part of a name even with a capital."""


def key_phrases(title: str, document: Document, function_words: frozenset[str]) -> list[str]:
    """Up to `PHRASES` phrases as the article spells them, best first: the title's, then the opening's.

    A phrase is a run of words between function words and punctuation. Early and repeated ones rank first.
    """
    prose = _prose(title, document)
    opening = prose if len(prose) <= OPENING else prose[:OPENING].rpartition(" ")[0] or prose[:OPENING]
    context = prose.lower()
    scores: dict[str, float] = {}
    for place, phrase in enumerate(_runs(opening, function_words)):
        scores.setdefault(phrase, (1 + context.count(phrase.rpartition(" ")[2].lower())) / (8 + place))
    phrases: dict[str, str] = {}
    for phrase in _runs(title.replace("_", " "), function_words) + sorted(scores, key=scores.__getitem__, reverse=True):
        phrases.setdefault(phrase.lower(), phrase)
    return list(phrases.values())[:PHRASES]


def _prose(title: str, document: Document) -> str:
    """The text from the paragraph that introduces the subject. Notes, captions and infobox rows often come before."""
    text = ""
    for section in document.sections:
        text += section.text[:SEARCHED] + "\n"
        if len(text) >= CONTEXT:
            break
    subject = max(title.partition("(")[0].lower().split(), key=len, default="")[:5]
    start, first = 0, None
    for line in text.split("\n"):
        if len(line) >= PARAGRAPH and (". " in line or line.endswith(".") or "。" in line):
            if subject in line[:PARAGRAPH].lower() and not line.startswith(("For ", "This article", "This page is")):
                first = start
                break
            if first is None:
                first = start
        start += len(line) + 1
    first = first or 0
    # Brackets in an opening hold dates, pronunciations and other languages' names.
    return _ASIDE.sub(",", text[first : first + CONTEXT])


def _runs(text: str, function_words: frozenset[str]) -> list[str]:
    english = "the" in function_words
    phrases = []
    run: list[str] = []
    for word in (_BREAK.sub(" , ", text) + " ,").split():
        lower = word.lower()
        if lower in function_words:
            # Lists of function words hold words that names need: "World War", "United States", "New York".
            content = len(word) > 2 and word != lower and lower not in _GRAMMAR and english
        else:
            content = word[0].isalpha() and not (english and (lower in _FILLER or _is_verbal(word)))
        if content:
            run.append(word)
        elif run:
            phrase = " ".join(run[-MAX_WORDS:])
            if 1 < len(phrase) <= MAX_LENGTH and (len(run) > 1 or phrase.lower() not in function_words):
                phrases.append(phrase)
            run = []
    return phrases


def _is_verbal(word: str) -> bool:
    return word.endswith(("ed", "ly")) and word.islower() and not word.endswith(("eed", "mily", "mbly", "pply", "fly"))
