"""Reads Markdown."""

import pyromark
from resiliparse.extract.html2text import extract_plain_text

from indexer.article import Article
from indexer.text.document import Document
from indexer.text.plain import parse_plain


def parse_markdown(article: Article) -> Document:
    html = pyromark.html(article.text, options=pyromark.Options.ENABLE_TABLES)
    return parse_plain(extract_plain_text(html, list_bullets=False))
