import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from searchapi.triage.facts import disagreements, find_facts, unconfirmed


def disputed(a, b):
    one, other = find_facts(a), find_facts(b)
    pairs = disagreements(unconfirmed(one, other), unconfirmed(other, one))
    return [(a[x.start : x.stop], b[y.start : y.stop]) for x, y in pairs]


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("1,000", "1000"),
        ("1.000", "1\u202f000"),
        ("1.234,5", "1,234.50"),
        ("１２", "twelve"),
        ("twenty-five", "25"),
        ("2.4 million", "2,412,000"),
        ("14 days", "two weeks"),
        ("3 months", "90 days"),
        ("two", "2 years"),
        ("6 July 1951", "July 6, 1951"),
        ("the 6th of July 1951", "1951-07-06"),
        ("06/07/1951", "6 July 1951"),
        ("06/07/1951", "June 7, 1951"),
        ("1951年7月6日", "6 Jul 1951"),
        ("1951", "6 July 1951"),
        ("the 1950s", "15 March 1955"),
        ("15:00", "3 pm"),
    ],
)
def test_two_spellings_of_one_value_agree(a, b):
    one, other = find_facts(f"It is {a}."), find_facts(f"It is {b}.")
    assert len(one) == len(other) == 1
    assert unconfirmed(one, other) == unconfirmed(other, one) == []


@pytest.mark.parametrize(
    ("a", "b", "values"),
    [
        ("Claim within 30 days.", "You have 60 days.", ("30", "60")),
        ("It takes 3 days.", "It takes 3 weeks.", ("3", "3")),
        ("It takes 3 weeks.", "It takes 20 days.", ("3", "20")),
        ("Born 6 July 1951.", "Born on July 7, 1951.", ("6 July 1951", "July 7, 1951")),
        ("It opened in 2016 with 40 desks.", "Its 40 desks date from 2017.", ("2016", "2017")),
        ("The cap is €400.", "You get 500 euros.", ("€400", "500")),
        ("The cap is €400.", "The cap is $400.", ("€400", "$400")),
        ("It fell to -5.", "It fell to 5.", ("-5", "5")),
        ("Use port 2049.", "Use port 22.", ("2049", "22")),
        ("Install version 1.2.3.", "Install version 1.2.4.", ("1.2.3", "1.2.4")),
        ("Call by 10:00.", "Call before 9:30.", ("10:00", "9:30")),
        ("人口は380人です。", "人口は270人です。", ("380", "270")),
    ],
)
def test_different_values_of_one_thing_disagree(a, b, values):
    assert disputed(a, b) == [values]


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("It has 40 desks.", "It has 40 desks and 3 rooms."),
        ("It has 40 desks.", "It has 3 rooms."),
        ("It is 5 km away.", "It is 3 miles away."),
        ("It opened in 2016.", "It opened with 40 desks."),
    ],
)
def test_an_extra_or_unrelated_number_is_no_conflict(a, b):
    assert disputed(a, b) == disputed(b, a) == []


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from([*"019٣５.,:-/ '€s年月", "May", "pm", "six", "million", "2020", "day"])).map("".join))
def test_any_text_agrees_with_itself(text):
    assert unconfirmed(find_facts(text), find_facts(text)) == []
