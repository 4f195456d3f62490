import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from searchapi.triage.sentences import MAX_SENTENCE_LENGTH, sentence_key, split_sentences


@pytest.mark.parametrize(
    "marked",
    [
        "It rains.| Does it?| Yes!",
        "Ask Dr. Who, e.g. at 3.5 km from the U.S. Army base.| Then wait.",
        'It says "Stop."| Nobody does.',
        "A line|\nanother line",
        "1. Open the lid.| 2. Close it.",
        "It opened in 1951.| It shut.",
        "雨です。|「晴れですか？」|はい！",
        "यह घर है।| वह बड़ा है।",
    ],
)
def test_sentences_end_where_a_reader_would_stop(marked):
    assert split_sentences(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


@settings(derandomize=True, deadline=None)
@given(st.text('aB1 .!。\n\r\t\u00a0"', max_size=40))
def test_no_text_is_lost(text):
    sentences = split_sentences(text)
    assert all(sentences)
    assert "".join("".join(sentences).split()) == "".join(text.split())


def test_an_endless_sentence_is_cut_between_words():
    sentences = split_sentences("lengthy " * 1000)
    assert max(map(len, sentences)) <= MAX_SENTENCE_LENGTH
    assert " ".join(sentences).split() == ["lengthy"] * 1000


def test_case_spacing_and_the_full_stop_do_not_make_another_sentence():
    assert sentence_key("It  is\u00a0５ km.") == sentence_key("it is 5 km") != sentence_key("It is -5 km.")
