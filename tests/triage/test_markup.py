import pytest

from indexer.article import Article
from indexer.text.parse import parse
from searchapi.triage.markup import join_paragraphs, marking_up
from searchapi.triage.sentences import split_sentences


def pasted(text, format, target_format=None):
    source = Article("source", text, format=format)
    sentences = split_sentences(parse(source).text)
    return list(map(marking_up(source, Article("target", "", format=target_format or format), sentences), sentences))


@pytest.mark.parametrize(
    ("format", "sentences"),
    [
        (
            "wikitext",
            [
                "The '''hive''' stands on the [[Roof garden|roof]].<ref>{{cite web|title=Bees. A guide}}</ref>",
                'It was built by Dr. Lee of [[St. Ives]].<ref name="a" />',
                "It holds {{convert|20|kg}} of honey.",
            ],
        ),
        ("markdown", ["Run `make all. now` on the [roof](a.b/c.md).", "It is **not**\nreplaced.", "Then stop."]),
    ],
)
def test_each_sentence_keeps_its_links_and_references(format, sentences):
    assert pasted(" ".join(sentences), format) == sentences


def test_list_items_stay_a_list():
    items = pasted("Bring these:\n* a [[veil]]\n* a smoker\nThen go up.", "wikitext")
    assert join_paragraphs(items) == "Bring these:\n\n* a [[veil]]\n* a smoker\n\nThen go up."


def test_what_cannot_stand_alone_is_pasted_as_text():
    (row,) = pasted("{|\n|-\n| <nowiki>{{delete}}</nowiki> || [[Hive]]\n|}", "wikitext")
    assert parse(Article("pasted", row, format="wikitext")).text == "{{delete}} Hive"


def test_text_for_another_format_is_escaped():
    assert pasted("Use [[a]] or *b*.", "text", "markdown") == [r"Use \[\[a\]\] or \*b\*."]
    assert pasted("See [[Hive|the hive]].", "wikitext", "text") == ["See the hive."]
