import csv
import io
import json
import os
import resource
import subprocess
import sys

import pytest

from tests.commands import command, run, run_json
from tests.wikis import SAMPLE, sample_wiki


@pytest.fixture
def data(tmp_path):
    sample_wiki(tmp_path / "data").close()
    return tmp_path / "data"


def one_sentence(output):
    (line,) = output.splitlines()
    assert line.startswith("Error: ")
    return line


def test_the_demo_prints_duplicates_and_never_touches_the_real_index(tmp_path):
    output = run(tmp_path / "real", "demo", "--no-serve", env={"MERGEWISE_DATABASE_URL": f"sqlite:///{tmp_path}/a"})
    assert "Portugal office" in output.stdout and "Lisbon office" in output.stdout
    assert list(tmp_path.iterdir()) == []


def test_indexing_reports_bad_lines_with_their_places_and_indexes_the_rest(data, tmp_path):
    source = tmp_path / "more.jsonl"
    source.write_text('{"id": "a", "text": "Bees."}\nnonsense\n{"id": "b", "text": ""}\n{"id": "c"}\n')
    result = run(data, "index", source, status=1)
    assert "(2 added)" in result.stdout
    assert [line.partition(": ")[0] for line in result.stderr.splitlines()] == [f"{source}, line {n}" for n in (2, 4)]


def test_a_catalog_that_was_emptied_is_not_taken_for_a_wiki_without_duplicates(data):
    (data / "catalog.sqlite").write_bytes(b"")
    assert "no index" in one_sentence(run(data, "pairs", status=1).stderr)


def test_untitled_articles_are_listed_by_their_first_words(data, tmp_path):
    text = "The beehives on the roof are inspected every second Tuesday by the apiary club, in veils and gloves."
    (tmp_path / "bees.jsonl").write_text("".join(json.dumps({"id": id, "text": text}) + "\n" for id in "ab"))
    run(data, "index", tmp_path / "bees.jsonl")
    assert "a: The beehives on the roof" in run(data, "pairs").stdout


def test_a_dump_that_is_cut_off_keeps_its_whole_pages_and_says_so(tmp_path):
    cut = SAMPLE.read_bytes()[:20_000]
    (tmp_path / "cut.xml").write_bytes(cut)
    report = run_json(tmp_path / "data", "index", tmp_path / "cut.xml", status=1)
    assert report["added"] + report["redirects"] == cut.count(b"</page>")
    assert "cut off" in report["problems"][0]["message"]


def test_a_table_is_read_by_named_columns_and_removed_as_a_source(data, tmp_path):
    table, before = tmp_path / "faq.csv", run_json(data, "status")["articles"]
    table.write_text("Nr;Question;Answer\n1;Bees?;On the *roof*.\n")
    columns = ("--column", "id=Nr", "--column", "title=Question", "--column", "text=Answer")
    assert run_json(data, "index", table, "--prefix", "faq/", "--markup", "markdown", *columns)["added"] == 1
    assert "faq/" in run(data, "status").stdout
    assert run(data, "remove", "--source", table).stdout == "Removed 1 article.\n"
    assert run_json(data, "status")["articles"] == before


def test_a_pipe_only_adds_unless_it_is_given_a_name(data):
    def pipe(id, *options):
        arguments = command(data, "index", "-", "--kind", "jsonl", "--format", "json", *options)
        return json.loads(subprocess.check_output(arguments, input=json.dumps({"id": id, "text": id}), text=True))

    pipe("bees")
    assert pipe("kiln")["removed"] == 0
    assert pipe("kiln", "--name", "standard input")["removed"] == 1


def test_duplicates_are_asked_for_by_title_or_id_and_a_page_without_any_gets_none(data):
    (best, *_) = run_json(data, "duplicates", "portugal office")["results"]
    assert best["title"] == "Lisbon office"
    rows = csv.DictReader(io.StringIO(run(data, "duplicates", best["id"], "--format", "csv").stdout))
    assert next(rows)["title"] == "Portugal office"
    run(data, "remove", "Portugal office")
    assert run(data, "duplicates", "Lisbon office", "--min-score", "0.9").stdout.startswith("None:")
    assert len(run_json(data, "duplicates", "Lisbon office", "--min-score", "0", "--limit", "3")["results"]) == 3


def test_removing_an_unknown_article_removes_nothing(data):
    assert "Nothing" in one_sentence(run(data, "remove", "Lisbon office", "Nothing", status=1).stderr)
    run(data, "duplicates", "Lisbon office")


def test_status_shows_no_secret(data):
    secret = {"MERGEWISE_SOURCE_PASSWORD": "hunter2", "MERGEWISE_BROKER_URL": "redis://:hunter2@127.0.0.1:1"}
    for output in ("table", "json", "csv"):
        shown = run(data, "status", "--format", output, env=secret).stdout
        assert "cluster" in shown and "hunter2" not in shown


@pytest.mark.parametrize(
    ("arguments", "environment", "cause"),
    [
        (["status"], {"MERGEWISE_LANGAUGE": "it"}, "did you mean LANGUAGE?"),
        (["status"], {"MERGEWISE_PROCESSES": "many"}, "PROCESSES is wrong"),
        (["index", "missing.xml"], {}, "Cannot read missing.xml"),
        (["index", SAMPLE, "--category", "People"], {}, "does not apply"),
        (["index", SAMPLE, "--follow"], {}, "Only a live wiki"),
        (["remove", "--source", "other"], {}, "No source"),
        (["duplicates", "Lisbon office", "--limit", "101"], {}, "limit"),
    ],
)
def test_a_mistake_gets_one_sentence(data, arguments, environment, cause):
    assert cause in one_sentence(run(data, *arguments, env=environment, status=1).stderr)


def test_a_question_or_a_mistyped_source_makes_no_data_folder(tmp_path):
    assert "There is no index" in one_sentence(run(tmp_path / "data", "status", status=1).stderr)
    run(tmp_path / "data", "index", "missing.xml", status=1)
    assert not (tmp_path / "data").exists()


def test_a_truncated_catalog_gets_one_sentence(data):
    os.truncate(data / "catalog.sqlite", 40_000)
    assert "catalog.sqlite" in one_sentence(run(data, "status", status=1).stderr)


def test_a_truncated_index_file_is_rebuilt(data, caplog):
    for path in data.glob("replicas/*/*/[0-9]*/*"):
        os.truncate(path, path.stat().st_size // 2)
    assert run_json(data, "search", "Lisbon office")["results"][0]["title"] == "Lisbon office"
    assert "damaged" in caplog.text


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux, to take root's privileges away")
def test_a_read_only_data_folder_gets_one_sentence(data):
    unprivileged = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"] if os.geteuid() == 0 else []
    subprocess.run(["chmod", "-R", "a-w", data], check=True)
    done = subprocess.run([*unprivileged, *command(data, "index", SAMPLE)], capture_output=True, text=True)
    subprocess.run(["chmod", "-R", "u+w", data], check=True)
    assert str(data) in one_sentence(done.stderr)


def test_a_full_disk_gets_one_sentence_and_loses_nothing(data, tmp_path):
    before, source = run_json(data, "pairs"), tmp_path / "large.jsonl"
    source.write_text("".join(json.dumps({"id": f"n{n}", "text": f"{n} " * 100_000}) + "\n" for n in range(10)))
    done = subprocess.run(
        command(data, "index", source),
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2**20, 2**20)),
    )
    assert "disk" in one_sentence(done.stderr)
    assert run_json(data, "pairs") == before


def test_help_imports_nothing_heavy():
    listing = "import sys, mergewise, searchapi.cli.main as cli; cli.with_commands(); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", listing], text=True).split())
    assert not loaded & {"numpy", "sqlalchemy", "flask", "celery", "requests"}
