"""An edge: one of an article's nearest neighbours, with the measures that scoring and explaining the pair need."""

import numpy as np

from indexer.arrays import Floats, Records, joined

Measures = dict[str, Floats]
"""One value a pair, or two rows of them where each side has its own: first the left side's, then the right's."""

NEIGHBOURS = 16
SHARED = (
    *("similarity_index", "jaccard", "cosine", "mean_cosine", "first_cosine", "lead_cosine", "title_cosine"),
    *("identical", "parallel_titles", "rarest_amount", "rare_sentences_amount"),
)
SIDED = (
    *("sameness", "belonging", "contained", "copied", "words_shared", "first_shared", "title_shared"),
    *("section", "section_cosine", "links_to", "size", "inbound"),
)
EDGE = np.dtype(
    [
        ("owner", "<i4"),
        ("other", "<i4"),
        ("affinity", "<f4"),  # the log odds of either kind of merge, either way, from this pair alone
        ("score", "<f4"),  # the probability of a merge
        ("outward", "?"),  # whether the owner would go into the other
        ("barred", "?"),  # a disambiguation page, an empty page, or two editions
        ("shared", "<f2", len(SHARED)),
        ("sided", "<f2", (2, len(SIDED))),  # the owner's, then the other's
    ]
)


def column(edges: Records, name: str) -> Floats:
    """One of the measures."""
    values = edges["shared"][:, SHARED.index(name)] if name in SHARED else edges["sided"][:, :, SIDED.index(name)].T
    return np.ascontiguousarray(values, dtype=np.float32)


def unpack(edges: Records) -> Measures:
    shared = np.ascontiguousarray(edges["shared"].T, dtype=np.float32)
    sided = np.ascontiguousarray(edges["sided"].T, dtype=np.float32)
    return dict(zip(SHARED, shared, strict=True)) | dict(zip(SIDED, sided, strict=True))


def _sides(edges: Records) -> Records:
    """Each side's measures as one item, which is copied far faster than its numbers one by one."""
    return edges["sided"].view(f"V{EDGE['sided'].itemsize // 2}")


def mirror(edges: Records) -> Records:
    """The same edges as seen from their other ends."""
    mirrored = joined([edges])
    mirrored["owner"], mirrored["other"] = edges["other"], edges["owner"]
    mirrored["outward"] = ~edges["outward"]
    _sides(mirrored)[:] = _sides(edges)[:, ::-1]
    return mirrored
