"""The few readable phrases that say what an article is about, for naming groups of articles."""

import re

from indexer.text.document import Document

PHRASES = 14
MAX_WORDS = 3
MAX_LENGTH = 40
OPENING = 300
"""Characters of prose that phrases are taken from."""
CONTEXT = 800
"""Characters in which a phrase's repeats are counted."""
SEARCHED = 6000
"""Characters in which the first paragraph is looked for."""
PARAGRAPH = 60
_SECTIONS_SEARCHED = 3

# Hiragana mostly spells Japanese's function words, so it parts phrases as punctuation does.
_BREAK = re.compile(r"""[,;:!?()\[\]{}<>"“”„«»|=*—–…\n、。，：；（）「」『』।\u3041-\u309f]""")
_ASIDE = re.compile(r"\([^()]*\)")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# The rest is English. In other languages, function words and punctuation alone part the phrases.
_NOTES = ("For ", "This article", "The correct title", "Note:", "Warning:", "See also", "Not to be confused")
_FILLER = _words(
    """allows article away based best born built called common comprises consists contains describes different example
    famous form former found held important include includes including known large larger largest like made main major
    means member modern native notable number official page part popular provides refer refers similar single small
    specific term total type types use uses using various well well-known written
    add following get install note notes make need represents returns run runs see sure working
    one two three four five six seven eight nine ten first second third fourth fifth last"""
)
"""Words that open articles on any subject. They count only with a capital inside a sentence, as part of a name."""
_VAGUE = _words(
    """amount area available box central centuries century early east eastern feet free great group high instructions
    issue issues kilometres km late length long low metres miles name names new north northern old order present range
    series set short size south southern time times way west western width word work works world year years
    day days hour hours month months week weeks
    january february march april june july august september october november december"""
)
"""Words that may start a phrase ("New York") but say nothing alone, and in lower case nothing at its end."""
_HEADS = _words("area group name names order range series set size time")
"""The exceptions, which do end phrases: "ethnic group", "mountain range"."""
_BEFORE_VERBS = _words("also be been can he is it may not often she that they to was we were which who will you")
_NOT_NOUNS = ("ed", "ly", "ous", "ful", "less")
_NOUNS = ("eed", "mily", "mbly", "pply", "fly")


def key_phrases(title: str, introduced: str, function_words: frozenset[str]) -> list[str]:
    """Up to `PHRASES` phrases as the article spells them, best first: the title's, then the `introduction`'s.

    A phrase is a run of words between function words and punctuation. Early and repeated ones rank first.
    """
    # Brackets in an opening hold dates, pronunciations and other languages' names.
    prose = _ASIDE.sub(",", _sentences(introduced[:CONTEXT]))
    opening = prose if len(prose) <= OPENING else prose[:OPENING].rpartition(" ")[0] or prose[:OPENING]
    context = prose.lower()
    found = [(phrase, phrase.lower()) for phrase in _runs(opening, function_words)]
    scores = [(1 + context.count(lower.rpartition(" ")[2])) / place for place, (_, lower) in enumerate(found, 6)]
    phrases = {phrase.lower(): phrase for phrase in _runs(title.replace("_", " ").replace("/", ","), function_words)}
    for place in sorted(range(len(found)), key=scores.__getitem__, reverse=True):
        phrases.setdefault(found[place][1], found[place][0])
    return list(phrases.values())[:PHRASES]


def introduction(title: str, document: Document) -> str:
    """The text from the paragraph that introduces the subject. Notes, captions and infobox rows often come before."""
    texts = [section.text[:SEARCHED] for section in document.sections[:_SECTIONS_SEARCHED] if section.text]
    subject = max(title.partition("(")[0].lower().split(), key=len, default="")[:5]
    for text in texts:
        paragraphs = [line[:PARAGRAPH] for line in text.split("\n") if _is_prose(line)]
        if paragraphs:
            return text[text.find(next((line for line in paragraphs if subject in line.lower()), paragraphs[0])) :]
        # A short lead that reads as a sentence is all the introduction there is.
        if text[-1] in ".。" and not text.startswith(_NOTES):
            return text
    return texts[0] if texts else ""


def _sentences(text: str) -> str:
    """Without the rows of infoboxes and lists, whose words name no subject. A single line is kept whatever it is."""
    lines = text.split("\n")
    return "\n".join(line for line in lines if len(lines) == 1 or len(line) >= PARAGRAPH or line.endswith((".", "。")))


def _is_prose(line: str) -> bool:
    return len(line) >= PARAGRAPH and (line[-1] in ".。" or ". " in line) and not line.startswith(_NOTES)


def _runs(text: str, function_words: frozenset[str]) -> list[str]:
    english = "the" in function_words
    spaced = _BREAK.sub(" , ", text + ",").replace(". ", " , ").replace("’", "'").replace("'s ", " , ")
    phrases = []
    run: list[str] = []
    before = ","
    for word in spaced.split():
        lower = word.lower()
        if lower in function_words or not word[0].isalpha():
            content = False
        elif not english:
            content = True
        elif word != lower:
            content = before != "," or lower not in _FILLER
        else:
            content = not (
                lower in _FILLER or before in _BEFORE_VERBS or (word.endswith(_NOT_NOUNS) and not word.endswith(_NOUNS))
            )
        before = lower
        if content:
            run.append(word)
        elif run:
            # What stands right before "a" or "the" is a verb: "the method creates a ...".
            if english and word in ("a", "an", "the") and run[-1].islower():
                run.pop()
            while english and run and (run[-1] if len(run) > 1 else run[0].lower()) in _VAGUE:
                if len(run) > 1 and run[-1] in _HEADS:
                    break
                run.pop()
            phrase = " ".join(run[-MAX_WORDS:])
            if 1 < len(phrase) <= MAX_LENGTH:
                phrases.append(phrase)
            run = []
    return phrases
