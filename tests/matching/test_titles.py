import pytest

from indexer.fingerprint.titles import patterns


def are_parallel(a, b):
    return not set(patterns(a)).isdisjoint(patterns(b))


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Report 2021", "Report 2022"),
        ("Shrek", "Shrek 2"),
        ("81 Ceti", "81 Ceti b"),
        ("Lisbon Open", "1983 Lisbon Open"),
        ("Mercury", "Mercury (planet)"),
        ("Charlie Beamon", "Charlie Beamon, Jr."),
        ("Arica", "Arica Province"),
        ("Charmed", "List of Charmed characters"),
        ("Frederick County, Virginia", "Frederick County, Maryland"),
    ],
)
def test_siblings_sequels_namesakes_and_lists_of_parts_share_a_pattern(a, b):
    assert are_parallel(a, b)


@pytest.mark.parametrize("other", ["Setup (old)", "Setup (1)", "Setup guide", "Setup, Linux", ""])
def test_a_second_go_at_a_subject_shares_none(other):
    assert not are_parallel("Setup", other)
