import json
from dataclasses import asdict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from searchapi.triage import likeness, passages
from searchapi.triage.passages import align
from searchapi.triage.sentences import split_sentences
from tests.triage.corpus import SmallCorpus, align_sample, document, sample, sample_corpus, sample_pairs


def passage(side, start):
    (found,) = [each for each in side.passages if each.text.startswith(start)]
    return found


def test_a_pasted_page_is_copied_but_for_its_own_sentence():
    alignment = align_sample("Shipping firmware", "Release checklist")
    *pasted, own = alignment.source.passages
    assert {each.mark for each in pasted} == {"copied"}
    assert [alignment.target.passages[each.partner].text for each in pasted] == [each.text for each in pasted]
    assert (own.mark, own.partner) == ("only", None)


def test_a_sentence_in_other_words_is_linked_both_ways():
    alignment = align_sample("Reviewing pull requests", "Code review")
    one, other = passage(alignment.source, "Wait for"), passage(alignment.target, "Make sure")
    assert (one.mark, one.partner, other.mark, other.partner) == ("reworded", other.index, "reworded", one.index)


@pytest.mark.parametrize(("source", "target"), sample_pairs())
def test_much_of_a_duplicate_has_partners(source, target):
    assert align_sample(source, target).source.shares["only"] < 0.6


@pytest.mark.parametrize(
    ("a", "b"),
    [("Sabbaticals", "Annual leave"), ("Heron river gauge", "Kestrel weather station"), ("Phishing", "VPN")],
)
def test_related_pages_have_next_to_none(a, b):
    assert align_sample(a, b).source.shares["only"] > 0.9


def test_only_the_planted_facts_conflict():
    found = [conflict for pair in sample_pairs() for conflict in align_sample(*pair).conflicts]
    assert [(each.source.value, each.target.value) for each in found] == [
        ("60", "30"),
        ("April 1, 2024", "1 March 2024"),
    ]


def test_a_passage_comes_in_pieces_around_its_disputed_facts():
    disputed = passage(align_sample("Getting reimbursed", "Expense claims").target, "Submit")
    assert disputed.pieces() == [("Submit your claim within ", False), ("30", True), (" days of the purchase.", False)]


def test_a_sentence_split_in_two_has_no_conflict_with_its_halves():
    whole = document("The northern depot stores 40 gauges and the southern depot stores 25 gauges.")
    halves = document("The northern depot stores 40 gauges. The southern depot stores 25 gauges.")
    alignment = align(whole, halves, sample_corpus())
    assert [each.partner for each in alignment.target.passages] == [0, 0]
    assert alignment.conflicts == []


def test_what_a_series_shares_is_boilerplate_and_a_copy_is_not():
    offices = align_sample("Portugal office", "Lisbon office").source
    assert passage(offices, "The kitchen").boilerplate
    assert not passage(offices, "The entrance").boilerplate
    assert align_sample("Shipping firmware", "Release checklist").source.shares["boilerplate"] == 0


def test_a_negation_is_not_hidden_in_a_match():
    rule = "Contractors are {}allowed to connect personal computers to the office network on weekdays."
    (found,) = align(document(rule.format("not ")), document(rule.format("")), sample_corpus()).source.passages
    assert found.partner == 0
    assert found.adds_detail


def test_repeated_sentences_are_linked_in_order():
    page = document("Restart it. Wait for the light. Restart it.")
    assert [each.partner for each in align(page, page, sample_corpus()).source.passages] == [0, 1, 2]


def test_japanese_is_aligned():
    a = document("この村の人口は380人です。名物はりんごのお菓子。")
    b = document("駅から港まで歩けます。この村の人口は270人です。")
    alignment = align(a, b, SmallCorpus())
    assert [each.partner for each in alignment.source.passages] == [1, None]
    assert [(each.source.value, each.target.value) for each in alignment.conflicts] == [("380", "270")]


def test_the_rest_of_a_very_long_article_is_kept_unchecked(monkeypatch):
    monkeypatch.setattr(passages, "MAX_SENTENCES", 2)
    page = document("Rain falls. Wind blows. Snow melts. Ice forms.", Later="Fog lifts. Sun shines.")
    alignment = align(page, page, sample_corpus())
    assert [(each.text, each.mark) for each in alignment.source.passages[1:]] == [
        ("Wind blows.", "copied"),
        ("Snow melts. Ice forms.", "unchecked"),
        ("Fog lifts. Sun shines.", "unchecked"),
    ]
    assert not alignment.complete


def test_nearest_in_blocks_equals_the_plain_formula(monkeypatch):
    monkeypatch.setattr(likeness, "_BLOCK_CELLS", 30)
    sentences = split_sentences(sample()["VPN"].text + "\n" + sample()["Remote network access"].text)
    vectors = likeness.vectors_of(*sample_corpus().describe(sentences)[:2])
    rows = list(zip(vectors.words.toarray(), vectors.dense, strict=True))

    def score(a, b):
        shared = np.count_nonzero(a[0] * b[0])
        return (a[0] @ b[0] + a[1] @ b[1]) / 2 * (shared + 1) / (shared + 3)

    expected = np.array([[score(a, b) for b in rows[15:]] for a in rows[:15]])
    for found, table in zip(likeness.nearest(vectors[:15], vectors[15:]), (expected, expected.T), strict=True):
        np.testing.assert_allclose(found.scores, table.max(axis=1), atol=1e-5)
        np.testing.assert_allclose(table[range(len(table)), found.rows], found.scores, atol=1e-5)


texts = st.lists(st.sampled_from(["the ", "rain ", "Gauge ", "5 ", "6 ", "days", ". ", "\n", "雨。", "-"])).map("".join)


@settings(derandomize=True, deadline=None)
@given(texts, texts, texts)
def test_any_two_texts_give_a_consistent_alignment(a, b, c):
    alignment = align(document(a, More=c), document(b), sample_corpus())
    assert json.loads(json.dumps(asdict(alignment), allow_nan=False))["complete"]
    for side, other in ((alignment.source, alignment.target), (alignment.target, alignment.source)):
        for each in side.passages:
            assert each.partner is None if each.mark == "only" else each.partner < len(other.passages)
            assert "".join(text for text, _ in each.pieces()) == each.text
