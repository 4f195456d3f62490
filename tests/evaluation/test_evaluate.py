from pathlib import Path

import pytest
from lxml import html

from indexer.article import Article
from indexer.stores import articles
from searchapi.evaluation.labels import from_verdicts
from searchapi.evaluation.protocol import Questions
from searchapi.triage.verdicts import decide, undo
from tests.commands import run, run_json
from tests.wikis import client, sample_wiki

PAIRS = "source,target\nPortugal office,Lisbon office\nShipping firmware,Release checklist\n"


@pytest.fixture
def wiki(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with sample_wiki(tmp_path / "data") as opened:
        yield opened


def evaluate(wiki, table, *options):
    Path("labels.csv").write_text(table, encoding="utf-8")
    return run_json(wiki.settings.data, "evaluate", "labels.csv", *options)


def by_method(found, figure):
    return {row["method"]: row for row in found["figures"][figure]["rows"]}


def judge(wiki, source, target, verdict):
    return decide(wiki.index, *(articles.find(wiki.index.catalog, name) for name in (source, target)), verdict)


def test_every_table_of_the_paper_gets_rows_and_a_false_label_lowers_them(wiki):
    found = evaluate(wiki, f"{PAIRS}VPN,Parental leave\n")
    for figure, column in ("whole_corpus", "hit@1"), ("one_of_21", "all"):
        rows = by_method(found, figure)
        assert {row["paper's table"] for row in rows.values()} == {None, 2, 3, 4, 6}
        for method in "mergewise", "TF-IDF", "Vectors: trained", "Vectors: transfer + Jaccard":
            assert rows[method][column] == pytest.approx(2 / 3)
    assert by_method(found, "one_of_21")["Jaccard"]["0–20"] == 0
    assert [row["source"]["title"] for row in found["misses"]["merges"]["rows"]] == ["VPN"]
    assert found["figures"]["queue"]["rows"][0]["flagged_right"] == 2


def test_an_unsure_pair_is_neither_rival_nor_alarm(wiki):
    table = "source,target,verdict\nPortugal office,Release checklist,merge\nPortugal office,Lisbon office,{}\n"
    for verdict, is_shown in ("distinct", True), ("unsure", False):
        misses = evaluate(wiki, table.format(verdict), "--quick")["misses"]
        assert (misses["merges"]["rows"][0]["put first"]["title"] == "Lisbon office") == is_shown
        alarms = [{row["source"]["title"], row["target"]["title"]} for row in misses["alarms"]["rows"]]
        assert ({"Portugal office", "Lisbon office"} in alarms) == is_shown


def test_merge_tags_are_labels(wiki):
    printed = run(wiki.settings.data, "evaluate", "--tags", "--quick").output
    assert "Labels from merge tags. Articles: 66, merges: 1." in printed
    assert "One of 21" in printed
    assert "most differences between methods are chance" in printed


def test_the_verdicts_that_stand_are_labels(wiki):
    judge(wiki, "Portugal office", "Lisbon office", "merge")
    judge(wiki, "VPN", "Sick leave", "distinct")
    undo(wiki.index, judge(wiki, "Mileage", "Business travel", "merge").action)
    found = run_json(wiki.settings.data, "evaluate", "--verdicts", "--quick")
    assert "merges: 1, pairs that are no merge: 1" in found["summary"]
    assert found["figures"]["judged"]["rows"][0]["accuracy"] == 1


def test_a_question_has_the_answer_once_and_never_its_own_source(wiki):
    judge(wiki, "VPN", "Parental leave", "merge")
    view = wiki.index.view()
    questions = Questions.of(view, from_verdicts(view))
    assert 1 < len(set(questions.candidates)) == len(questions.candidates) <= 21
    assert questions.candidates[questions.right].tolist() == questions.answers.tolist()
    assert questions.sources[0] not in questions.candidates


def test_ratings_are_correlated_with_relatedness(wiki):
    table = "a,b,rating\nPortugal office,Lisbon office,5\nSick leave,Parental leave,3\nVPN,Mileage,1\n"
    rows = by_method(evaluate(wiki, table, "--quick"), "ratings")
    assert rows["mergewise"]["spearman"] == pytest.approx(1)
    assert rows["Jaccard"]["pearson"] > 0.8


def test_a_triplet_is_right_if_the_odd_one_is_furthest(wiki):
    found = evaluate(wiki, "a,b,odd\nSick leave,Parental leave,VPN\nSick leave,VPN,Calling in sick\n", "--quick")
    assert by_method(found, "triplets")["mergewise"]["accuracy"] == 0.5
    assert [row["odd"]["title"] for row in found["misses"]["triplets"]["rows"]] == ["Calling in sick"]


def test_the_report_has_its_plots_and_keeps_titles_as_text(wiki):
    title = '<script>alert("x")</script>'
    wiki.write([Article("odd", "Bees dance to tell of flowers.", title, url="javascript:alert(1)")])
    evaluate(wiki, f"{PAIRS}odd,VPN\n<img src=x>,VPN\n", "--quick")
    page = html.parse("mergewise-evaluation.html")
    assert page.xpath("//svg/path[@class='curve']") and page.xpath("//svg/circle")
    assert title in page.xpath("//td/text()")
    assert "<img src=x>" in page.xpath("string(//li)")
    assert not page.xpath("//script | //img | //link | //a[not(starts-with(@href, 'http'))]")


@pytest.mark.parametrize(
    "arguments, status, cause",
    [
        ([], 2, "Give one of"),
        (["--tags", "--verdicts"], 2, "Give one of"),
        (["--tags", "--report", "nowhere/report.html"], 2, "does not exist"),
        (["labels.csv", "--report", "labels.csv"], 2, "would overwrite"),
        (["missing.csv"], 1, "Cannot read missing.csv"),
        (["--verdicts"], 1, "There are no merges to evaluate"),
        (["labels.csv"], 1, "'x' is no article's id or title"),
    ],
)
def test_what_cannot_be_evaluated_is_refused_with_the_cause(wiki, arguments, status, cause):
    Path("labels.csv").write_text("a,b\nx,y\n")
    assert cause in run(wiki.settings.data, "evaluate", *arguments, status=status).output


def test_summed_vectors_plus_jaccard_rank_on_the_command_line_and_in_the_api(wiki):
    found = run_json(wiki.settings.data, "duplicates", "Shipping firmware", "--ranking", "sum-jaccard")["results"]
    assert found[0]["title"] == "Release checklist"
    assert [each["score"] for each in found] == sorted((each["score"] for each in found), reverse=True)
    assert found[0]["score"] == pytest.approx(found[0]["cosine"] + found[0]["jaccard"], abs=1e-3)
    id = articles.find(wiki.index.catalog, "Shipping firmware").id
    assert client(wiki).get(f"/api/v1/duplicates/sum-jaccard?id={id}").json["results"] == found
