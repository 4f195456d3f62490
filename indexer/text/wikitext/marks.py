"""Control characters that carry what one pass found to a later one. They are removed from the input first."""

import re

BAR = "\0"
"""The bar that `{{!}}` writes, which separates no arguments."""
REFERENCE = "\x01"
"""Starts the number of a reference."""
LITERAL = "\x02"
"""Starts the number of a piece of text in which markup means nothing."""
END = "\x03"
"""Ends either number."""
ASIDE = "\x04"
"""Starts text that belongs at the end of its section, such as a caption or an infobox's values."""
ASIDE_END = "\x05"
BOX = "\x06"
"""Starts a line that a template made, which must not be taken for the page's opening words."""
BREAK = "\x07"
"""A line break that means nothing to lists and tables."""

ANY = re.compile("[\0-\x07]")
REFERENCES = re.compile(f"{REFERENCE}([0-9]+){END}")
LITERALS = re.compile(f"{LITERAL}([0-9]+){END}")
ASIDES = re.compile(f"{ASIDE}([^{ASIDE}{ASIDE_END}]*+){ASIDE_END}")


def aside(text: str) -> str:
    return ASIDE + text.replace(ASIDE, BREAK).replace(ASIDE_END, BREAK).replace("\n", BREAK) + ASIDE_END


def remove(text: str) -> str:
    # Eight searches for one character are several times faster than one search for any of them.
    for mark in "\0\1\2\3\4\5\6\7":
        if mark in text:
            text = text.replace(mark, "")
    return text
