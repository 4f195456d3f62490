"""Runs the passes over a page of wikitext in order."""

import html
import re
from functools import lru_cache

from indexer.article import Article
from indexer.text.document import Document, Section
from indexer.text.plain import clean_lines
from indexer.text.wikitext import marks
from indexer.text.wikitext.blocks import flatten, split_sections
from indexer.text.wikitext.links import Links, reference_text, stash_outside_links
from indexer.text.wikitext.tags import Stash, stash_extension_tags, strip_html
from indexer.text.wikitext.templates import Templates

_MAGIC_WORD = re.compile(
    r"__(?:(?:NO|FORCE)?TOC|NO[A-Z]{2,20}|INDEX|DISAMBIG|HIDDENCAT|NEWSECTIONLINK|STATICREDIRECT|EXPECTUNUSED[A-Z]+)__"
)
# Before there were templates for them, hatnotes were typed as an indented line in italics.
_TYPED_HATNOTE = re.compile(r"\A\s*+(?::+ ?''[^\n]*+\s*+)+")
_ENTITY = re.compile(r"&#?\w{1,32};")
# What is left of "(pronunciation; born 1900)" without the pronunciation.
_EMPTY_START = re.compile(r"\((?:[ ,;]++)")
_unescape = lru_cache(maxsize=1024)(html.unescape)


def parse_wikitext(article: Article) -> Document:
    document = Document([])
    stash = Stash()
    text = article.text.removeprefix("\ufeff")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = stash_extension_tags(marks.remove(text), stash)
    if "__" in text:
        document.disambiguation = "__DISAMBIG__" in text
        text = _MAGIC_WORD.sub("", text)
    text = _TYPED_HATNOTE.sub("", Templates(article, document, stash).replace(text))
    text = stash_outside_links(strip_html(text), stash)
    text = Links(article, document).replace(text)
    text = text.replace("'''", "").replace("''", "")
    for heading, level, markup in split_sections(text):
        document.sections.append(_section(heading, level, markup, stash))
    return document


def _section(heading: str, level: int, markup: str, stash: Stash) -> Section:
    if not markup and heading.strip().isalnum():
        return Section(heading.strip(), "", level)
    references: list[str] = []
    if marks.REFERENCE in heading:
        markup += "".join(found[0] for found in marks.REFERENCES.finditer(heading))
        heading = marks.REFERENCES.sub("", heading)
    if marks.REFERENCE in markup:
        parts = marks.REFERENCES.split(markup)
        cited = dict.fromkeys(stash.references[int(number)] for number in parts[1::2])
        references = list(dict.fromkeys(filter(None, map(reference_text, cited))))
        markup = "".join(parts[::2])
    asides: list[str] = []
    if marks.ASIDE in markup:
        parts = marks.ASIDES.split(markup)
        markup = "".join(parts[::2])
        asides = [line.lstrip("*#:; " + marks.BOX) for line in marks.BREAK.join(parts[1::2]).split(marks.BREAK)]
    text = "\n".join((flatten(markup, is_lead=not level), *asides))
    return Section(_finish(heading, stash).replace("\n", " "), _finish(text, stash), level, references)


def _finish(text: str, stash: Stash) -> str:
    if not text or text.isalnum():
        return text
    text = text.replace(" ,", ",").replace(",,", ",")
    if "(" in text:
        text = _EMPTY_START.sub("(", text).replace(" ()", "").replace(" )", ")").replace(",)", ")")
    if marks.LITERAL in text:
        text = marks.LITERALS.sub(lambda found: stash.literals[int(found[1])], text)
    text = marks.remove(text.replace(marks.BREAK, "\n"))
    if "&" in text:
        text = _ENTITY.sub(lambda found: _unescape(found[0]), text)
    return clean_lines(text)
