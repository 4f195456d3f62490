"""The block of YAML or TOML that opens a page of a static site."""

import re

# A first line that looks like a key tells front matter from prose between two rules.
FRONT_MATTER = re.compile(
    r"\s*+(?P<fence>---|\+\+\+)[ \t]*\n(?=(?:[ \t]*(?:#[^\n]*)?\n)*+ *(?:[\w\"'$][\w\"' .-]{0,60}[:=]|[\[{]|---))"
    r"(?P<fields>(?:[^\n]*+\n)*?)(?:(?P=fence)|\.\.\.)[ \t]*(?:\n|\Z)"
)
