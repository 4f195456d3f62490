from collections import Counter

from indexer.article import fold
from indexer.sources.items import Alias
from tests.triage.corpus import sample, sample_items, sample_pairs


def test_the_sample_is_read_without_problems():
    assert Counter(type(item).__name__ for item in sample_items()) == {"Article": 66, "Alias": 4}


def test_every_link_redirect_and_listed_pair_names_a_page():
    named = {link for page in sample().values() for link in page.links}
    named |= {item.target for item in sample_items() if isinstance(item, Alias)}
    named |= {title for pair in sample_pairs() for title in pair}
    assert set(map(fold, named)) <= set(map(fold, sample()))


def test_the_sample_has_a_merge_banner_and_a_disambiguation_page():
    assert [title for title, page in sample().items() if page.merge_tags] == ["Calling in sick"]
    assert [title for title, page in sample().items() if page.disambiguation] == ["Station"]
