"""Reads an article's markup, whichever it is."""

from indexer.article import Article
from indexer.text.document import Document
from indexer.text.plain import parse_plain


def parse(article: Article) -> Document:
    """The article's sections, links and categories. Any text is accepted, and the first section is always the lead."""
    document = _parse_markup(article)
    if article.links:
        links = (link.partition("#")[0].strip() for link in article.links)
        document.links = list(dict.fromkeys(filter(None, (*document.links, *links))))
    if article.categories:
        document.categories = list(dict.fromkeys((*document.categories, *article.categories)))
    return document


def _parse_markup(article: Article) -> Document:
    if article.format == "markdown":
        from indexer.text.markdown import parse_markdown

        return parse_markdown(article)
    return parse_plain(article.text)
