"""Reads an article's markup, whichever it is."""

from indexer.article import Article
from indexer.text.document import Document
from indexer.text.plain import lists_meanings, parse_plain
from indexer.text.time_limit import within_cpu_seconds

MAX_PARSE_SECONDS = 60
"""Many times what the densest markup of the largest size takes."""

_DISAMBIGUATION_TITLES = ("(disambiguation)", "(disambigua)", "(Begriffsklärung)", "(homonymie)", "(曖昧さ回避)")


def parse(article: Article) -> Document:
    """Accepts any text. There is at least one section; a page that opens with a heading has no lead."""
    if article.format == "text":
        document = parse_plain(article.text)
    else:
        with within_cpu_seconds(MAX_PARSE_SECONDS):
            document = _parse_markup(article)
        lead = document.sections[0]
        if not lead.text and not lead.references and len(document.sections) > 1:
            del document.sections[0]
        document.disambiguation |= lists_meanings(lead.text.partition("\n")[0])
    if article.title.endswith(_DISAMBIGUATION_TITLES):
        document.disambiguation = True
    if document.merge_tags:
        document.merge_tags = list(dict.fromkeys(document.merge_tags))
    if article.links or document.links:
        given = (link.partition("#")[0].strip() for link in article.links)
        document.links = list(dict.fromkeys(filter(None, (*document.links, *given))))
    if article.categories or document.categories:
        document.categories = list(dict.fromkeys(filter(None, (*document.categories, *article.categories))))
    return document


def _parse_markup(article: Article) -> Document:
    if article.format == "wikitext":
        from indexer.text.wikitext.page import parse_wikitext

        return parse_wikitext(article)
    if article.format == "markdown":
        from indexer.text.markdown import parse_markdown

        return parse_markdown(article)
    from indexer.text.html import parse_html

    return parse_html(article.text, article)
