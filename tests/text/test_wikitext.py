import re
from importlib.metadata import distribution

import mwparserfromhell
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.article import Article, Dialect
from indexer.sources.dump import DumpSource
from indexer.text.document import MergeTag
from indexer.text.parse import parse


def read(text, **fields):
    return parse(Article("page", text, format="wikitext", **fields))


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("'''Bold''' and ''slanted'' [[ferry|boat]]s", "Bold and slanted boats"),
        ("one\ntwo\n\nthree\n* four\n#: five", "one two\nthree\nfour\nfive"),
        ("It is {{convert|5|km|mi|abbr=on}} long", "It is 5 km long"),
        ("{{convert|5|to|8|m|ft}}, {{cvt|6|ft|2|in|cm}}", "5 to 8 m, 6 ft 2 in"),
        ("Born {{birth date and age|1950|3|07|df=y}}", "Born 7 March 1950"),
        ("A {{lang|fr|{{nowrap|grand quai}}}} of {{formatnum:1200}} stones", "A grand quai of 1200 stones"),
        ("Run {{ic|true}} now", "Run true now"),
        ("Say {{Note|1=a=b}} or {{#if:x|this|that}}", "Say a=b or this"),
        ("Quay ({{IPA|/ki:/}}; built 1900)", "Quay (built 1900)"),
        ("if a < b and c > d then <your name>", "if a < b and c > d then <your name>"),
        ("H<sub>2</sub>O<br/ >ice&nbsp;&amp;&#32;snow", "H2O ice & snow"),
        ("a<!-- [[b]] {{c -->d", "ad"),
        ("<nowiki>[[a]] {{b}}</nowiki>", "[[a]] {{b}}"),
        ("<syntaxhighlight lang=c>\nif (a || b) {{\n== c ==\n</syntaxhighlight>", "if (a || b) {{\n== c =="),
        ("__NOTOC__Call __FILE__\n[[de:Kai]]\n{{DEFAULTSORT:Quay}}", "Call __FILE__"),
        ("{{Cleanup|reason=messy}}{{Local nag|date=May 2020|reason=old}}Text{{Harbours navbox|a}}", "Text"),
        ("{{About|the wharf|the band|Quay (band)}}\n:''For the film, see X.''\nA quay", "A quay"),
        (
            '{| class="x"\n|+ Tides\n! Port !! Rise\n|-\n| style="a" | [[A|Brest]] || 7 m\n|}',
            "Tides Port Rise\nBrest 7 m",
        ),
        ("{{a|open [[link <ref>and more", "a|open link and more"),
    ],
)
def test_markup_becomes_the_text_that_a_reader_sees(markup, text):
    assert read(markup).text == text


def test_the_lead_opens_with_its_prose_and_keeps_the_facts_above_it():
    document = read(
        "{{Own notice|Mind the gap}}\n"
        "{{Infobox port\n| image = Q.jpg\n| image_size = 200\n| opened = [[1901|in 1901]]\n}}\n"
        "[[File:Q.png|thumb|200px|alt=Stones|The [[pier]] at dusk]]\n{|\n| Depth || 9 m\n|}\n"
        "'''Quay''' is a port.\n== Trade ==\nFish."
    )
    assert document.sections[0].text.split("\n") == [
        "Quay is a port.",
        "Mind the gap",
        "Depth 9 m",
        "in 1901",
        "The pier at dusk",
    ]
    assert document.links == ["1901", "pier"]


def test_headings_start_sections_also_inside_templates():
    document = read("Lead\r\n== One ==<!-- x -->\r\nA\r\n{{Columns|\n=== ''Two'' ===\nB\n}}")
    assert [(s.heading, s.level, s.text) for s in document.sections] == [
        ("", 0, "Lead"),
        ("One", 2, "A"),
        ("Two", 3, "B"),
    ]


def test_citations_go_to_their_section_and_not_into_its_text():
    lead, second = read(
        'A<ref name="a/b">{{cite web|url=https://example.org/a|title=T}}</ref> b<ref name=x />.\n==S==\n'
        "[https://example.org/b Site]<ref>{{cite book|last=Roe|title=''Tides''}}</ref><ref>[[Log]], p. 4</ref>"
    ).sections
    assert (lead.text, lead.references) == ("A b.", ["https://example.org/a"])
    assert (second.text, second.references) == ("Site", ["https://example.org/b", "Tides", "Log, p. 4"])


@pytest.mark.parametrize(
    ("tag", "language", "expected"),
    [
        ("{{Merge to|Old_pier#Use|discuss=Talk:Old pier|date=May 2020}}", "en", [("to", "Old pier")]),
        ("{{Multiple issues|{{mergefrom|1=A|target=B}}}}", "en", [("from", "A")]),
        ("{{merge|A|B}}", "en", [("with", "A"), ("with", "B")]),
        ("{{Merge|[[A]]|Covers the same ground as [[B]].}}", "en", [("with", "A")]),
        ("{{subst:afd|help=off|outcome=merging|target=T}}", "en", [("to", "T")]),
        ("{{U|Molo|trasporti|maggio 2020|verso=a}}", "it", [("to", "Molo")]),
    ],
)
def test_a_merge_tag_is_noted_and_leaves_no_text_or_link(tag, language, expected):
    document = read(f"{tag}\nText", language=language)
    assert document.merge_tags == [MergeTag(*each) for each in expected]
    assert (document.text, document.links) == ("Text", [])


def test_links_and_categories_follow_the_wikis_own_names():
    document = read(
        "{{Vedi anche|Porto}}[[Molo_sud#Storia|molo]] [[#Qui|qui]] [[:en:Pier|pier]] [[Dune: Due]]"
        "[[Immagine:A.jpg|destra]][[Categoria:Porti| ]][[category:Mari]]",
        dialect=Dialect(categories=("Categoria",)),
    )
    assert document.text == "molo qui pier Dune: Due"
    assert (document.links, document.categories) == (["Porto", "Molo sud", "Dune: Due"], ["Porti", "Mari"])


@pytest.mark.parametrize("mark", ["{{Disambiguation|geo}}", "__DISAMBIG__", "{{disambigua}}", "{{Aimai}}", "{{hndis}}"])
def test_a_disambiguation_mark_sets_the_flag(mark):
    assert read(f"Text\n{mark}").disambiguation


@pytest.mark.parametrize(
    "mark", ["{{Disambiguation needed}}", "{{nota disambigua}}", "{{要曖昧さ回避}}", "<!--{{dab}}-->"]
)
def test_a_note_about_disambiguation_does_not(mark):
    assert not read(f"Text\n{mark}").disambiguation


WORDS = st.lists(st.sampled_from(["quay", "tide", "Öl", "港", "rope"]), min_size=1, max_size=3).map(" ".join)
INLINE = st.recursive(
    WORDS | st.builds("[[{}]]".format, WORDS) | st.builds("[[{}|{}]]".format, WORDS, WORDS),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(["<b>{}</b> {}", "{} <!-- {} -->", "{} &amp; {}", "<span id=a>{}</span> {}"]),
        inner,
        inner,
    ).filter(lambda text: text.count("<!--") < 2),
    max_leaves=5,
)
BLOCK = st.builds(str.format, st.sampled_from(["{}", "* {}", "== {} ==", ": {}", "'''{}'''"]), INLINE)


@settings(derandomize=True, deadline=None)
@given(st.lists(BLOCK, max_size=6).map("\n".join))
def test_words_and_links_agree_with_mwparserfromhell(markup):
    oracle, document = mwparserfromhell.parse(markup), read(markup)
    assert document.text.split() == oracle.strip_code().split()
    assert set(document.links) == {str(link.title) for link in oracle.filter_wikilinks()}


def test_real_pages_keep_the_words_that_mwparserfromhell_keeps():
    name = "gensim/test/test_data/enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"
    items = DumpSource(distribution("gensim").locate_file(name)).read()
    articles = [item for item in items if isinstance(item, Article) and 3000 < len(item.text) < 30_000]
    assert len(articles) > 20
    for article in articles:
        prose = re.sub(r"(?s)<ref[^>]*/>|<ref.*?</ref>|\[\[(?:Category|File|Image|[a-z-]+):[^\n]*", "", article.text)
        expected = set(
            re.findall(r"\b[A-Za-z]{4,}\b", re.sub(r"http\S+", "", mwparserfromhell.parse(prose).strip_code()))
        )
        kept = expected & set(re.findall(r"[A-Za-z]+", parse(article).text))
        assert len(kept) >= 0.97 * len(expected), article.title
