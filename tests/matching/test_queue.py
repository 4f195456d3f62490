"""What the queue holds, for a wiki that is built at once and one that changes page by page."""

from random import Random

import pytest
import sqlalchemy as sql
from msgspec.structs import replace

from indexer.article import Article
from indexer.sources.items import Removal
from indexer.stores import articles
from searchapi.merges.duplicates import duplicates
from searchapi.merges.queue import pairs
from tests.matching.pages import news, villages
from tests.wikis import empty_wiki


def build(wiki, pages):
    wiki.write(pages, wait=False)
    wiki.runner.settle(rebuild=True)
    return wiki


def queued(wiki, least=0.5):
    return {frozenset((pair.source.id, pair.target.id)) for pair in pairs(wiki.index, 1000, least).results}


def partners(wiki, article, **options):
    return [each.id for each in duplicates(wiki.index, articles.find(wiki.index.catalog, article), **options)]


def copy_of(article, number=1):
    return replace(article, id=f"{article.id}+{number}", title=article.title and f"{article.title} (old)")


@pytest.fixture
def wiki(tmp_path):
    with empty_wiki(tmp_path / "wiki") as opened:
        yield opened


def test_a_series_stays_out_while_a_copy_inside_it_is_found(wiki):
    series = villages(200)
    build(wiki, [*series, copy_of(series[7])])
    assert queued(wiki, 0.2) == {frozenset(("village-7", "village-7+1"))}
    assert partners(wiki, "village-8") == []


@pytest.mark.parametrize("copies", [3, 40])
def test_every_one_of_many_copies_is_in_the_queue(wiki, copies):
    pages = news(30)
    build(wiki, [*pages, *(copy_of(pages[4], number) for number in range(copies))])
    assert {f"news-4+{number}" for number in range(copies)} <= set().union(*queued(wiki))


def test_a_passage_goes_into_the_page_that_holds_it(wiki):
    pages = news(40)
    whole = Article("whole", "\n".join(page.text for page in pages[30:]))
    build(wiki, [*pages[:31], whole])
    assert ("news-30", "whole") in [(pair.source.id, pair.target.id) for pair in pairs(wiki.index, 50, 0.5).results]


def test_disambiguation_pages_editions_and_empty_pages_stay_out(wiki):
    page = news(1)[0]
    listing = "Mercury may refer to:\nMercury, a planet\nMercury, a metal\nMercury, a Roman god"
    pages = [page, replace(copy_of(page), edition="v1"), Article("a", listing, "Mercury"), Article("b", listing, "Hg")]
    build(wiki, [*pages, Article("c", "", "Stub"), Article("d", " ", "Stub page")])
    assert queued(wiki, 0) == set()


def test_pages_of_one_word_or_only_function_words_break_nothing(wiki):
    build(wiki, [Article("a", "Heron"), Article("b", "to be or not to be"), Article("c", "A heron is a wading bird.")])
    assert partners(wiki, "a", min_score=0)[0] == "c"
    assert partners(wiki, "b") == []


def test_an_edit_and_a_delete_reach_the_queue_without_a_new_generation(wiki):
    pages = news(60)
    build(wiki, pages)
    generation, pair = wiki.index.catalog.state().generation, frozenset(("news-3", "new"))
    wiki.write([Article("new", pages[3].text)])
    assert pair in queued(wiki) and partners(wiki, "news-3")[0] == "new"
    wiki.write([Article("new", pages[20].text)])
    assert pair not in queued(wiki, 0.2) and frozenset(("news-20", "new")) in queued(wiki)
    wiki.write([Removal("new")])
    assert "new" not in set().union(*queued(wiki, 0))
    assert wiki.index.catalog.state().generation == generation


def test_a_wiki_grown_page_by_page_agrees_with_one_built_at_once(wiki, tmp_path):
    originals = [*news(70), *villages(50)]
    shortened = [replace(copy_of(page), text=page.text[: len(page.text) * 4 // 5]) for page in originals[:60:2]]
    pages = [*originals, *shortened, *map(copy_of, originals[70::5])]
    Random(0).shuffle(pages)
    for page in pages:
        wiki.write([page])
    with empty_wiki(tmp_path / "at-once") as other:
        grown, built = queued(wiki), queued(build(other, pages))
    assert len(built) >= 40
    assert len(grown & built) >= 0.95 * len(grown | built)


def test_a_new_page_makes_no_query_that_walks_the_whole_generation(wiki):
    pages, plans = [*news(200), *villages(200)], []
    build(wiki, pages)

    @sql.event.listens_for(wiki.index.catalog.engine, "before_cursor_execute")
    def explain(connection, cursor, statement, parameters, context, many):
        if statement.startswith(("SELECT", "UPDATE", "DELETE")):
            steps = cursor.connection.execute(f"explain query plan {statement}", parameters[0] if many else parameters)
            plans.extend(step[3] for step in steps)

    wiki.write([copy_of(pages[0])])
    assert any("pairs" in plan for plan in plans)
    assert [plan for plan in plans if plan.endswith("(generation=?)")] == []


def test_a_list_pasted_as_one_line_goes_into_the_page_that_holds_it(wiki):
    pages = news(60)
    lines = [" ".join(page.text.replace(".", "").split()[:12]) for page in pages[20:]]
    whole = Article("whole", "\n".join([*(page.text for page in pages[10:20]), *lines]))
    build(wiki, [*pages[:10], whole, Article("pasted", " ".join(lines))])
    assert frozenset(("pasted", "whole")) in queued(wiki)


def test_a_short_page_that_was_cut_off_is_found_among_pages_that_open_as_it_does(wiki):
    pages = news(40)
    opening = "This page is part of the newsroom's archive of reports."
    briefs = [replace(page, text=f"{opening} {' '.join(page.text.split()[:70])}") for page in pages]
    cut = [Article(f"{page.id}+cut", page.text[: len(page.text) * 9 // 10]) for page in briefs[:10]]
    build(wiki, [*briefs, *cut])
    assert {frozenset((page.id, f"{page.id}+cut")) for page in briefs[:10]} <= queued(wiki)


@pytest.mark.parametrize(("title", "is_flagged"), [("Bush fire", True), ("Bush fires 2", False)])
def test_a_numbered_title_over_other_words_is_a_sequel(wiki, title, is_flagged):
    first, *others = news(40)
    words = first.text.replace(".", "").split()
    retold = " ".join(words[:6] + [word for at, word in enumerate(words[6:120]) if at % 5])
    build(wiki, [*others[10:], replace(first, title="Bush fires"), Article("second", retold, title)])
    assert (frozenset(("news-0", "second")) in queued(wiki)) == is_flagged


def test_a_row_of_pages_made_from_one_placeholder_is_not_flagged(wiki):
    text = "This list gives the name, county and postal code of each place, in the order of the alphabet."
    build(wiki, [*news(30), *(Article(letter, text, f"List of places: {letter}") for letter in "UVWXYZ")])
    assert queued(wiki) == set()
