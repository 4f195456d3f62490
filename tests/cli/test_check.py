import json
import shutil
from pathlib import Path

import pytest

from indexer.article import Article
from indexer.sources.dump import DumpSource
from indexer.text.parse import parse
from tests.commands import run, run_json
from tests.wikis import SAMPLE

HIVES = """# Roof bees

Read this before you go up.

The beehives on the roof are inspected every second Tuesday by the **apiary club**.
Wear a veil and gloves, and light the smoker before you lift a lid.
Note the queen, the brood and the honey stores in the hive diary afterwards.
"""
KILN = """# Pottery kiln

The pottery kiln in the basement is fired on Fridays, to cone six for stoneware glazes.
Load only bone-dry clay, and leave the peephole open until the bisque firing has passed red heat.
"""
TITLES = ("Sick leave", "Code review", "Lisbon office", "Release checklist", "Incident response", "Parental leave")


@pytest.fixture(scope="module")
def indexed(tmp_path_factory):
    """A docs folder, indexed in a place that the checks never see."""
    base = tmp_path_factory.mktemp("indexed")
    (base / "docs/team").mkdir(parents=True)
    for article in DumpSource(SAMPLE).read():
        if isinstance(article, Article) and article.title in TITLES:
            name = article.title.lower().replace(" ", "-")
            (base / f"docs/team/{name}.md").write_text(f"# {article.title}\n\n{parse(article).text}\n")
    (base / "docs/bees.md").write_text(HIVES)
    run(base / "data", "index", base / "docs", "--prefix", "site/")
    return base


@pytest.fixture
def data(indexed, tmp_path, monkeypatch):
    shutil.copytree(indexed, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "data"


def write(name, text):
    Path(name).write_text(text)
    return name


def found(data, *arguments, status=1):
    results = run_json(data, "check", *arguments, status=status)["results"]
    return [(each["file"], each["other_file"]) for each in results]


def test_a_new_duplicate_fails_with_the_page_and_its_passages_and_is_not_stored(data):
    copy = write("docs/team/hives.md", HIVES.replace("Read this before you go up.", "Hello."))
    output = run(data, "check", copy, status=1).stdout
    assert output.startswith('docs/team/hives.md:5: Likely duplicate of docs/bees.md ("Roof bees")')
    assert "Line 6 (copied): Wear a veil and gloves" in output
    assert run_json(data, "status")["articles"] == len(TITLES) + 1


def test_a_file_never_matches_its_own_indexed_version(data, monkeypatch):
    write("docs/bees.md", HIVES + "Close the hatch behind you.\n")
    assert run(data, "check", "docs").stdout == f"No new duplicates in {len(TITLES) + 1} files.\n"
    monkeypatch.chdir("docs/team")
    assert found(data, "../bees.md", status=0) == []


def test_a_file_outside_the_folder_is_no_version_of_its_namesake(data):
    assert found(data, write("bees.md", HIVES), "docs/team/code-review.md") == [("bees.md", "docs/bees.md")]


def test_two_new_files_that_duplicate_each_other_are_reported_once(data):
    assert found(data, write("docs/kiln.md", KILN), status=0) == []
    pair = found(data, "docs/kiln.md", write("docs/firing.md", KILN + "Unload on Monday.\n"))
    assert pair == [("docs/kiln.md", "docs/firing.md")]


def test_new_files_meet_old_and_new_ones_when_the_text_is_on_a_search_server(
    data, search_url, index_prefix, monkeypatch
):
    monkeypatch.setenv("MERGEWISE_ELASTICSEARCH_URL", search_url)
    monkeypatch.setenv("MERGEWISE_ELASTICSEARCH_INDEX", index_prefix)
    run(data, "reindex")
    files = write("docs/hives.md", HIVES), write("docs/kiln.md", KILN), write("docs/firing.md", KILN + "Be calm.\n")
    assert found(data, *files) == [("docs/hives.md", "docs/bees.md"), ("docs/kiln.md", "docs/firing.md")]


@pytest.mark.parametrize("edit", [lambda text: text, lambda text: text.replace("Roof bees", "Hives") + "Be calm.\n"])
def test_a_renamed_file_is_no_duplicate_of_its_old_self(data, edit):
    Path("docs/bees.md").unlink()
    checked = run_json(data, "check", "docs/bees.md", write("docs/team/hives.md", edit(HIVES)), "logo.png")
    assert (checked["results"], checked["skipped"]) == ([], ["docs/bees.md", "logo.png"])


def test_a_root_that_holds_only_the_new_file_has_lost_no_page(data):
    Path("staged").mkdir()
    (finding,) = run_json(data, "check", write("staged/hives.md", HIVES), "--root", "staged", status=1)["results"]
    assert (finding["id"], finding["other"]["id"]) == ("site/hives.md", "site/bees.md")


def test_the_baseline_accepts_a_pair_through_a_rename_until_the_pair_is_gone(data):
    baseline = Path("mergewise-baseline.json")
    run(data, "check", write("docs/hives.md", HIVES + "Be calm.\n"), "--update-baseline")
    assert json.loads(baseline.read_text()) == [["site/bees.md", "site/hives.md"]]
    Path("docs/bees.md").rename("docs/apiary.md")
    assert run_json(data, "check", "docs")["accepted"] == 1
    run(data, "check", write("docs/hives.md", KILN), "docs/apiary.md", "--update-baseline")
    assert json.loads(baseline.read_text()) == []


def test_a_pair_that_a_reviewer_keeps_apart_passes(data):
    write("docs/hives.md", HIVES)
    run(data, "index", "docs", "--prefix", "site/")
    assert len(found(data, "docs")) == 1
    run(data, "decide", "distinct", "site/hives.md", "site/bees.md")
    assert found(data, "docs", status=0) == []


def test_an_annotation_is_one_line_whatever_the_file_is_called_or_says(data):
    copy = write("docs/a,b: 100%.md", HIVES.replace("club**", "club** 100%0A::warning::"))
    annotation, summary = run(data, "check", copy, "--format", "github", status=1).stdout.splitlines()
    assert annotation.startswith("::error file=docs/a%2Cb%3A 100%25.md,line=")
    assert "%0ALine " in annotation and "club 100%250A::warning" in annotation
    assert summary == "1 new duplicate in 1 file."


def test_what_cannot_be_checked_ends_with_another_status_than_a_duplicate(data):
    Path("docs/latin.md").write_bytes(b"Caf\xe9")
    assert "latin.md: The file is not in UTF-8." in run(data, "check", "docs/latin.md", status=2).stderr
    assert "typo.md" in run(data, "check", "docs/typo.md", status=2).stderr
    assert "list of pairs" in run(data, "check", "docs", "--baseline", write("bad.json", "{}"), status=2).stderr
    assert "There is no index" in run("elsewhere", "check", "docs", status=2).stderr
