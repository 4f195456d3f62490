import html
import unicodedata

import mwparserfromhell
import pyromark
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mwparserfromhell.nodes import HTMLEntity, Text

from searchapi import escaping

PIECES = [
    *"[]{}<>|=&'~_!*#:;+-`\\.()$@ \n1a",
    *("{{", "[[", "''", "~~~~", "&amp;", "<b>", "http://example.org", "----", "__TOC__", "1. "),
]
markup = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join).filter(str.strip)
seeded = settings(derandomize=True, deadline=None, max_examples=300)


@seeded
@given(markup)
def test_wikitext_shows_the_text_and_holds_no_markup(text):
    escaped = escaping.wikitext_text(text)
    assert all(isinstance(node, Text | HTMLEntity) for node in mwparserfromhell.parse(escaped).nodes)
    assert html.unescape(escaped) == " ".join(text.split())
    assert "~~" not in escaped
    assert "__" not in escaped


@seeded
@given(markup)
def test_a_title_stays_one_template_argument(title):
    (template,) = mwparserfromhell.parse(
        "{{Merge to" + escaping.wikitext_argument("1", title) + "}}"
    ).filter_templates()
    assert [str(parameter.name) for parameter in template.params] == ["1"]


@seeded
@given(markup)
def test_markdown_shows_the_text_and_holds_no_markup(text):
    page = pyromark.html(escaping.markdown_text(text)).strip().removeprefix("<p>").removesuffix("</p>")
    assert "<" not in page
    assert html.unescape(page) == " ".join(text.split())


@pytest.mark.parametrize(
    ("title", "link"),
    [
        ("AT&T's C++ (language)", "[[AT&T's C++ (language)]]"),
        ("Category:Leave", "[[:Category:Leave]]"),
        (":File:Map.png", "[[:File:Map.png]]"),
        ("/etc/fstab", "[[:/etc/fstab]]"),
        ("a]] {{b}}", "a&#93;&#93; &#123;&#123;b&#125;&#125;"),
        ("C#", "C#"),
    ],
)
def test_a_link_leads_to_its_page_or_is_plain_text(title, link):
    assert escaping.wikitext_link(title) == link


def test_a_table_cell_cannot_start_another():
    assert escaping.wikitext_cell("a || b\n|-") == "| a &#124;&#124; b &#124;-"


def test_a_markdown_link_takes_only_web_addresses_and_paths():
    assert escaping.markdown_link("A", "https://example.org/a (b)") == "[A](https://example.org/a%20%28b%29)"
    assert escaping.markdown_link("A", "guide/a.md") == "[A](guide/a.md)"
    assert escaping.markdown_link("A", " JavaScript:alert(1)") == "A"


@pytest.mark.parametrize("cell", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t1", "＝1"])
def test_a_formula_becomes_text(cell):
    assert escaping.csv_cell(cell) == f"'{cell}"


def test_numbers_and_ordinary_cells_are_unchanged():
    assert [escaping.csv_cell(cell) for cell in (-0.5, 3, "a=b", None)] == ["-0.5", "3", "a=b", ""]


def test_the_terminal_gets_no_control_characters():
    shown = escaping.terminal_text("é\x1b[2J\x9b\r\u202eb\nc\ud800")
    assert shown == r"é\x1b[2J\x9b\r\u202eb c\ud800"
    assert not any(unicodedata.category(character).startswith("C") for character in shown)
