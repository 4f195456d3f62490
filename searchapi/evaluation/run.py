"""An evaluation from start to end."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from indexer.errors import BadInput
from indexer.index import Index, View
from indexer.vectors import stored
from indexer.vectors.combine import Method, combine_vectors
from indexer.vectors.table import WordVectors
from indexer.vectors.texts import Texts
from indexer.work.crew import Progress, silently
from searchapi import lessons
from searchapi.evaluation.baselines import Baselines
from searchapi.evaluation.label_table import from_table
from searchapi.evaluation.labels import Labels, PairLabels, Ratings, Triplets, from_tags, from_verdicts
from searchapi.evaluation.of_pairs import PairTrial
from searchapi.evaluation.of_ratings import RelatednessTrial
from searchapi.evaluation.results import Evaluation
from searchapi.triage.verdicts import current_view
from searchapi.vectors import TRAINED, open_sets

_COMBINATIONS: tuple[Method, ...] = ("linear", "autoencoder", "transfer")
_FEW_LABELS = 50


def evaluate(
    index: Index,
    source: Path | Literal["tags", "verdicts"],
    *,
    vectors: Sequence[str] = (),
    quick: bool = False,
    progress: Progress = silently,
) -> Evaluation:
    """`vectors` are more sets to compare. `quick` leaves out the vectors that must be trained or combined."""
    view = current_view(index)
    if isinstance(source, Path):
        labels = from_table(view.catalog, source)
    else:
        labels = from_tags(view) if source == "tags" else from_verdicts(view)
    assert isinstance(labels, PairLabels | Ratings | Triplets)
    texts = Texts.load(view.catalog, view.snapshot.keys().tolist(), view.generation.recipe, progress)
    _keep_indexed(labels, set(texts.keys.tolist()))
    evaluation = _introduce(view, labels, len(texts.keys))
    baselines = _baselines(view, texts, vectors, quick, progress)
    if isinstance(labels, PairLabels):
        PairTrial(view, labels, texts.keys, baselines, progress).add_to(evaluation)
    else:
        RelatednessTrial(view, labels, texts.keys, baselines, progress).add_to(evaluation)
    return evaluation


def _keep_indexed(labels: PairLabels | Ratings | Triplets, keys: set[int]) -> None:
    if isinstance(labels, PairLabels):
        gone = [pair for pair in labels.pairs if not keys.issuperset(pair)]
        lost = len([labels.pairs.pop(pair) for pair in gone])
    else:
        named, lost = 3 if isinstance(labels, Triplets) else 2, len(labels.rows)
        labels.rows = [row for row in labels.rows if keys.issuperset(row[:named])]
        lost -= len(labels.rows)
    if lost:
        labels.skipped.append(f"An article is gone, or is not indexed yet, in {lost:,} of the labels.")


def _nothing(labels: Labels, wanted: str) -> BadInput:
    cause = f"; {labels.skipped[0]}" if labels.skipped else "."
    return BadInput(f"There are no {wanted} to evaluate in {labels.origin}{cause}")


def _introduce(view: View, labels: PairLabels | Ratings | Triplets, articles: int) -> Evaluation:
    warnings, others = [], ""
    if isinstance(labels, PairLabels):
        kind, count = "merges", len(labels.having(True))
        if rejected := len(labels.having(False)):
            others = f", pairs that are no merge: {rejected:,}"
        judged = {keys for keys, pair in labels.pairs.items() if pair.merge is not None}
        if seen := len(judged & lessons.fitted(view).keys()):
            warnings.append(
                f"The model in use was fitted to {seen:,} of these {len(judged):,} pairs, so mergewise’s figures are "
                "too high; `mergewise learn --dry-run` gives cross-validated ones."
            )
        if labels.origin == "verdicts":
            warnings.append(
                "Most verdicts are on pairs that the queue showed, so these figures say little of what it misses."
            )
    else:
        kind, count = "triplets" if isinstance(labels, Triplets) else "ratings", len(labels.rows)
    if not count:
        raise _nothing(labels, kind)
    if count < _FEW_LABELS:
        warnings.append(f"With fewer than {_FEW_LABELS} {kind}, most differences between methods are chance.")
    summary = f"Labels from {labels.origin}. Articles: {articles:,}, {kind}: {count:,}{others}."
    return Evaluation(summary, warnings, labels.skipped)


def _baselines(view: View, texts: Texts, sources: Sequence[str], quick: bool, progress: Progress) -> Baselines:
    single = open_sets([stored.PRETRAINED, *sources, *([] if quick else [TRAINED])], texts, progress)
    combined: dict[str, WordVectors] = {}
    for done, method in enumerate(() if quick else _COMBINATIONS):
        progress("Combining word vectors", done, len(_COMBINATIONS))
        combined[method] = WordVectors(combine_vectors(list(single.values()), texts, method))
    if view.generation.recipe.vectors:
        single["in use"] = view.generation.fingerprinter.vectors
    return Baselines(texts, single, combined)
