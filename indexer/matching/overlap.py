"""What two fingerprints have in common, found in one pass over their terms."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from indexer.arrays import Floats, Ints, Records, lengths_of
from indexer.compiled import inlined, kernel, lowest_bit, prefetch
from indexer.fingerprint.batch import CENTROID_DIMENSIONS, CENTROID_SCALE, MEAN_DIMENSIONS, MEAN_SCALE, Fingerprints
from indexer.fingerprint.centroids import CLUSTERS
from indexer.fingerprint.terms import SECTION_BITS
from indexer.matching.sums import COLUMNS, FACTORS, TERM_SUMS

_SUMS = len(TERM_SUMS)
_RARITY = COLUMNS["rarity"]
_SECTION, _SECTION_COSINE, _IN_SECTION, _OF_SECTION, _CENTROIDS, _MAIN_CENTROID, _MEAN = range(_SUMS, len(COLUMNS))
_SMALLEST_SECTION = 4
"""Added to a section's weight, so that two shared words do not make a three-word section a match."""

_Side = tuple[Records, Records, Ints, Floats, Floats]


@kernel
def _add_up(
    own: Records, theirs: Records, places: Ints, their_places: Ints, factors: Floats, sums: Floats, sections: Floats
) -> np.int64:
    """Add the terms at `places` to the sums, and their rarity to the other side's sections, whose mask is returned."""
    touched = np.int64(0)
    for match in range(len(places)):
        term, other = own[places[match]], theirs[their_places[match]]
        flags, rarity, position, count = term["flags"], term["rarity"], term["position"], term["count"]
        their_flags, their_position, their_count = other["flags"], other["position"], other["count"]
        for k in range(_SUMS):
            here = factors[0, flags, k] * factors[1, rarity, k] * factors[2, position, k] * factors[3, count, k]
            sums[k] += here * factors[4, their_flags, k] * factors[5, their_position, k] * factors[6, their_count, k]
        weight, mask = factors[0, flags, _RARITY] * factors[1, rarity, _RARITY], np.int64(other["sections"])
        touched |= mask
        while mask:
            sections[lowest_bit(mask)] += weight
            mask &= mask - 1
    return touched


@inlined
def _find_section(sums: Floats, shared: Floats, mask: np.int64, total: np.float32, section_totals: Floats) -> None:
    """Leaves `shared` at zero again."""
    total += np.float32(1e-9)
    best = np.float32(0)
    while mask:
        bit = lowest_bit(mask)
        common, size = shared[bit], section_totals[bit] + np.float32(_SMALLEST_SECTION)
        if common * common > best * size:
            best = common * common / size
            sums[_SECTION], sums[_IN_SECTION], sums[_OF_SECTION] = bit, common / total, common / size
        shared[bit], mask = 0, mask & (mask - 1)
    sums[_SECTION_COSINE] = np.sqrt(best / total)


@inlined
def _dot(left: Ints, right: Ints, length: int) -> np.float32:
    total = np.int32(0)
    for d in range(length):
        total = np.int32(total + np.int32(left[d]) * np.int32(right[d]))
    return np.float32(total)


@inlined
def _match_centroids(sums: Floats, cosines: Floats, own: Floats, theirs: Floats) -> None:
    for i in range(CLUSTERS):
        best = cosines[i, 0]
        for j in range(1, CLUSTERS):
            # An empty cluster is masked: its zero would beat a negative cosine.
            best = max(best, cosines[i, j] - np.float32(9) * np.float32(theirs[j] == 0))
        sums[_CENTROIDS] += own[i] * best
        if i == 0:
            sums[_MAIN_CENTROID] = best


@kernel
def _total(terms: Records, offsets: Ints, places: Ints, factors: Floats, totals: Floats, sections: Floats) -> None:
    for row in range(len(offsets) - 1):
        own, every = terms[offsets[row] :], places[: offsets[row + 1] - offsets[row]]
        _add_up(own, own, every, every, factors, totals[row], sections[row])


@kernel
def _overlap(
    left: _Side,
    right: _Side,
    left_rows: Ints,
    right_rows: Ints,
    factors: Floats,
    slots: Ints,
    matches: Ints,
    shared: Floats,
    cosines: Floats,
    sums: Floats,
) -> None:
    a_heads, a_terms, a_offsets, a_totals, a_sections = left
    b_heads, b_terms, b_offsets, b_totals, b_sections = right
    loaded = mask = -1
    last = len(left_rows) - 1
    for pair in range(len(left_rows)):
        a, b = left_rows[pair], right_rows[pair]
        own, theirs = a_terms[a_offsets[a] : a_offsets[a + 1]], b_terms[b_offsets[b] : b_offsets[b + 1]]
        # Candidates lie all over memory, and waiting for them would take longer than measuring them.
        coming, later = right_rows[min(pair + 1, last)], right_rows[min(pair + 2, last)]
        prefetch(b_offsets, later, later + 1)
        prefetch(b_terms, b_offsets[coming], min(b_offsets[coming + 1], b_offsets[coming] + 100))
        prefetch(b_heads, coming, coming + 1)
        prefetch(b_sections, coming, coming + 1)
        prefetch(b_totals, coming, coming + 1)
        if a != loaded:
            # A sparse hash table of the left side's terms.
            loaded, mask = a, 4095
            while mask < 16 * len(own):
                mask = 2 * mask + 1
            for slot in range(mask + 1):
                slots[slot] = -1
            for at in range(len(own)):
                slot = own[at]["hash"] & mask
                while slots[slot] >= 0:
                    slot = (slot + 1) & mask
                slots[slot] = at
        # First the terms whose slot is taken, with no branch to mispredict, and then those of them that do match.
        likely, found = np.uint64(0), 0
        for at in range(len(theirs)):
            matches[1, likely] = at
            likely += np.uint64(slots[theirs[at]["hash"] & mask] >= 0)
        for i in range(likely):
            digest = theirs[matches[1, i]]["hash"]
            slot = digest & mask
            while slots[slot] >= 0 and own[slots[slot]]["hash"] != digest:
                slot = (slot + 1) & mask
            matches[0, found], matches[1, found] = slots[slot], matches[1, i]
            found += slots[slot] >= 0
        a_sums, b_sums, a_head, b_head = sums[pair, 0], sums[pair, 1], a_heads[a], b_heads[b]
        touched = _add_up(own, theirs, matches[0][:found], matches[1][:found], factors, a_sums, shared)
        _find_section(a_sums, shared, touched, a_totals[a, _RARITY], b_sections[b])
        touched = _add_up(theirs, own, matches[1][:found], matches[0][:found], factors, b_sums, shared)
        _find_section(b_sums, shared, touched, b_totals[b, _RARITY], a_sections[a])
        for i in range(CLUSTERS):
            for j in range(CLUSTERS):
                product = _dot(a_head["centroids"][i], b_head["centroids"][j], CENTROID_DIMENSIONS)
                cosines[0, i, j] = cosines[1, j, i] = product * np.float32(1 / CENTROID_SCALE**2)
        _match_centroids(a_sums, cosines[0], a_head["weights"], b_head["weights"])
        _match_centroids(b_sums, cosines[1], b_head["weights"], a_head["weights"])
        a_sums[_MEAN] = b_sums[_MEAN] = _dot(a_head["mean"], b_head["mean"], MEAN_DIMENSIONS) / MEAN_SCALE**2


@dataclass(frozen=True, slots=True)
class Profiles:
    """Fingerprints whose terms have their rarity in one wiki, with the totals that turn sums into shares."""

    fingerprints: Fingerprints
    totals: Floats
    section_totals: Floats
    inbound: Floats
    """How many articles link to each."""

    @classmethod
    def of(cls, fingerprints: Fingerprints, inbound: Floats) -> Self:
        totals = np.zeros((len(fingerprints), _SUMS), dtype=np.float32)
        sections = np.zeros((len(fingerprints), SECTION_BITS), dtype=np.float32)
        places = np.arange(lengths_of(fingerprints.offsets).max(initial=0), dtype=np.uint32)
        _total(fingerprints.terms, fingerprints.offsets, places, FACTORS, totals, sections)
        return cls(fingerprints, totals, sections, inbound)

    def __len__(self) -> int:
        return len(self.fingerprints)

    @property
    def keys(self) -> Ints:
        return self.fingerprints.keys

    def take(self, rows: Ints) -> Self:
        return type(self)(
            self.fingerprints.take(rows), self.totals[rows], self.section_totals[rows], self.inbound[rows]
        )

    @classmethod
    def join(cls, parts: list[Self]) -> Self:
        return cls(
            Fingerprints.join([part.fingerprints for part in parts]),
            np.concatenate([part.totals for part in parts]),
            np.concatenate([part.section_totals for part in parts]),
            np.concatenate([part.inbound for part in parts]),
        )

    def _side(self) -> _Side:
        prints = self.fingerprints
        return prints.heads, prints.terms, prints.offsets, self.totals, self.section_totals

    def _longest(self, rows: Ints) -> int:
        return int((self.fingerprints.offsets[rows + 1] - self.fingerprints.offsets[rows]).max(initial=0))

    def overlap(self, rows: Ints, others: "Profiles", other_rows: Ints) -> Floats:
        """Pairs × sides × `sums.COLUMNS`. Fastest when the pairs of one of `rows` stand together."""
        sums = np.zeros((len(rows), 2, len(COLUMNS)), dtype=np.float32)
        _overlap(
            self._side(),
            others._side(),
            rows.astype(np.int64),
            other_rows.astype(np.int64),
            FACTORS,
            np.empty(4096 + 32 * self._longest(rows), dtype=np.int32),
            np.empty((2, others._longest(other_rows) + 1), dtype=np.uint32),
            np.zeros(SECTION_BITS, dtype=np.float32),
            np.empty((2, CLUSTERS, CLUSTERS), dtype=np.float32),
            sums,
        )
        return sums
