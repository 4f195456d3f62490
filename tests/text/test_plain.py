import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.article import Article
from indexer.text.parse import parse

PARAGRAPH = "The harbour was dredged in the spring so that larger ferries could tie up beside the old fish market."


def read(text, **fields):
    return parse(Article("page", text, **fields))


@pytest.mark.parametrize("line", ["History.", "History", "## History", "== History =="])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\n\n", "\r"])
def test_a_heading_starts_a_section(line, end):
    sections = read(end.join((PARAGRAPH, line, PARAGRAPH))).sections
    assert [(section.heading, section.text) for section in sections] == [("", PARAGRAPH), ("History", PARAGRAPH)]


@pytest.mark.parametrize(
    "line", ["It sank.", "The pier was closed.", "x = f(y);", "- Ropes", "# reboot", "For example:"]
)
def test_short_sentences_code_and_list_items_are_not_headings(line):
    assert len(read(f"{PARAGRAPH}\n{line}\n{PARAGRAPH}").sections) == 1


@pytest.mark.parametrize(
    "text",
    [
        "Quay may refer to:\nA wharf\nA band",
        "Keel can mean several things:",
        "Bosun may refer to the following places:",
        "Marlin is a French surname. Notable people with the surname include:\nAda Marlin",
        "Faro può riferirsi a:",
    ],
)
def test_a_list_of_namesakes_is_a_disambiguation_page(text):
    assert read(text).disambiguation


@pytest.mark.parametrize(
    "text",
    [
        "Draught refers to the depth of a hull: the deeper it is, the fewer ports will do.",
        "Ballast refers to: weight carried low in a hull.",
        "Marlin is a French surname that was first recorded in Brittany.",
        "A flag is raised at dawn. A red one can mean:\nA storm",
        "A sonata in three movements:",
    ],
)
def test_an_ordinary_article_is_no_disambiguation_page(text):
    assert not read(text).disambiguation


def test_given_links_and_categories_join_those_in_the_markup():
    document = read("[[A]] [[Category:C]]", format="wikitext", links=("B#x", "A"), categories=("C", "D"))
    assert (document.links, document.categories) == (["A", "B"], ["C", "D"])


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([PARAGRAPH, "History.", "## Notes", "== A ==", "", " "]) | st.text(max_size=20)))
def test_no_letter_is_lost_or_moved(lines):
    text = "\n".join(lines)
    assert list(filter(str.isalnum, read(text).text)) == list(filter(str.isalnum, text))
