import pytest

from searchapi.triage.sketch import is_rewritten, sketch
from tests.triage.corpus import document


@pytest.mark.parametrize("length", [40, 5000])
@pytest.mark.parametrize(("replaced", "expected"), [(0, False), (0.3, False), (0.7, True), (1, True)])
def test_a_text_is_rewritten_once_about_half_is_replaced(length, replaced, expected):
    old = [f"old{n}" for n in range(length)]
    new = [f"new{n}" if n < replaced * length else word for n, word in enumerate(old)]
    assert is_rewritten(sketch(document(" ".join(old))), sketch(document(" ".join(new)))) == expected


def test_case_punctuation_and_the_order_of_sections_are_no_rewrite():
    one, other = "Bees live on the roof of the old office.", "Honey is sold in the canteen every autumn."
    assert not is_rewritten(sketch(document(f"{one}\n{other}")), sketch(document(f"{other} — {one}".upper())))
    assert not is_rewritten(sketch(document()), sketch(document()))
