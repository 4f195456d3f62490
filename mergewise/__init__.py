"""The Python API."""

from indexer.errors import BadInput, Conflict, MergewiseError, NotFound, TooLarge, Unavailable
from mergewise.wiki import Wiki

__all__ = ["BadInput", "Conflict", "MergewiseError", "NotFound", "TooLarge", "Unavailable", "Wiki"]
