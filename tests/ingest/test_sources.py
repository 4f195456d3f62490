"""What reading a source again adds, keeps and removes. Nothing is matched here, which keeps these tests quick."""

import json
import shutil
from contextlib import closing

import pytest

from indexer.article import Article
from indexer.errors import BadInput
from indexer.index import Index
from indexer.settings import Settings
from indexer.sources.choose import SourceOptions
from indexer.sources.items import Removal
from indexer.sources.jsonl import JsonLinesSource
from indexer.stores import articles, sources, writes
from indexer.stores.schema import core
from indexer.work import identity, ingest, leaving
from indexer.work.crew import silently


class Catalogued:
    def __init__(self, index):
        self.index, self.catalog = index, index.catalog

    def read(self, *locations, name="", prefix=None, **options):
        readings = identity.readings(self.index, list(map(str, locations)), SourceOptions(**options), name, prefix)
        return ingest.read_sources(self.catalog, readings, lambda _: None, silently)

    def texts(self):
        stored = articles.load(self.catalog, articles.keys(self.catalog, core.articles.c.live))
        return {each.article.id: each.article.text for each in stored}

    def key(self, id):
        return articles.find(self.catalog, id, by_title=False).key

    def sources(self):
        return list(sources.registered(self.catalog))


@pytest.fixture(params=["sqlite", "postgresql"])
def wiki(request, tmp_path):
    url = request.getfixturevalue("postgres_url") if request.param == "postgresql" else ""
    with closing(Index(Settings(data=str(tmp_path / "data"), database_url=url))) as index:
        yield Catalogued(index)


def lines(path, **texts):
    path.write_text("".join(json.dumps({"id": id, "text": text}) + "\n" for id, text in texts.items()))
    return path


def folder(path, files):
    for name, text in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_text(text)
    return path


def dump(path, pages, site="wiki.example"):
    body = "".join(
        f"<page><title>{title}</title><id>{id}</id><revision><text>{text}</text></revision></page>"
        for id, (title, text) in pages.items()
    )
    path.write_text(f"<mediawiki><siteinfo><base>https://{site}/wiki/Main</base></siteinfo>{body}</mediawiki>")
    return path


PAGES = {number: (f"Page {number}", f"Text {number}") for number in range(1, 5)}
DOCS = {f"{name}.md": f"# {name.title()}\n\nAbout {name}." for name in ("alpha", "beta", "guide/gamma", "guide/delta")}


def test_reading_again_changes_only_what_changed_and_only_in_that_source(wiki, tmp_path):
    wiki.read(lines(tmp_path / "one.jsonl", a="A", b="B", c="C"), lines(tmp_path / "two.jsonl", z="Z"))
    report = wiki.read(lines(tmp_path / "one.jsonl", a="A", b="B2", d="D"))
    assert report.counts == {"unchanged": 1, "changed": 1, "added": 1, "removed": 1}
    assert wiki.texts() == {"a": "A", "b": "B2", "d": "D", "z": "Z"}
    version = wiki.catalog.state().version
    assert wiki.read(tmp_path / "one.jsonl").counts == {"unchanged": 3}
    assert wiki.catalog.state().version == version


def test_a_file_is_passed_over_only_while_neither_it_nor_the_index_has_changed(wiki, tmp_path, monkeypatch):
    path = lines(tmp_path / "one.jsonl", a="A", b="B")
    wiki.read(path)
    with monkeypatch.context() as patch:
        patch.delattr(JsonLinesSource, "read")
        assert wiki.read(path).counts == {"unchanged": 2}
    writes.write(wiki.catalog, [Removal("a")])
    assert wiki.read(path).counts["added"] == 1
    assert wiki.read(path, format="markdown").counts["changed"] == 2
    assert wiki.read(lines(path, a="A", b="Longer"), format="markdown").counts["changed"] == 1


@pytest.mark.parametrize("content", ["", '{"id": "a", "text": "A"}\n{"id": "b", "te', '{"id": "a"}\n'])
def test_a_source_that_is_empty_cut_off_or_faulty_removes_nothing(wiki, tmp_path, content):
    path = lines(tmp_path / "one.jsonl", a="A", b="B")
    wiki.read(path)
    path.write_text(content)
    assert "one.jsonl" in str(wiki.read(path).problems[0])
    assert wiki.texts() == {"a": "A", "b": "B"}


def test_a_source_that_cannot_be_read_stops_no_other_and_is_not_registered(wiki, tmp_path):
    (tmp_path / "bad.xml").write_text("Hello")
    report = wiki.read(tmp_path / "bad.xml", lines(tmp_path / "one.jsonl", a="A"))
    assert "not a MediaWiki XML export" in str(report.problems[0])
    assert (wiki.texts(), wiki.sources()) == ({"a": "A"}, [str(tmp_path / "one.jsonl")])


def test_a_repeated_id_is_a_problem_only_if_the_records_differ(wiki, tmp_path):
    path = lines(tmp_path / "one.jsonl", a="A")
    path.write_text(path.read_text() * 2)
    assert not wiki.read(path).problems
    path.write_text(path.read_text() + '{"id": "a", "text": "Other"}')
    assert "same id" in wiki.read(path).problems[0].message
    assert wiki.texts() == {"a": "A"}


def test_two_sources_never_overwrite_each_other_and_a_prefix_is_remembered(wiki, tmp_path):
    wiki.read(lines(tmp_path / "faq.jsonl", a="A"))
    other = lines(tmp_path / "blog.jsonl", a="Other", b="B")
    (problem,) = wiki.read(other).problems
    assert "faq.jsonl" in problem.message
    assert wiki.texts() == {"a": "A", "b": "B"}
    assert not wiki.read(other, prefix="blog/").problems
    assert not wiki.read(other).problems
    assert wiki.texts() == {"a": "A", "blog/a": "Other", "blog/b": "B"}


def test_the_dumps_of_two_wikis_clash(wiki, tmp_path):
    wiki.read(dump(tmp_path / "one.xml", PAGES))
    report = wiki.read(dump(tmp_path / "two.xml", PAGES, site="other.example"))
    assert (report.counts, len(wiki.sources())) == ({"clash": 4}, 2)


def test_a_page_stays_while_any_source_holds_it(wiki, tmp_path):
    one, two = lines(tmp_path / "one.jsonl", a="A", b="B", c="C"), lines(tmp_path / "two.jsonl", a="A", b="B", z="Z")
    assert not wiki.read(one, two).problems
    wiki.read(lines(two, b="B", z="Z"), lines(one, a="A", c="C"))
    assert sorted(wiki.texts()) == ["a", "b", "c", "z"]
    leaving.drop_source(wiki.catalog, str(two))
    assert (sorted(wiki.texts()), wiki.sources()) == (["a", "c"], [str(one)])


def test_next_months_dump_takes_the_place_of_the_last(wiki, tmp_path):
    wiki.read(dump(tmp_path / "wiki-20260101-pages.xml", PAGES))
    later = {1: PAGES[1], 2: ("Moved", "Edited"), 3: PAGES[3], 5: ("New", "New text")}
    report = wiki.read(dump(tmp_path / "wiki-20260201-pages.xml", later))
    assert report.counts == {"unchanged": 2, "changed": 1, "added": 1, "removed": 1}
    assert wiki.texts() == {str(id): text for id, (_, text) in later.items()}
    assert wiki.sources() == [str(tmp_path / "wiki-20260201-pages.xml")]


def test_an_export_of_a_few_pages_updates_them_and_removes_nothing(wiki, tmp_path):
    wiki.read(dump(tmp_path / "wiki-20260101.xml", PAGES))
    assert wiki.read(dump(tmp_path / "wiki-20260102.xml", {2: ("Page 2", "Edited")})).counts == {"changed": 1}
    assert len(wiki.texts()) == 4


def test_a_name_joins_parts_and_outlives_the_files(wiki, tmp_path):
    wiki.read(lines(tmp_path / "p.jsonl", a="A"), lines(tmp_path / "q.jsonl", b="B"), name="site")
    wiki.read(lines(tmp_path / "r.jsonl", a="A2", c="C"), name="site")
    wiki.read(lines(tmp_path / "r.jsonl", a="A3", c="C"))
    assert (wiki.texts(), wiki.sources()) == ({"a": "A3", "c": "C"}, ["site"])


def test_narrower_namespaces_remove_only_within_them(wiki, tmp_path):
    help = {8: ("Help:Old", "Old help"), 9: ("Help:Kept", "Kept help")}
    path = dump(tmp_path / "wiki.xml", PAGES | help)
    wiki.read(path, namespaces=("0", "Help"))
    report = wiki.read(dump(path, PAGES | {9: help[9]}), namespaces=("Help",))
    assert sorted(wiki.texts()) == ["1", "2", "3", "4", "9"]
    assert "4 of the pages" in report.remarks[0]


def test_two_arrays_of_one_file_are_two_sources(wiki, tmp_path):
    path = tmp_path / "all.json"
    path.write_text(json.dumps({"faq": [{"id": "a", "text": "A"}], "blog": [{"id": "b", "text": "B"}]}))
    wiki.read(path, records="faq")
    wiki.read(path, records="blog")
    assert sorted(wiki.texts()) == ["a", "b"]


def test_a_folder_checked_out_elsewhere_is_the_same_source(wiki, tmp_path):
    wiki.read(folder(tmp_path / "build-1/docs", DOCS))
    second = folder(tmp_path / "build-2/docs", DOCS | {"alpha.md": "# Alpha\n\nEdited."})
    (second / "beta.md").unlink()
    report = wiki.read(second)
    assert (report.problems, report.counts) == ([], {"unchanged": 2, "changed": 1, "removed": 1})
    assert (wiki.texts()["alpha.md"], wiki.sources()) == ("# Alpha\n\nEdited.", [str(second)])


def test_another_sites_folder_with_the_same_file_names_clashes(wiki, tmp_path):
    wiki.read(folder(tmp_path / "one/docs", DOCS))
    other = folder(tmp_path / "two/docs", {name: f"Another {text}" for name, text in DOCS.items()})
    assert wiki.read(other).counts == {"clash": 4}


@pytest.mark.parametrize("order", [("", "guide"), ("guide", ""), ("", "alpha.md"), ("guide/gamma.md", "")])
def test_a_folder_and_a_part_of_it_hold_each_page_once(wiki, tmp_path, order):
    docs = folder(tmp_path / "docs", DOCS)
    for part in order:
        assert not wiki.read(docs / part).problems
    assert (wiki.texts(), wiki.sources()) == (DOCS, [str(docs)])


def test_a_renamed_file_keeps_its_key_there_and_back_and_when_edited(wiki, tmp_path):
    docs = folder(tmp_path / "docs", DOCS)
    wiki.read(docs)
    key = wiki.key("alpha.md")
    for old, new, text in [("alpha.md", "first.md", ""), ("first.md", "alpha.md", ""), ("alpha.md", "a.md", " More.")]:
        (docs / new).write_text((docs / old).read_text() + text)
        (docs / old).unlink()
        report = wiki.read(docs)
        assert (report.renamed, report.counts, wiki.key(new)) == (1, {"unchanged": 3}, key)
        assert wiki.texts()[new] == (docs / new).read_text()


@pytest.mark.parametrize("step", ["follow_renames", "release"])
def test_a_rename_that_is_cut_off_is_finished_by_the_next_run(wiki, tmp_path, monkeypatch, step):
    docs = folder(tmp_path / "docs", DOCS)
    wiki.read(docs)
    key = wiki.key("guide/gamma.md")
    shutil.move(docs / "guide", docs / "manual")

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(leaving, step, interrupt)
        wiki.read(docs)
    wiki.read(docs)
    assert (wiki.key("manual/gamma.md"), len(wiki.texts())) == (key, 4)


def test_a_page_that_left_may_come_back_at_the_same_revision(wiki, tmp_path):
    path, both = tmp_path / "one.jsonl", [json.dumps({"id": id, "text": id, "revision": 7}) for id in "ab"]
    for kept in (both, both[:1], both):
        path.write_text("\n".join(kept))
        wiki.read(path)
        assert len(wiki.texts()) == len(kept)


def test_a_source_takes_up_a_page_that_the_api_brought_first(wiki, tmp_path):
    writes.write(wiki.catalog, [Article("a", "A"), Article("b", "Mine")])
    report = wiki.read(lines(tmp_path / "one.jsonl", a="A", b="Theirs"))
    assert "the API" in report.problems[0].message
    assert not wiki.read(lines(tmp_path / "one.jsonl", a="Edited")).problems
    assert wiki.texts() == {"a": "Edited", "b": "Mine"}


def test_one_sources_tombstone_does_not_keep_anothers_page_out(wiki):
    writes.write(wiki.catalog, [Article("1", "Old", revision=900), Removal("1", 901)], "one")
    assert writes.write(wiki.catalog, [Article("1", "New", revision=2)], "two").outcomes == ["added"]


def test_a_prefix_that_makes_an_id_too_long_is_reported(wiki, tmp_path):
    path = lines(tmp_path / "one.jsonl", **{"a" * 510: "A"})
    assert "longer" in wiki.read(path, prefix="long/").problems[0].message
    with pytest.raises(BadInput, match="prefix"):
        wiki.read(path, prefix="\0")
