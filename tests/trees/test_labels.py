import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.text.document import Document, Section
from indexer.text.function_words import listed
from indexer.text.phrases import PHRASES, introduction, key_phrases
from searchapi.trees.build import build_tree
from searchapi.trees.labels import MAX_LENGTH
from searchapi.trees.tree import Leaf


def phrases(title, text, language="en"):
    return key_phrases(title, introduction(title, Document([Section("", text)])), listed(language))


def labels_of_halves(articles):
    half = np.arange(len(articles)) < len(articles) // 2
    tree = build_tree(articles, 0.1 + 0.6 * (half[:, None] == half))
    return tree.node(tree.root).label, {tree.node(child).label for child in tree.children(tree.root)}


def test_phrases_are_the_titles_then_the_openings_as_spelt():
    found = phrases("Teal (bird)", "The teal (Anas crecca) is a dabbling duck that breeds in Northern Europe.")
    assert found == ["Teal", "bird", "dabbling duck", "Northern Europe"]


def test_notes_and_infobox_rows_before_the_first_paragraph_are_skipped():
    text = (
        "For the village of Orla in the eastern mountains, see the list of villages.\nMayor Ann Smith\n"
        "Orla is a fishing port on the Grey Sea, founded in 1204 and known for its herring market."
    )
    assert phrases("Orla", text) == ["Orla", "fishing port", "Grey Sea", "herring market"]


def test_other_languages_are_parted_by_their_own_function_words():
    assert "Lago Maggiore" in phrases("Stresa", "Stresa è un comune sul Lago Maggiore, in Piemonte.", "it")
    assert "弦楽器" in phrases("三味線", "三味線は、日本の弦楽器である。", "ja")


@given(st.text(), st.text())
@settings(derandomize=True, deadline=None)
def test_any_text_gives_a_few_distinct_phrases(title, text):
    found = phrases(title, text)
    assert len({phrase.lower() for phrase in found}) == len(found) <= PHRASES


def test_a_group_is_named_by_what_sets_it_apart_and_its_parent_by_what_all_share():
    texts = [f"A {kind} painter of the Renaissance." for kind in ("Dutch", "Flemish", "Venetian")]
    texts += [f"A {kind} composer of the Renaissance." for kind in ("Roman", "Spanish", "Welsh")]
    articles = [Leaf(str(n), f"Person{n}", phrases("", text)) for n, text in enumerate(texts)]
    assert labels_of_halves(articles) == ("Renaissance", {"Painter", "Composer"})


def test_a_whole_phrase_beats_its_words_and_keeps_its_own_capitals():
    articles = [Leaf(str(n), f"T{n}", ["iOS apps" if n < 3 else "window managers"]) for n in range(6)]
    assert labels_of_halves(articles)[1] == {"iOS apps", "Window managers"}


def test_a_category_that_fits_beats_a_phrase_but_upkeep_categories_never_show():
    articles = [Leaf(str(n), f"T{n}", ["stream"], ["Rivers_of_Wales"]) for n in range(3)]
    articles += [Leaf(str(n), f"T{n}", ["castle"], ["Wales stubs", "Articles lacking sources"]) for n in range(3, 6)]
    assert labels_of_halves(articles)[1] == {"Rivers of Wales", "Castle"}


def test_articles_with_nothing_in_common_are_named_by_title_or_id():
    articles = [Leaf("1", "Tin"), Leaf("2", "Opera"), Leaf("x3"), Leaf("x4")]
    assert labels_of_halves(articles)[1] == {"Opera, Tin", "x3, x4"}


names = st.sampled_from(["", " ", "Oak", "oaks", "red oak", "Old red oak", "Elm", "x" * 200])


@pytest.mark.parametrize("levels", [None, 2])
@given(st.lists(st.tuples(names, st.lists(names, max_size=3), st.lists(names, max_size=1)), max_size=30))
@settings(derandomize=True, deadline=None, max_examples=60)
def test_every_label_is_short_and_differs_from_its_parents_and_siblings(levels, fields):
    articles = [Leaf(str(number), *field) for number, field in enumerate(fields)]
    tree = build_tree(articles, np.random.default_rng(0).random((len(fields),) * 2), levels=levels)
    for group in tree.groups:
        family = [group.label] + [tree.node(child).label for child in group.children if child >= len(articles)]
        assert len(set(family)) == len(family)
        assert 0 < len(group.label.strip()) <= MAX_LENGTH + len(" (10)")


def test_a_group_is_not_named_by_a_piece_of_its_parents_label():
    articles = [Leaf(str(n), f"T{n}", ["window", "tiles"] if n < 4 else [], ["Window managers"]) for n in range(8)]
    root, halves = labels_of_halves(articles)
    assert root == "Window managers"
    assert "Tiles" in halves
