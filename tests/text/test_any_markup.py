"""Properties that hold for every format."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.article import MAX_TEXT_BYTES, Article
from indexer.errors import TooLarge
from indexer.text.parse import parse

FORMATS = ["text", "wikitext", "markdown", "html"]
PIECES = [
    *("{{", "}}", "{{{", "{{!}}", "{{convert|", "{{dts|1|", "{{merge|", "{{cite x|", "{{#if:", "{{Infobox|a="),
    *("{{ill|", '<div class="ambox">', "</div>", "merge into ", '<a href="/wiki/B">'),
    *("[[", "]]", "[[File:", "[[Category:", "[", "]", "](", ")", "|", "{|", "|}", "=", "==", "\n", "\r", " ", "''"),
    *("<ref>", "</ref>", "<nowiki>", "</nowiki>", "<!--", "-->", "<main>", "</main>", "<h1>", "</h1>", "<tr>", "<pre>"),
    *("<a href=", "<Tab ", ">", "http://a", "&#0;", "&#x110000;", "&", "#", "---", "```", "*", "word", "9", "²", ":"),
    *("\0", "\1", "\2", "\3", "\4", "\5", "\ud800", "\ufeff"),
]
SOUP = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).map("".join)


@pytest.mark.parametrize("format", FORMATS)
@settings(derandomize=True, deadline=None, max_examples=300)
@given(SOUP)
def test_any_text_gives_a_well_formed_document(format, text):
    document = parse(Article("a/b", text, format=format))
    assert document.sections
    assert all(document.links) and len(set(document.links)) == len(document.links)
    for section in document.sections:
        assert "\n" not in section.heading
        assert not section.text or all(line and line == line.strip() for line in section.text.split("\n"))
    if format == "wikitext":
        names = (*document.links, *document.categories, *(tag.title for tag in document.merge_tags))
        references = (reference for section in document.sections for reference in section.references)
        assert not set("".join((document.text, *names, *references))) & set("\0\1\2\3\4\5\6\7")


@pytest.mark.parametrize("format", FORMATS)
@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("abcé港", min_size=1), max_size=20))
def test_words_without_markup_come_through_unchanged(format, words):
    assert parse(Article("a", " ".join(words), format=format)).text.split() == words


@pytest.mark.parametrize(
    ("format", "unit"),
    [
        *(("wikitext", unit) for unit in ("{{a|", "[[a|", "<ref>", "<nowiki ", "[http://a ", "{|\n")),
        *(("markdown", unit) for unit in ("[a](", "<Tab {", "> ")),
        *(("html", unit) for unit in ("<b></i>", "<span></div>")),
    ],
)
def test_the_largest_article_of_broken_markup_keeps_its_opening(format, unit):
    # A quadratic parser would take hours over this.
    text = "Opening\n\n" + unit * (MAX_TEXT_BYTES // len(unit) - 9)
    assert parse(Article("a", text, format=format)).text.startswith("Opening")


def test_a_page_that_hangs_its_parser_is_given_up(monkeypatch):
    monkeypatch.setattr("indexer.text.parse.MAX_PARSE_SECONDS", 0.1)
    monkeypatch.setattr("indexer.text.wikitext.page._TYPED_HATNOTE", re.compile("(a+)+b"))
    with pytest.raises(TooLarge, match="takes more than"):
        parse(Article("a", "a" * 100, format="wikitext"))
