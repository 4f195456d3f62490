import pytest

from indexer.article import Article
from indexer.errors import BadInput
from indexer.sources.items import Alias
from indexer.stores.writes import write
from searchapi.evaluation.label_table import from_table
from searchapi.evaluation.labels import Labelled
from tests.wikis import empty_wiki

TITLES = {"10": "Café", "20": "Tea, green", "1984": "Cocoa", "40": "1984", "50": "Twin", "60": "Twin"}
CAFE, TEA, COCOA, NOVEL = 1, 2, 3, 4


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    with empty_wiki(tmp_path_factory.mktemp("data")) as wiki:
        pages = [Article(id, "Some text.", title) for id, title in TITLES.items()]
        write(wiki.index.catalog, [*pages, Alias("70", "Coffee house", "Café")])
        yield wiki.index.catalog


@pytest.fixture
def read(catalog, tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "labels.csv").write_bytes(text.encode(encoding))
        return from_table(catalog, tmp_path / "labels.csv")

    return read


@pytest.mark.parametrize(
    "text, encoding",
    [
        ("source,target\n10,20\n", "utf-8"),
        ('Merges of May\r\n\r\nSource page;Target page;Note\r\ncafé ;"Tea, green";\r\n;;\r\n', "utf-8-sig"),
        ("TO\tFROM\nTea,_green\tCoffee house", "utf-16"),
        ("source,target,verdict,score,source_id,target_id\nTwin,Twin,Yes,0.9,10.0,20.0\n", "utf-8"),
    ],
)
def test_a_pair_is_the_same_however_the_table_is_saved(read, text, encoding):
    assert list(read(text, encoding).pairs.values()) == [Labelled(CAFE, TEA, True)]


def test_a_name_that_is_an_id_and_a_title_is_read_like_the_rest_of_its_column(read):
    assert [pair.source for pair in read("a,b\n1984,20\nCafé,20\n").pairs.values()] == [NOVEL, CAFE]
    assert [pair.source for pair in read("a,b\n1984,20\n10,20\n").pairs.values()] == [COCOA, CAFE]


def test_verdicts_count_for_against_or_neither_way(read):
    labels = read("source,target,verdict\n10,20,merge\n10,40,related\n20,40,\n")
    assert [pair.merge for pair in labels.pairs.values()] == [True, False, None]


def test_ratings_may_have_decimal_commas(read):
    assert read("a;b;Score\n10;20;0,5\n10;40;75%\n").rows == [(CAFE, TEA, 0.5), (CAFE, NOVEL, 0.75)]


def test_triplets_name_the_odd_one_or_an_anchor(read):
    odd, anchored = read("odd,a,b\n40,10,20\n"), read("anchor,positive,negative\n10,20,40\n")
    assert odd.rows == anchored.rows == [(CAFE, TEA, NOVEL)]
    assert (odd.anchored, anchored.anchored) == (False, True)


def test_rows_that_name_no_two_articles_are_skipped_with_the_reason(read):
    labels = read("source,target\nNowhere,Cocoa\nTwin,Cocoa\nCoffee house,Café\n")
    assert not labels.pairs
    assert [reason.partition("line ")[2] for reason in labels.skipped] == [
        "2: 'Nowhere' is no article's id or title.",
        "3: 'Twin' is the title of several articles.",
        "4: two of the names are now one article.",
    ]


@pytest.mark.parametrize(
    "text, cause",
    [
        ("", "is empty"),
        ("10,20\n10,40\n", "neither the columns source and target"),
        ("source,target\n", "no rows"),
        ("source,target,target\n10,20,40\n", "twice"),
        ("source,target\nCafé,Tea, green\n", "line 2: The row has 3 cells"),
        ("source,target,verdict\n10,20,perhaps\n", "line 2: 'perhaps' is none of"),
        ("source,target,verdict\n10,20,yes\n20,10,no\n", "line 3: an earlier row"),
        ("a,b,rating\n10,20,high\n", "line 2: the rating 'high' is not a number"),
        ("a,b,rating\n10,20,1e999\n", "not a number"),
    ],
)
def test_a_table_that_is_in_doubt_is_refused_with_the_cause(read, text, cause):
    with pytest.raises(BadInput, match=cause):
        read(text)
