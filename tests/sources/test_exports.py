import csv
import gzip
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.article import MAX_TEXT_BYTES, Article, Dialect
from indexer.errors import BadInput
from indexer.sources.choose import SourceOptions, open_source
from indexer.sources.items import Alias, Problem

ARTICLES = [Article("1", 'One, "quoted";\nand more', "Café"), Article("2", "Two", "Dog")]
CSV = 'id,title,text\n1,Café,"One, ""quoted"";\nand more"\n2,Dog,Two\n'
RECORDS = [{"ID": int(a.id), "Title": a.title, "body": a.text} for a in ARTICLES]
LINES = "\n".join(map(json.dumps, RECORDS))


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exports")

    def read(name, content, **options):
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(open_source(str(folder / name), SourceOptions(**options)).read())

    return read


SAVED = {
    "clean.csv": CSV,
    "excel.CSV": "\ufeff" + CSV.replace("\n", "\r\n"),
    "unicode.csv": CSV.encode("utf-16"),
    "packed.csv.gz": gzip.compress(CSV.encode()),
    "titled.csv": "Help centre export,,\n\n" + CSV + ",,\n\n",
    "joined.csv": CSV + CSV,
    "semicolons.csv": 'sep=;\nPage ID;TITLE; Body ;\n1;Café;"One, ""quoted"";\nand more";\n 2 ;Dog;Two;',
    "tabs.tsv": 'id\ttitle\ttext\n1\tCafé\t"One, ""quoted"";\nand more"\n2\tDog\tTwo\n',
    "array.json": "\ufeff" + json.dumps(RECORDS, indent=1),
    "array.jsonl": json.dumps(RECORDS),
    "wrapped.json": json.dumps({"users": [{"id": 1}] * 3, "data": {"articles": RECORDS}}),
    "lines.json": LINES.replace("body", "text"),
}


@pytest.mark.parametrize("name", SAVED)
def test_files_as_people_save_them_give_the_same_articles(read, name):
    assert read(name, SAVED[name]) == ARTICLES


def test_columns_can_be_named_and_left_out(read):
    columns = {"id": "ticket", "text": "Answer", "format": ""}
    table = 'Ticket,Answer,Format,Tags,Links\n007,*Yes*,pdf,"a, b","Paris, Texas|Rome"\n'
    assert read("a.csv", table, columns=columns, format="markdown") == [
        Article("007", "*Yes*", format="markdown", categories=("a", "b"), links=("Paris, Texas", "Rome"))
    ]


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
def test_nested_keys_are_named_with_dots_and_html_is_recognised(read, name):
    record = json.dumps({"id": 1, "body": {"storage": {"value": "<p>Hi</p>"}}})
    assert read(name, record, columns={"text": "body.storage.value"}) == [Article("1", "<p>Hi</p>", format="html")]


def test_a_tsv_file_without_quoting_keeps_its_quotation_marks(read):
    assert read("a.tsv", 'id\ttext\n1\t"Hello," she said\n') == [Article("1", '"Hello," she said')]


def test_a_huge_cell_is_read_and_one_past_the_limit_costs_only_its_row(read):
    huge, too_large, last = read("a.csv", f"id,text\n1,{'x' * 2**20}\n2,{'x' * (MAX_TEXT_BYTES + 1)}\n3,c\n")
    assert (len(huge.text), too_large.message, last.id) == (2**20, "The text is larger than 4 MB.", "3")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ('2,"cut off in the', "ends inside a quoted cell"),
        ("2,cut off", "ends after 2 of 3 cells"),
        ("2,one, two,T\n", "needs quotes"),
        ('2,"a "b" c",T\n', "not doubled"),
        ("1,different,T\n", "already belongs to a different record"),
        ("1.23457E+15,text,T\n", "rounded the id"),
        (",text,T\n", "id is empty"),
    ],
)
def test_a_bad_row_is_a_problem_with_its_line_and_cause(read, row, message):
    good, problem = read("a.csv", 'id,text,title\n1,"a\nb",T\n' + row)
    assert good.id == "1" and problem.place.endswith("a.csv, line 4") and message in problem.message


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("a.csv", "Export\nid;answer\n1;a\n", {}, "no column for the text among 'id', 'answer'"),
        ("a.csv", "id,body,content\n1,a,b\n", {}, "any of the columns 'body', 'content'"),
        ("a.csv", CSV, {"columns": {"title": "Name"}}, "no column named 'Name'"),
        ("a.csv", CSV, {"columns": {"body": "text"}}, "no field 'body'"),
        ("a.csv", CSV.encode("cp1252"), {}, "not in UTF-8"),
        ("a.csv", "\n", {}, "empty"),
        ("a.json", json.dumps(RECORDS)[:-9], {}, "cut off"),
        ("a.json", json.dumps({"old": RECORDS, "new": RECORDS}), {}, "Both 'old' and 'new'"),
        ("a.json", "[" * 5000, {}, "nested too deeply"),
        ("a.json", "[1, 2]", {}, "no JSON objects"),
        ("a.csv", CSV, {"category": "Cats"}, "'category' does not apply"),
        ("a.dat", CSV, {}, "give its kind"),
        ("a.xlsx", "", {}, "workbook"),
        ("a.xml.7z", "", {}, "unpack it"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(read, name, content, options, message):
    with pytest.raises(BadInput, match=message):
        read(name, content, **options)


def test_an_explicit_kind_or_array_settles_the_doubt(read):
    assert read("a.dat", CSV, kind="table") == ARTICLES
    assert read("a.json", json.dumps({"old": RECORDS[:1], "new": RECORDS}), records="new") == ARTICLES


def test_dumps_pages_and_folders_are_chosen_by_name(read, tmp_path):
    dump = "<mediawiki><page><title>A</title><id>7</id><revision><text>a</text></revision></page></mediawiki>"
    assert [item.id for item in read("wiki-pages1.xml-p1p9.gz", gzip.compress(dump.encode()))] == ["7"]
    assert [item.title for item in read("page.md", "# Page")] == ["Page"]
    (tmp_path / "a.txt").write_text("a")
    assert [item.id for item in open_source(str(tmp_path)).read()] == ["a.txt"]
    with pytest.raises(BadInput, match=r"absent\.csv: No such file"):
        open_source(str(tmp_path / "absent.csv"))


TEXTS = st.lists(st.text('ab é,;|\t"\n', max_size=12).map(str.strip), min_size=1, max_size=5)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(TEXTS, st.sampled_from(",;\t|"), st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
def test_a_written_table_reads_back_whole(read, texts, delimiter, quoting):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, quoting=quoting).writerows([("id", "text"), *enumerate(texts)])
    assert read("a.csv", out.getvalue()) == [Article(str(id), text) for id, text in enumerate(texts)]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text('ab1,"\t\r\n\0[', max_size=40))
def test_any_rows_give_only_articles_and_problems(read, rows):
    items = read("a.csv", "id,text,links\n0,first,\n" + rows)
    assert items[0] == Article("0", "first") and all(isinstance(item, Article | Problem) for item in items)


def test_a_cirrus_dump_gives_markup_aliases_and_the_wikis_own_words(read):
    markup = "Testo [[Immagine:A.jpg|thumb]] [[Categoria:Città]]"
    redirects = [{"namespace": 0, "title": "Urbe"}, {"namespace": 4, "title": "RM"}]
    lines = [
        {"index": {"_type": "page", "_id": 7}},
        {"title": "Roma", "source_text": markup, "text": "Testo", "category": ["Città"], "redirect": redirects},
        {"index": {"_id": "8"}},
        {"title": "Guida", "namespace": 12, "namespace_text": "Aiuto", "text": "Come", "outgoing_link": ["La_Roma"]},
        {"index": {"_id": "9"}},
    ]
    rome, alias, guide, cut = read("content.json.gz", gzip.compress("\n".join(map(json.dumps, lines)).encode()))
    dialect = Dialect(("Immagine",), ("Categoria",))
    assert rome == Article("7", markup, "Roma", "wikitext", categories=("Città",), dialect=dialect)
    assert alias == Alias("7#Urbe", "Urbe", "Roma")
    assert guide == Article("8", "Come", "Aiuto:Guida", links=("La Roma",), namespace="Aiuto")
    assert "cut off" in cut.message


def test_tags_that_are_objects_give_their_names(read):
    record = {"id": 1, "text": "a", "tags": [{"id": 5, "name": "x"}], "links": [{"rel": "self"}]}
    assert read("a.json", json.dumps([record])) == [Article("1", "a", categories=("x",))]


def test_half_a_character_costs_only_its_record(read):
    problem, good = read("a.json", json.dumps([{"id": 1, "text": "\ud83d"}, {"id": 2, "text": "b"}]))
    assert "half of a character" in problem.message and good.id == "2"
