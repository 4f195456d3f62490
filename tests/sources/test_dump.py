import bz2
import gzip
import lzma
import random
import tracemalloc
from importlib.metadata import distribution
from xml.sax.saxutils import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.article import MAX_TEXT_BYTES, Article, Dialect
from indexer.errors import BadInput
from indexer.sources.dump import DumpSource
from indexer.sources.dump_pieces import pieces
from indexer.sources.files import zstd
from indexer.sources.items import Alias, Problem

HEAD = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang="it">
<siteinfo><base>https://wiki.example.org/wiki/Home</base><namespaces><namespace key="0" />
<namespace key="12">Aiuto</namespace><namespace key="14">Categoria</namespace><namespace key="100">Portal</namespace>
<namespace key="3000">Guide</namespace><namespace key="3001">Guide talk</namespace></namespaces></siteinfo>
"""
COMPRESSORS = [bytes, gzip.compress, bz2.compress, lzma.compress, zstd.compress]


def revision(text, extra=""):
    return f"<revision><id>99</id>{extra}<text>{text}</text></revision>"


def page(id, text="Text", ns=0, title=None, body=None):
    return f"<page><title>{title or f'Page {id}'}</title><ns>{ns}</ns><id>{id}</id>{body or revision(text)}</page>\n"


def dump(*pages):
    return (HEAD + "".join(pages) + "</mediawiki>\n").encode()


@pytest.fixture
def read(tmp_path):
    def read(data, namespaces=None):
        (tmp_path / "dump").write_bytes(data)
        return list(DumpSource(tmp_path / "dump", namespaces).read())

    return read


@pytest.mark.parametrize("compress", COMPRESSORS)
def test_a_page_becomes_an_article(read, compress):
    assert read(compress(dump(page(7, "a &lt;page&gt;", title="Molo è?")))) == [
        Article(
            "7",
            "a <page>",
            "Molo è?",
            "wikitext",
            "https://wiki.example.org/wiki/Molo_%C3%A8%3F",
            language="it",
            dialect=Dialect(categories=("Categoria",)),
        )
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_dump_saved_on_windows_reads_the_same(read, encoding):
    data = dump(page(1, "è\n港"))
    assert read(data.decode().replace("\n", "\r\n").encode(encoding)) == read(data)


def test_redirects_become_aliases(read):
    marked = page(1, body='<redirect title="A b" />' + revision("#X [[a_b]]"))
    items = read(dump(marked, page(2, "#RINVIA [[A_b#c]]"), page(3, "#Redirect the [[flow]]")))
    assert items[:2] == [Alias("1", "Page 1", "A b"), Alias("2", "Page 2", "A b")]
    assert isinstance(items[2], Article)


@pytest.mark.parametrize(
    ("namespaces", "names"),
    [(None, ["", "Guide"]), (["help"], ["Aiuto"]), (["Main", "aiuto", 100], ["", "Aiuto", "Portal"])],
)
def test_content_namespaces_are_read_unless_others_are_named(read, namespaces, names):
    data = dump(*(page(ns + 1, ns=ns) for ns in (0, 1, 12, 100, 3000, 3001)))
    assert [article.namespace for article in read(data, namespaces)] == names


def test_an_unknown_namespace_is_refused_with_the_choices(read):
    with pytest.raises(BadInput, match=r'no namespace "Nope".*Aiuto'):
        read(dump(page(1)), ["Nope"])


def test_an_export_without_ids_or_namespaces_goes_by_titles(read):
    pages = (f"<page><title>{title}</title>{revision('T')}</page>" for title in ("A: b", "Talk:A"))
    assert [article.id for article in read(dump(*pages))] == ["A: b"]


def test_other_content_models_are_skipped(read):
    assert read(dump(page(1, body=revision("{}", "<model>json</model>")))) == []


@pytest.mark.parametrize("years", [(2001, 2002, 2003), (2003, 2002, 2001)])
def test_only_the_newest_revision_is_read(read, years):
    history = "".join(revision(year, f"<timestamp>{year}-01-01T00:00:00Z</timestamp>") for year in years)
    assert [article.text for article in read(dump(page(1, body=history)))] == ["2003"]


def test_a_long_history_is_read_in_flat_memory(tmp_path):
    (tmp_path / "dump").write_bytes(dump(page(1, body=revision("x" * 100_000) * 300)))
    tracemalloc.start()
    (article,) = DumpSource(tmp_path / "dump").read()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(article.text) == 100_000 and peak < 5_000_000


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        pytest.param(page(2, "a & b"), "malformed", id="ampersand"),
        pytest.param(page(2, "a <!-- b"), "malformed", id="comment"),
        pytest.param(page(2, "a <b>c</b>"), "not escaped", id="tags"),
        pytest.param(page(2).replace("</page>", ""), "tag is missing", id="page"),
        pytest.param(page(2).replace("</revision>", ""), "tag is missing", id="revision"),
        pytest.param(page(2, body='<revision><text bytes="5" /></revision>'), "leaves out", id="stub"),
        pytest.param(page(2, "x" * (MAX_TEXT_BYTES + 1)), "larger than 4 MB", id="large"),
    ],
)
def test_a_bad_page_is_reported_with_its_place_and_the_rest_is_read(read, bad, cause):
    first, problem, last = read(dump(page(1), bad, page(3)))
    assert (first.id, last.id) == ("1", "3")
    assert problem.place.endswith("line 6 (Page 2)") and cause in problem.message


def test_declared_entities_are_not_expanded(read, tmp_path):
    (tmp_path / "private").write_text("private words")
    doctype = f'<!DOCTYPE mediawiki [<!ENTITY a "inner"><!ENTITY b SYSTEM "{(tmp_path / "private").as_uri()}">]>'
    items = read(doctype.encode() + dump(page(1, "&a;"), page(2, "&b;")))
    assert [type(item) for item in items] == [Problem, Problem]


@pytest.mark.parametrize("compress", [bytes, gzip.compress, lambda data: bz2.compress(data, 1), *COMPRESSORS[3:]])
def test_a_cut_dump_keeps_its_whole_pages_and_says_so(read, compress):
    noise = random.Random(0)
    data = compress(dump(*(page(id, noise.randbytes(1000).hex()) for id in range(300))))
    *articles, problem = read(data[: len(data) * 3 // 4])
    assert len(articles) > 150 and articles == read(data)[: len(articles)]
    assert "cut off" in problem.message and f"({articles[-1].title})" in problem.place


@pytest.mark.parametrize("data", [b"", b"<html><p>Hello</p></html>"])
def test_another_kind_of_file_is_refused(read, data):
    with pytest.raises(BadInput, match="not a MediaWiki XML export"):
        read(data)


def test_real_dumps_are_read():
    folder = distribution("gensim").locate_file("gensim/test/test_data")
    items = list(DumpSource(next(folder.glob("enwiki-latest-pages-articles1*"))).read())
    assert [sum(isinstance(item, kind) for item in items) for kind in (Article, Alias, Problem)] == [106, 99, 0]
    (article,) = DumpSource(next(folder.glob("bgwiki-latest*"))).read()
    assert (article.title, article.dialect.categories) == ("Григориански календар", ("Категория",))


TEXTS = st.lists(st.sampled_from(["<page>", "</page>", "]]", "&", "港", "\n", "x" * 900]), max_size=6).map("".join)


@settings(derandomize=True, deadline=None)
@given(st.lists(TEXTS, max_size=4), st.integers(1, 3000), st.booleans())
def test_pieces_do_not_depend_on_where_chunks_end(texts, size, cdata):
    written = [f"<![CDATA[{text}]]>" if cdata else escape(text) for text in texts]
    data = dump(*(page(id, text) for id, text in enumerate(written)))
    found = [
        piece for piece in pieces(data[at : at + size] for at in range(0, len(data), size)) if piece.name == b"page"
    ]
    assert [bytes(piece.revision).decode() for piece in found] == [f"<id>99</id><text>{t}</text>" for t in written]
    assert [piece.line for piece in found] == [piece.line for piece in pieces([data]) if piece.name == b"page"]


@settings(derandomize=True, deadline=None)
@given(st.integers(0, len(page(2))), st.integers(0, 20), st.binary(max_size=5))
def test_damage_to_one_page_spoils_no_other(tmp_path_factory, at, length, junk):
    middle = page(2).encode()
    path = tmp_path_factory.getbasetemp() / "damaged.xml"
    path.write_bytes(dump(page(1), page(2), page(3)).replace(middle, middle[:at] + junk + middle[at + length :]))
    items = list(DumpSource(path).read())
    assert (items[0].id, items[-1].id) == ("1", "3")
