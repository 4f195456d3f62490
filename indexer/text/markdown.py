"""Reads Markdown and MDX by way of HTML, so that embedded HTML is read as part of the page."""

import re

import pyromark

from indexer.article import Article
from indexer.text.document import Document
from indexer.text.front_matter import FRONT_MATTER
from indexer.text.hrefs import link_target
from indexer.text.html import parse_html

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_GFM
    | pyromark.Options.ENABLE_WIKILINKS
)

_BRACES = r"\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\}"
_SITE_SYNTAX_HINT = re.compile(r"\n(?:import|export) |\n *(?::::|!!!|\?\?\?)|</?[A-Z][a-z]|\{[{%#/]")
_SITE_SYNTAX = re.compile(
    # Code comes first, so that nothing inside it is taken for the rest.
    r"(?=[\n`<{])(?:"
    r"(?P<code>\n[ \t]*+(?P<fence>```++|~~~++)[^\n`]*+(?=\n)(?s:.*?)(?:\n[ \t]*+(?P=fence)|\Z)|`[^`\n]++`)"
    r"|\nimport (?:[\w*, ]*+(?:\{[^{}]*+\} ?from )?)['\"][^'\"\n]++['\"];?"
    rf"|\nexport (?:const|let|default|function) (?:[^\n{{]++|{_BRACES})*+"
    r"|\n[ \t]*+(?::::++ ?[\w-]*+|(?:!!!|\?\?\?\+?) [\w-]++)"
    rf"|(?:(?<!\w)<[A-Z][a-z][\w.]*+(?:\s(?:[^<>{{}}\"]++|\"[^\"<]*+\"|{_BRACES})*+)?/?>|</[A-Z][a-z][\w.]*+>)"
    r"|\{/\*[^{}]*\*/\}|\{%[^{}%]*+%\}|\{\{[<%][^{}]*+\}\}|\{#[\w-]++\})"
)
# Converters and many site generators put Markdown straight inside a cell, where CommonMark wants a blank line first.
_CELL_WITH_MARKDOWN = re.compile(r"\n(<(?:t[dh]|d[dt]|li|div|caption)\b[^<>\n]*+>)(?=_|[^\n]*?(?:\]\(|\*\*|`))")
_WIKI_LINK = re.compile(r"\[\[([^\[\]|#\n]++)(?:[|#]|\]\](?![(\[]))")
_DEEP_NESTING = re.compile(r"\n(?:[ \t]*+(?:>|[-+*] |\d[.)] )){12,}+")
_NO_TEXT = re.compile(r"</?(?:em|strong|code|del)>|<h[1-6]></h[1-6]>")
_FOOTNOTE_NUMBER = re.compile(r'<sup class="footnote-[^<]*+(?:<a [^<]*+</a>)?</sup>')
# Left open, as in "the <title> tag", each of these would swallow the rest of the page.
_SWALLOWING = re.compile(
    r"<(script|style|title|textarea|xmp|plaintext|iframe|noscript|noembed|noframes|nav|button|select|svg|template"
    r"|canvas|dialog)(?=[\s>])"
)


def parse_markdown(article: Article) -> Document:
    text = article.text.encode(errors="replace").decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    if front_matter := FRONT_MATTER.match(text):
        text = text[front_matter.end() :]
    text = _DEEP_NESTING.sub("\n> ", "\n" + text)
    text = _CELL_WITH_MARKDOWN.sub(r"\n\1\n\n", text)
    if _SITE_SYNTAX_HINT.search(text):
        text = _SITE_SYNTAX.sub(_without_site_syntax, text)
    html = pyromark.html(text, options=_OPTIONS)
    html = _FOOTNOTE_NUMBER.sub("", _NO_TEXT.sub("", html))
    # Cells are only ever joined by a space, and an element costs the reader far more than one.
    html = html.replace("</td><td>", " ")
    for tag in set(_SWALLOWING.findall(html)):
        if f"</{tag}>" not in html:
            html = html.replace(f"<{tag}>", f"&lt;{tag}>").replace(f"<{tag} ", f"&lt;{tag} ")
    document = parse_html(html, article, whole_page=False)
    # In HTML a [[wiki link]] looks like a relative path, but it names a title.
    titles = {link_target(title, article): title.strip() for title in set(_WIKI_LINK.findall(text))}
    document.links = [link and titles.get(link, link) for link in document.links]
    return document


def _without_site_syntax(found: re.Match[str]) -> str:
    """Drops what site generators add to Markdown: imports, components, shortcodes and the fences of call-outs."""
    return found["code"] or ("\n" if found[0][0] == "\n" else " ")
