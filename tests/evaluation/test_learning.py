"""A made-up team that merges near copies of long pages, and keeps near copies of short pages apart."""

import shutil
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from indexer.article import Article
from indexer.errors import Unavailable
from indexer.matching.model import shipped, shipped_name
from indexer.sources.items import Removal
from indexer.stores import articles, assets, neighbours
from indexer.work.asking import edge_between
from searchapi import learning, lessons
from searchapi.evaluation.labels import from_verdicts
from searchapi.triage.verdicts import decide, mark_distinct
from tests.commands import run, run_json
from tests.wikis import empty_wiki

JUDGED = 12


def pages():
    random = Random(0)
    topics = [["".join(random.choices("bdgklmnprstaeiou", k=7)) for _ in range(400)] for _ in range(8)]
    for kind, length in ("long", 40), ("short", 8), ("single", 15):
        for number in range(40 if kind == "single" else JUDGED + 1):
            words = topics[number % len(topics)]
            sentences = [f"The {' '.join(random.choices(words, k=8))}." for _ in range(length + 1)]
            yield Article(f"{kind}{number}", " ".join(sentences[:-1]), random.choice(words), language="en")
            if kind != "single":
                copy = " ".join([*sentences[: length * 3 // 4], sentences[-1]])
                yield Article(f"{kind}{number}+", copy, random.choice(words), language="en")


def judge(wiki, kind, verdict, numbers=range(JUDGED)):
    for number in numbers:
        sides = (articles.find(wiki.index.catalog, f"{kind}{number}{mark}") for mark in ("+", ""))
        decide(wiki.index, *sides, verdict)


def score(wiki, name):
    keys = (articles.find(wiki.index.catalog, f"{name}{mark}").key for mark in ("+", ""))
    return edge_between(wiki.index.view(), *keys)["score"][0]


def weak_scores(wiki):
    view = wiki.index.view()
    singles = [articles.find(view.catalog, f"single{number}").key for number in range(40)]
    return neighbours.lists(view.catalog, view.generation.number, singles)["score"]


@pytest.fixture(scope="module")
def indexed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("indexed")
    with empty_wiki(folder) as wiki:
        wiki.write(list(pages()))
    return folder


@pytest.fixture
def wiki(indexed, tmp_path):
    with empty_wiki(shutil.copytree(indexed, tmp_path / "data")) as opened:
        yield opened


def test_learning_carries_over_to_unjudged_pairs_leaves_weak_ones_weak_and_can_be_undone(wiki):
    judge(wiki, "long", "merge")
    judge(wiki, "short", "distinct")
    data, before, weak = wiki.settings.data, score(wiki, f"short{JUDGED}"), weak_scores(wiki)
    assert run_json(data, "learn", "--dry-run")["improves"]
    assert score(wiki, f"short{JUDGED}") == before

    assert "The refitted model is in use" in run(data, "learn").output
    assert score(wiki, f"short{JUDGED}") < 0.8 * min(before, score(wiki, f"long{JUDGED}"))
    assert weak_scores(wiki).max() < max(0.2, weak.max())
    assert np.mean(weak_scores(wiki)) < np.mean(weak) + 0.01
    assert "was fitted to 24 of these 24 pairs" in run(data, "evaluate", "--verdicts", "--quick", "--report", "").output

    again = learning.learn(wiki)
    assert not again.switched and again.before == again.after

    assert "shipped model is in use again" in run(data, "learn", "--undo").output
    assert score(wiki, f"short{JUDGED}") == before
    assert "nothing to undo" in run(data, "learn", "--undo", status=1).output


def test_a_merge_still_teaches_after_its_source_is_gone(wiki):
    judge(wiki, "long", "merge")
    judge(wiki, "short", "related")
    wiki.write([Removal(f"long{number}+") for number in range(JUDGED)])
    learned = learning.learn(wiki, dry_run=True)
    assert (learned.merges, learned.others) == (JUDGED, JUDGED)
    assert learned.after.log_loss < learned.before.log_loss


def test_a_refit_that_would_flag_weak_pairs_is_not_taken(wiki, monkeypatch):
    judge(wiki, "long", "merge")
    judge(wiki, "short", "distinct")
    monkeypatch.setattr(learning, "LIKELY", 0)
    assert "too many weak pairs" in learning.learn(wiki).outcome
    assert not wiki.index.catalog.state().model


def test_a_verdict_on_a_series_counts_as_its_twenty_likeliest_pairs(wiki):
    members = {articles.find(wiki.index.catalog, f"single{number}").key for number in range(40)}
    mark_distinct(wiki.index, list(members))
    pairs = from_verdicts(wiki.index.view()).pairs
    assert len(pairs) == 20
    assert all(members >= set(keys) and pair.merge is False for keys, pair in pairs.items())


@pytest.mark.parametrize("database", ["", "postgres_url"])
def test_undo_goes_back_one_model_at_a_time_and_only_then_drops_it(tmp_path, request, database):
    with empty_wiki(tmp_path, database_url=database and request.getfixturevalue(database)) as wiki:
        catalog, names = wiki.index.catalog, []
        for offset in (-1, -2):
            lessons.adopt(catalog, replace(shipped(), merge=replace(shipped().merge, offset=offset)), {(1, 2): True})
            names.append(catalog.state().model)
        assets.drop_unused(catalog)
        assert lessons.go_back(catalog) == names[0]
        assets.drop_unused(catalog)
        assert assets.load(catalog, names[0])
        with pytest.raises(Unavailable):
            assets.load(catalog, names[1])
        assert lessons.go_back(catalog) == catalog.state().model == ""


def test_a_model_learned_from_another_releases_is_set_aside(wiki, monkeypatch):
    monkeypatch.setattr(lessons, "shipped_name", lambda: "shipped-earlier")
    lessons.adopt(wiki.index.catalog, shipped(), {})
    wiki.runner.settle()
    assert wiki.index.view().generation.makeup.model == shipped_name()


def test_too_few_verdicts_of_one_kind_are_refused(wiki):
    judge(wiki, "long", "merge")
    judge(wiki, "short", "distinct", range(3))
    judge(wiki, "short", "unsure", range(3, JUDGED))
    assert "but there are 12 and 3" in run(wiki.settings.data, "learn", status=1).output
