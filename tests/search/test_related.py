import itertools
import json
from collections import Counter

import pytest

from indexer.article import Article
from indexer.relatedness.matrix import Words, matrix_measures
from indexer.relatedness.model import ROOTS, edge_measures, shipped
from indexer.relatedness.printed import printed_index
from indexer.stores import articles, neighbours
from indexer.work.asking import edge_between
from searchapi.compare import compare
from searchapi.related import related
from tests.commands import run


def find(wiki, name):
    return articles.find(wiki.index.catalog, name)


def titles(wiki, name, limit=10):
    return [each.title for each in related(wiki.index, find(wiki, name), limit)]


def compared(wiki, a, b, **options):
    return compare(wiki.index, find(wiki, a), find(wiki, b), **options)


def test_related_articles_are_on_the_subject_and_scored_as_compare_scores_them(handbook):
    found = related(handbook.index, find(handbook, "Annual leave"))
    assert {"Parental leave", "Sick leave"} & {each.title for each in found[:3]}
    assert [each.score for each in found] == sorted((each.score for each in found), reverse=True)
    for each in found:
        assert compared(handbook, each.id, "Annual leave").relatedness == pytest.approx(each.score, abs=0.002)


def test_a_list_has_no_copy_of_the_article_and_one_of_any_other(wiki):
    assert "Sick leave" in titles(wiki, "Annual leave")
    stored = articles.load(wiki.index.catalog, [find(wiki, name).key for name in ("Annual leave", "Sick leave")])
    wiki.write(
        [Article(f"c{each.key}", each.article.text, f"Copy of {each.article.title}", "wikitext") for each in stored]
    )
    found = titles(wiki, "Annual leave")
    assert "Copy of Annual leave" not in found
    assert ("Sick leave" in found) + ("Copy of Sick leave" in found) <= 1


def test_a_series_takes_few_places_and_others_are_sought_beyond_it(wiki):
    text = "Gauge {0} is a river gauge of the flood warning network. It reports the water level by radio to base {0}."
    wiki.write([Article(f"g{n}", text.format(n + 100), f"Gauge {n + 100}") for n in range(40)])
    found = titles(wiki, "g7")
    assert sum(title.startswith("Gauge") for title in found) == 3
    assert "Heron river gauge" in found


def test_a_high_limit_goes_past_the_stored_neighbours(handbook):
    assert len(set(titles(handbook, "Onboarding", 40))) > 16


def test_a_removed_article_leaves_a_list_that_was_just_asked_for(wiki):
    first = titles(wiki, "Annual leave")[0]
    wiki.remove([first])
    assert first not in titles(wiki, "Annual leave")


def test_the_matrix_has_the_measures_of_single_pairs(handbook):
    view = handbook.index.view()
    keys = view.snapshot.keys()[::3]
    lists = neighbours.lists(view.catalog, view.generation.number, keys.tolist())
    fingerprints = view.snapshot.take(keys).fingerprints
    matrices = matrix_measures(fingerprints, Words(fingerprints), lists)
    for a, b in itertools.combinations(range(len(keys)), 2):
        for name, (value,) in edge_measures(edge_between(view, *keys[[a, b]].tolist()), lists).items():
            assert matrices[name][a, b] == pytest.approx(value, abs=0.003), name


def test_more_in_common_never_scores_less():
    assert all(side[name] >= 0 for side in (shipped().short, shipped().long) for name in ROOTS)


def test_relatedness_tells_the_same_subject_from_a_near_one_and_a_far_one(handbook):
    scores = [
        compared(handbook, "Parental leave", other).relatedness
        for other in ("Parental leave", "Time off for new parents", "Payroll", "Sensor calibration")
    ]
    assert scores == sorted(scores, reverse=True)
    assert scores[0] == 1 and scores[1] > 0.7 and scores[-1] < 0.3


def test_compare_says_why_a_pair_is_not_in_the_queue(api):
    found = api.get("/api/v1/compare?a=Parental leave&b=Sensor calibration").json
    assert found["merge_probability"] < 0.05
    assert not found["neighbours"] and "neighbours" in found["standing"]
    assert found["a"]["rivals"][0]["title"] == "Time off for new parents"
    assert {"similarity_index", "jaccard"} <= found["measures"].keys()


def test_the_printed_index_follows_the_papers_formula(handbook):
    """With fewer than eight words, each is a cluster, whose weight count² / count is its count."""
    fingerprinter = handbook.index.view().generation.fingerprinter

    def vector(word):
        return fingerprinter.vectors.table[fingerprinter.vectors.spell([word])[0]].sum(axis=0)

    def h(a, b):
        return sum(count * max(vector(word) @ vector(other) for other in b) for word, count in Counter(a).items())

    a, b = ["river", "river", "flood"], ["lake", "piano", "piano", "piano"]
    assert printed_index(fingerprinter, "The river, the river flood", " ".join(b)) == pytest.approx(
        (h(a, b) + h(b, a)) / 2, rel=1e-4
    )
    assert printed_index(fingerprinter, "", "lake") == 0
    assert compared(handbook, "VPN", "Payroll", recipe="printed").measures.similarity_index > 1


def test_all_lists_go_into_one_file_that_is_safe_inside_a_script(wiki, tmp_path):
    wiki.write([Article("x", "Paid holiday and annual leave for employees.", "</script> leave")])
    target = tmp_path / "related.json"
    run(wiki.settings.data, "related", "--all", "--limit", "3", "--output", str(target))
    lists = json.loads(target.read_text())
    assert "<" not in target.read_text() and lists["x"]["title"] == "</script> leave"
    assert len(lists) == len(wiki.index.view().snapshot)
    assert [each["title"] for each in lists["x"]["related"]] == titles(wiki, "x", 3)


def test_the_commands_print_what_they_find(handbook):
    data = handbook.settings.data
    assert "Bicycle parking" in run(data, "search", "bike").output
    assert "Sick leave" in run(data, "related", "Annual leave", "--format", "csv").output
    assert "Merge probability" in run(data, "compare", "VPN", "Payroll").output
