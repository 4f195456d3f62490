import pytest

from indexer.article import Article
from indexer.text.parse import parse


def markdown(text, id="guide/c.md", **fields):
    return parse(Article(id, text, format="markdown", **fields))


def html(text, **fields):
    return parse(Article("guide/c.html", text, format="html", **fields))


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("\ufeff---\r\ntitle: T\r\n---\r\nOne\r\n*two*\r\n\r\n- three", "One two\nthree"),
        ("+++\ntitle = 'T'\n+++\nText", "Text"),
        ("---\nJust prose here.\n\n---\nMore", "Just prose here.\nMore"),
        ("| A | B |\n|---|---|\n| 1 | 2 |", "A B\n1 2"),
        ("```js\nimport a from 'b'\n<Tabs x={1}>\n```", "import a from 'b'\n<Tabs x={1}>"),
        ("import {\n  Tabs\n} from '@theme'\n\n<Tabs on={() => ({a: 1})}>\n\nText `<Tab>`\n\n</Tabs>", "Text <Tab>"),
        (":::note Mind\nthe gap\n:::\n\n## Use {#use}\n{% raw %}x{{< tip >}}", "Mind the gap\nUse\nx"),
        ("import duties are high", "import duties are high"),
        ("Set the <title> tag.\n\nMore", "Set the <title> tag.\nMore"),
        ("<table>\n\n<tr>\n\n<td>**A**</td>\n\n<td>[b](/x)</td>\n\n</tr>\n\n</table>", "A b"),
        ("Fact[^1] ![logo](a.png)\n\n[^1]: Source", "Fact\nSource"),
    ],
)
def test_markdown_becomes_the_text_that_a_reader_sees(source, text):
    assert markdown(source).text == text


def test_the_pages_own_title_starts_no_section():
    sections = markdown("# Tides\nLead\n\nSpring\n---\nHigh", title="Tides").sections
    assert [(s.heading, s.level, s.text) for s in sections] == [("", 0, "Lead"), ("Spring", 2, "High")]


@pytest.mark.parametrize(
    ("link", "targets"),
    [
        ("[x](../a/b.md#x)", ["a/b.md"]),
        ("[x](<d e.md>)", ["guide/d e.md"]),
        ("[x](/top.md?v=1)", ["top.md"]),
        ("[x](/wiki/Old_pier%C3%A9#Use)", ["Old pieré"]),
        ("[x](/index.php?title=Old_pier&oldid=1)", ["Old pier"]),
        ("[x](https://docs.example.org/wiki/Pier)", ["Pier"]),
        ("[[Old pier|x]]", ["Old pier"]),
        ("[x](#here) [x](c.md) [x](mailto:a@example.org) [x](a.png) [x](https://example.org/wiki/A)", []),
    ],
)
def test_links_name_ids_or_titles(link, targets):
    assert markdown(link, url="https://docs.example.org/guide/c").links == targets


def test_outside_links_are_their_sections_references():
    sections = markdown("Lead\n## More\n[site](https://example.org/a)").sections
    assert [section.references for section in sections] == [[], ["https://example.org/a"]]


@pytest.mark.parametrize("content", ["<main>{}</main>", "<article>{}</article>", "{}"])
def test_the_site_around_a_page_is_dropped(content):
    body = "<h1>Tides</h1><p>The <b>s</b>ea\nrises<script>x()</script></p><h2>Why<a class=headerlink>¶</a></h2>Moon"
    document = html(
        "<title>Site</title><style>p{}</style><header>Site</header><nav><a href=a.html>A</a></nav>"
        f"<div class=sidebar>Menu</div>{content.format(body)}<footer>Legal</footer>",
        title="Tides",
    )
    assert [(s.heading, s.text) for s in document.sections] == [("", "The sea rises"), ("Why", "Moon")]
    assert document.links == []


def test_a_section_named_like_site_furniture_is_kept():
    assert html('<div class="section" id="pagination"><h2 id="toc">Pages</h2>Ten each</div>').text == "Pages\nTen each"


def test_a_rendered_wiki_page_loses_its_banners_and_keeps_its_facts():
    document = html(
        '<main>Tools<div id="mw-content-text"><table class="ambox"><tr><td>Merge into <a href="/wiki/B">B</a></table>'
        '<table class="infobox"><tr><th>Depth<td>9 m</table><p>A <a href="/wiki/Port">port</a>'
        '<sup class="reference">[1]</sup></p>'
        '</div><div id="catlinks"><a href="/wiki/Category:Ports">Ports</a></div></main>'
    )
    assert (document.text, document.links, document.categories) == ("A port\nDepth 9 m", ["Port"], ["Ports"])


def test_text_under_thousands_of_unclosed_tags_is_kept():
    assert html("<main>" + "<div><b>word </i>" * 5000).text.split() == ["word"] * 5000


@pytest.mark.parametrize(
    ("wording", "tags"),
    [
        ("It is suggested that this page be {merged} into <i>{a}</i>. ({talk}) See {b}.", [("to", "St. Ives")]),
        ("Someone wants {a} and {b} to be {merged} into this article.", [("from", "St. Ives"), ("from", "Quay")]),
        ("<p>A candidate for merging with {a}.</p><div>Notes: as with {b}</div>", [("with", "St. Ives")]),
        ("This page should be split into {a} and {b}.", []),
    ],
)
def test_a_rendered_merge_banner_becomes_merge_tags_and_no_text_or_links(wording, tags):
    banner = wording.format(
        a='<a href="/wiki/St._Ives">St. Ives</a>',
        b='<a href="/w/index.php?title=Quay&amp;redlink=1">Quay</a>',
        merged='<a href="/wiki/Wikipedia:Merging">merged</a>',
        talk='<a href="/wiki/Talk:Quay">Discuss</a>',
    )
    document = html(f'<table class="metadata ambox"><tr><td>{banner}</table><p>Text')
    assert [(tag.direction, tag.title) for tag in document.merge_tags] == tags
    assert (document.text, document.links) == ("Text", [])
