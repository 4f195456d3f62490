from hypothesis import given, settings
from hypothesis import strategies as st

from searchapi.triage.skeleton import MAX_MEMBERS, MAX_TOKENS, Filling, _common, find_skeleton
from tests.triage.corpus import sample

VILLAGES = [
    "Ash is a village in North Vale. It has 1,200 people.",
    "Old Elm is a village in Moor. It has 1,350 people.",
    "Oak is a village in Fen. It has 75 people.",
    "Yew is a village in Dale. It has 90 people.",
]


def filled(skeleton, member):
    return "".join(part + value for part, value in zip(skeleton.parts, [*member.values, ""], strict=True))


def test_the_gaps_are_where_members_differ():
    skeleton = find_skeleton(VILLAGES)
    assert skeleton.parts == ["", " is a village in ", ". It has ", " people."]
    assert skeleton.members[1] == Filling(["Old Elm", "Moor", "1,350"], [], [])
    assert skeleton.complete


def test_one_odd_member_leaves_the_skeleton_alone():
    skeleton = find_skeleton(["Fir is a small village in Wold.", *VILLAGES])
    assert skeleton.parts == find_skeleton(VILLAGES).parts
    assert skeleton.members[0].values == ["Fir", "Wold", ""]
    assert skeleton.members[0].extra == ["small"]
    assert skeleton.members[0].missing == ["It has … people."]


def test_each_report_is_its_skeleton_filled_in():
    texts = [page.text for title, page in sample().items() if title.startswith("Annual report")]
    skeleton = find_skeleton(texts)
    assert [filled(skeleton, member) for member in skeleton.members] == texts
    assert skeleton.share > 0.7


def test_text_without_spaces_has_a_skeleton():
    assert find_skeleton(["青森は北の町です。", "高知は南の町です。"]).parts == ["", "は", "の町です。"]


def test_many_long_members_are_cut_and_it_is_said():
    skeleton = find_skeleton(["a b " * MAX_TOKENS] * (MAX_MEMBERS + 1))
    assert len(skeleton.members) == MAX_MEMBERS
    assert len(skeleton.parts[0].split()) == MAX_TOKENS
    assert not skeleton.complete


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.text("ab ,\n", max_size=12), max_size=5))
def test_a_member_that_fits_is_rebuilt_from_its_values(texts):
    skeleton = find_skeleton(texts)
    for text, member in zip(texts, skeleton.members, strict=True):
        assert len(member.values) == len(skeleton.parts) - 1
        if not member.extra and not member.missing:
            assert "".join(filled(skeleton, member).split()) == "".join(text.split())


@settings(derandomize=True, deadline=None)
@given(st.text("abc", max_size=15), st.text("abc", max_size=15))
def test_the_common_subsequence_is_as_long_as_the_plain_table_says(a, b):
    row = [0] * (len(b) + 1)
    for x in a:
        above = row[:]
        for j, y in enumerate(b):
            row[j + 1] = above[j] + 1 if x == y else max(row[j], above[j + 1])
    common = _common(list(a), list(b))
    assert len(common) == row[-1]
    assert all(a[i] == b[j] for i, j in common.items())
