"""The measures of a pair: numbers that depend on its two articles alone."""

from collections.abc import Iterable

import numpy as np

from indexer.arrays import Ints
from indexer.matching.edge import Measures
from indexer.matching.overlap import Profiles
from indexer.matching.sums import COLUMNS, TERM_SUMS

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


def _columns(names: Iterable[str]) -> Ints:
    return np.array([COLUMNS[name] for name in names])


_PARTS, _WHOLES = map(_columns, zip(*_SHARES.values(), strict=True))
_PRODUCTS, _SUMMED = _columns(_COSINES.values()), _columns(_AMOUNTS)
_AMOUNT_NAMES = [f"{name}_amount" for name in _AMOUNTS]


def measure(left: Profiles, left_rows: Ints, right: Profiles, right_rows: Ints) -> Measures:
    every_sum = np.ascontiguousarray(left.overlap(left_rows, right, right_rows).T)
    every_total = np.empty((len(TERM_SUMS), 2, len(left_rows)), dtype=np.float32)
    every_total[:, 0], every_total[:, 1] = left.totals[left_rows].T, right.totals[right_rows].T
    sums, totals = dict(zip(COLUMNS, every_sum, strict=True)), dict(zip(TERM_SUMS, every_total, strict=True))
    common = sums["words"][0]
    # The two sides' products differ only where they were weighed at different times.
    cosines = np.sqrt((every_sum[_PRODUCTS] / (every_total[_PRODUCTS] + _TINY)).prod(axis=1))
    return {
        "similarity_index": (sums["centroids"][0] + sums["centroids"][1]) / 2,
        "jaccard": common / (totals["words"][0] + totals["words"][1] - common + _TINY),
        "mean_cosine": sums["mean"][0],
        "identical": sums["whole_text"][0],
        # Whoever named two pages "Report 2021" and "Report 2022", or "X (film)" and "X (novel)", meant two pages.
        "parallel_titles": np.sign(sums["title_pattern"][0]) * (sums["names"][0] == 0),
        "same_parent": sums["parent"][0],
        **dict(zip(_COSINES, cosines, strict=True)),
        **dict(zip(_AMOUNT_NAMES, np.log1p(every_sum[_SUMMED].sum(axis=1) / 2), strict=True)),
        **dict(zip(_SHARES, every_sum[_PARTS] / (every_total[_WHOLES] + _TINY), strict=True)),
        **{name: sums[name] for name in _AS_THEY_ARE},
        "size": np.log1p(totals["tokens"]),
        "titled": np.sign(totals["title"]),
        "title_weight": np.log1p(totals["title"]),
        "first_weight": totals["first"],
        "outbound": np.log1p(totals["links"]),
        "inbound": np.log1p([left.inbound[left_rows], right.inbound[right_rows]]),
    }
