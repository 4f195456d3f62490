"""Comments, extension tags such as `<ref>` and `<nowiki>`, and the HTML that wikitext allows."""

import re
from dataclasses import dataclass, field

from indexer.text.wikitext import marks

_CODE = ("pre", "source", "syntaxhighlight")
_LITERAL = ("nowiki", "math", "chem", "ce")
_UNSEEN = (
    *("includeonly", "timeline", "imagemap", "score", "graph", "mapframe", "maplink", "templatedata", "inputbox"),
    *("categorytree", "indicator", "hiero", "dynamicpagelist", "script", "style"),
)
_NAMES = ("ref", "gallery", *_CODE, *_LITERAL, *_UNSEEN)
_OPENING = re.compile(rf"<(?:!--|(?=[a-z]{{2}})({'|'.join(_NAMES)})(?=[\s/>])[^<>]*+>)", re.I | re.A)
_CLOSING = {name: re.compile(rf"</{name}\s*>", re.I) for name in _NAMES}
_LARGEST_GALLERY = 5000
_TEX = re.compile(r"\\[a-zA-Z]+|[\\{}&_^]")

_HEADING = re.compile(r"<h([1-6])\b[^<>]*+>([^<\n]*+)</h\1>")
_INLINE = (
    "abbr b bdi bdo big cite code data del dfn em font i ins kbd mark q rb rp rt ruby s samp small span strike strong "
    "sub sup time tt u var wbr a img noinclude onlyinclude section references templatestyles translate languages tvar"
)
_BLOCK = "blockquote caption center dd dl dt div h1 h2 h3 h4 h5 h6 hr li ol ul p poem table tbody thead tr"
_TAG = re.compile(r"(</?([a-zA-Z][a-zA-Z1-6]*+)(?:[\s/][^<>]*+)?>)")
_TAG_TEXT = {
    **dict.fromkeys((*_INLINE.split(), *_NAMES), ""),
    **dict.fromkeys(_BLOCK.split(), marks.BREAK),
    **dict.fromkeys(("br", "td", "th"), " "),
}


@dataclass(slots=True)
class Stash:
    """What was taken out of the text, by the number left in its place."""

    references: list[str] = field(default_factory=list)
    literals: list[str] = field(default_factory=list)

    def reference(self, markup: str) -> str:
        self.references.append(markup)
        return f"{marks.REFERENCE}{len(self.references) - 1}{marks.END}"

    def literal(self, text: str) -> str:
        self.literals.append(text)
        return f"{marks.LITERAL}{len(self.literals) - 1}{marks.END}"


def stash_extension_tags(text: str, stash: Stash) -> str:
    """Takes out comments and the tags whose content is not ordinary wikitext."""
    parts = []
    done = at = 0
    # A search for a closing tag that failed once would fail again, at the cost of the whole text each time.
    unclosed = set()
    while opening := _OPENING.search(text, at):
        at = opening.end()
        if opening[1] is None:
            parts.append(text[done : opening.start()])
            end = text.find("-->", at)
            # As on the wiki, a comment that is left open hides the rest of the page.
            done = at = len(text) if end < 0 else end + 3
            continue
        name = opening[1].lower()
        parts.append(text[done : opening.start()])
        done = at
        if text[at - 2] == "/" or name in unclosed:
            continue
        if closing := _CLOSING[name].search(text, at):
            parts.append(_replacement(name, text[at : closing.start()], stash))
            done = at = closing.end()
        else:
            unclosed.add(name)
    parts.append(text[done:])
    return "".join(parts)


def _replacement(name: str, content: str, stash: Stash) -> str:
    if name == "ref":
        return stash.reference(content)
    if name in _CODE:
        return marks.BREAK + stash.literal(content) + marks.BREAK
    if name == "nowiki":
        return stash.literal(content)
    if name in _LITERAL:
        return stash.literal(" ".join(_TEX.sub(" ", content).split()))
    if name == "gallery":
        return "".join(f"[[File:{line}]]" for line in content.split("\n")[:_LARGEST_GALLERY] if "|" in line)
    return ""


def strip_html(text: str) -> str:
    """Removes only known tags, because `a < b and c > d` and `<your name>` are prose."""
    if "<" not in text:
        return text
    text = _HEADING.sub(lambda found: "\n{0}{1}{0}\n".format("=" * int(found[1]), found[2]), text)
    parts = _TAG.split(text)
    parts[1::3] = [_TAG_TEXT.get(name.lower(), tag) for tag, name in zip(parts[1::3], parts[2::3], strict=True)]
    del parts[2::3]
    return "".join(parts)
