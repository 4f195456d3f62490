"""The measures of a pair: numbers that depend on its two articles alone."""

import numpy as np

from indexer.arrays import Floats, Ints
from indexer.matching.edge import Measures
from indexer.matching.overlap import Profiles
from indexer.matching.sums import COLUMNS

# The share of a side's total that the pair has in common, as {measure: (sum, total)}.
_SHARES = {
    "contained": ("weight", "weight"),
    **{
        f"{name}_shared": (name, name)
        for name in (
            *("words", "rarity", "plain_weight", "heaviest", "rarest", "first", "opening", "lead", "title"),
            *("capitalised", "numbers", "opening_numbers", "phrases", "sentences", "links", "title_letters"),
        )
    },
    "copied": ("rare_sentences", "rare_sentences"),
    "first_in_opening": ("first_in_opening", "first"),
    "opening_in_opening": ("opening_in_opening", "opening_in_opening"),
    **{name: (name, "title") for name in ("title_in_title", "title_in_headings", "title_in_lead", "title_repeated")},
    "first_repeated": ("first_repeated", "first"),
    "themes_repeated": ("themes_repeated", "themes_repeated"),
}
_COSINES = {
    "cosine": "product",
    "plain_cosine": "plain_product",
    "first_cosine": "first_in_first",
    "opening_cosine": "opening_in_opening",
    "lead_cosine": "lead_in_lead",
    "title_cosine": "title_in_title",
    "title_letter_cosine": "title_letters",
    "heading_cosine": "headings_in_headings",
    "link_cosine": "links",
    "reference_cosine": "references",
}
_AMOUNTS = ("rarity", "rarest", "opening_numbers", "phrases", "rare_sentences", "links", "references")
_AS_THEY_ARE = (
    *("links_to", "links_rarely_to", "child_of"),
    *("section", "section_cosine", "in_section", "of_section", "centroids", "main_centroid"),
)
_TINY = np.float32(1e-9)


def measure(left: Profiles, left_rows: Ints, right: Profiles, right_rows: Ints) -> Measures:
    sums = dict(zip(COLUMNS, np.ascontiguousarray(left.overlap(left_rows, right, right_rows).T), strict=True))
    both = np.stack([left.totals[left_rows].T, right.totals[right_rows].T], axis=1)
    totals = dict(zip(COLUMNS, np.ascontiguousarray(both), strict=False))
    common = sums["words"][0]
    return {
        "similarity_index": sums["centroids"].mean(axis=0),
        "jaccard": common / (totals["words"].sum(axis=0) - common + _TINY),
        "mean_cosine": sums["mean"][0],
        "identical": sums["whole_text"][0],
        # Whoever named two pages "Report 2021" and "Report 2022", or "X (film)" and "X (novel)", meant two pages.
        "parallel_titles": sums["title_pattern"][0] * (sums["names"][0] == 0),
        "same_parent": sums["parent"][0],
        **{name: _cosine(sums[column], totals[column]) for name, column in _COSINES.items()},
        **{f"{name}_amount": np.log1p(sums[name].mean(axis=0)) for name in _AMOUNTS},
        **{name: sums[part] / (totals[whole] + _TINY) for name, (part, whole) in _SHARES.items()},
        **{name: sums[name] for name in _AS_THEY_ARE},
        "size": np.log1p(totals["tokens"]),
        "titled": np.sign(totals["title"]),
        "title_weight": np.log1p(totals["title"]),
        "first_weight": totals["first"],
        "outbound": np.log1p(totals["links"]),
        "inbound": np.log1p(np.stack([left.inbound[left_rows], right.inbound[right_rows]])),
    }


def _cosine(products: Floats, squares: Floats) -> Floats:
    """The two sides' products differ only where they were weighed at different times."""
    cosine: Floats = np.sqrt((products / (squares + _TINY)).prod(axis=0))
    return cosine
