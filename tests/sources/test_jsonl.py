import gzip
import json
import os
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.article import Article
from indexer.errors import BadInput
from indexer.sources.items import MAX_RECORD_BYTES
from indexer.sources.jsonl import JsonLinesSource
from indexer.sources.records import to_article

LINES = '{"id": "1", "text": "è"}\n{"id": "2", "text": "b", "links": ["A"]}\n'
ARTICLES = [Article("1", "è"), Article("2", "b", links=("A",))]


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "pages").write_bytes(data)
        return list(JsonLinesSource(tmp_path / "pages").read())

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\n \n"])
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, encoding, end):
    assert read(LINES.replace("\n", end).encode(encoding)) == ARTICLES


def test_a_compressed_pipe_is_read():
    reading, writing = os.pipe()
    os.write(writing, gzip.compress(LINES.encode()))
    os.close(writing)
    assert list(JsonLinesSource(Path(f"/dev/fd/{reading}")).read()) == ARTICLES
    os.close(reading)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"id": "x", "text": ', "JSON"),
        (b'{"id": "x", "text": "\xe8"}', "UTF-8"),
        (b'{"text": "a"}', 'no "id"'),
        (b'{"id": true, "text": "a"}', "id"),
        (b'{"id": "x", "text": "a", "format": "pdf"}', "wikitext, markdown or html"),
        (b"[1]", "not an object"),
        pytest.param(b"[" * 100_000, "JSON", id="deep"),
    ],
)
def test_a_bad_line_is_reported_with_its_number_and_the_rest_is_read(read, line, cause):
    problem, *articles = read(b"\r\n" + line + b"\n" + LINES.encode())
    assert articles == ARTICLES
    assert problem.place.endswith("line 2") and cause in problem.message


def test_an_endless_line_is_not_held_in_memory(tmp_path):
    path = tmp_path / "pages.gz"
    path.write_bytes(gzip.compress(b"x" * MAX_RECORD_BYTES, 1) * 5 + gzip.compress(b"\n" + LINES.encode()))
    tracemalloc.start()
    problem, *articles = JsonLinesSource(path).read()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert articles == ARTICLES and "longer than" in problem.message and peak < 3 * MAX_RECORD_BYTES


def test_a_cut_compressed_file_keeps_its_whole_lines(read):
    *articles, problem = read(gzip.compress(LINES.encode())[:-4])
    assert articles == ARTICLES and "cut off" in problem.message


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(BadInput, match="No such file"):
        list(JsonLinesSource(tmp_path / "none").read())


def test_a_record_may_be_spelled_loosely():
    record = {" ID": 7.0, "Text": "a", "TITLE": 1984, "url": None, "Format": "HTML", "links": "A", "views": 3}
    assert to_article(record) == Article("7", "a", "1984", "html", links=("A",))


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4), st.lists, max_leaves=3
)


@settings(derandomize=True, deadline=None)
@given(st.dictionaries(st.sampled_from([*Article.__struct_fields__, "ID", "other"]), VALUES, max_size=3))
def test_any_record_is_an_article_or_bad_input(fields):
    try:
        assert to_article({"id": "a", "text": "b", **fields}).id.strip()
    except BadInput as error:
        assert str(error).endswith(".")


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text(), max_size=5), st.booleans())
def test_any_text_survives_the_file(tmp_path_factory, texts, escaped):
    path = tmp_path_factory.getbasetemp() / "any.jsonl"
    lines = (json.dumps({"id": id, "text": text}, ensure_ascii=escaped) for id, text in enumerate(texts))
    path.write_bytes("\n".join(lines).encode())
    assert [article.text for article in JsonLinesSource(path).read()] == texts


def test_empty_links_and_categories_are_dropped():
    article = to_article({"id": "a", "text": "b", "links": ["", "Quay"], "categories": [""]})
    assert (article.links, article.categories) == (("Quay",), ())
