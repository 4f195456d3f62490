"""A few hundred bytes that tell later whether an article is still the text that a reviewer saw."""

from itertools import pairwise

import numpy as np
from xxhash import xxh32_intdigest

from indexer.text.document import Document
from searchapi.triage.sentences import plain_words

SIZE = 128
STILL_THE_SAME = 1 / 3
"""The least Jaccard similarity of word pairs. Replacing half of a text, or tripling its length, takes it this low."""


def sketch(document: Document) -> bytes:
    """The smallest hashes of the text's pairs of neighbouring words (Broder, 1997)."""
    words = plain_words(document.text.casefold())
    hashes = {xxh32_intdigest(f"{a} {b}".encode()) for a, b in pairwise(["", *words, ""])}
    return np.sort(np.fromiter(hashes, "<u4"))[:SIZE].tobytes()


def is_rewritten(seen: bytes, now: bytes) -> bool:
    old, new = np.frombuffer(seen, "<u4"), np.frombuffer(now, "<u4")
    sample = np.union1d(old, new)[:SIZE]
    return bool(np.mean(np.isin(sample, old) & np.isin(sample, new)) < STILL_THE_SAME)
