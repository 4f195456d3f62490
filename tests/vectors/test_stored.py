import numpy as np
import pytest
import sqlalchemy as sql

from indexer.arrays import unit
from indexer.errors import BadInput
from indexer.fingerprint.batch import MEAN_SCALE
from indexer.stores.schema import core
from indexer.vectors import stored
from indexer.vectors.keyed import keyed_vectors
from searchapi.merges.queue import pairs
from tests.commands import run
from tests.wikis import sample_wiki

WORDS = [f"word{number}" for number in range(400)]


def packed(words, table, used):
    return stored.unpack(stored.pack(keyed_vectors(words, table), dict.fromkeys(used, 1)))


def vectors_of(vectors, *words):
    return unit(vectors.spelling(words) @ vectors.table)


def test_the_leading_dimensions_carry_the_most_and_no_more_than_256_stay():
    table = np.random.default_rng(0).normal(size=(400, 300))
    table[:, -1] *= 20
    kept = packed(WORDS, table + 5, WORDS).table[:400]
    assert kept.shape == (400, 256)
    strongest = np.linalg.lstsq(kept[:, :64], table[:, -1])[0]
    assert np.corrcoef(kept[:, :64] @ strongest, table[:, -1])[0, 1] > 0.95
    assert (np.diff(kept.var(axis=0)[64:]) < 1e-5).all()


def test_no_dimension_is_too_large_for_a_fingerprint():
    table = np.random.default_rng(0).normal(size=(400, 3))
    assert np.abs(vectors_of(packed(WORDS, table, WORDS), *WORDS)).max() * MEAN_SCALE < 127


def test_the_wikis_words_and_the_commonest_others_are_kept(monkeypatch):
    monkeypatch.setattr(stored, "OTHER_WORDS", 3)
    vectors = packed(["</s>", "Paris", "paris", *WORDS], np.eye(403, 8) + 1, ["word399", "word398", "missing"])
    assert vectors.keyed.index_to_key[: vectors.known] == ["word399", "word398", "paris", "word0", "word1"]


def test_a_word_has_its_vector_without_accents_and_an_unknown_one_has_its_own():
    vectors = packed(["città", *WORDS], np.random.default_rng(0).normal(size=(401, 64)), ["città", *WORDS])
    city, typed, new, again, other = vectors_of(vectors, "città", "CITTA", "Zyx", "zyx", "qwv")
    assert city @ typed == pytest.approx(1) and new @ again == pytest.approx(1)
    assert abs(new @ other) < 0.5


def test_vectors_for_other_words_are_refused():
    with pytest.raises(BadInput, match="another language"):
        packed(["uno", "due"], np.eye(2), ["uno", "due", *WORDS])


@pytest.fixture
def wiki(tmp_path):
    with sample_wiki(tmp_path / "data") as opened:
        yield opened


def in_use(wiki):
    return wiki.index.view().generation.recipe.vectors


def assets(wiki):
    return {name for (name,) in wiki.index.catalog.read(sql.select(core.assets.c.name))}


def finds_the_copy(wiki):
    return {"Portugal office", "Lisbon office"} in [{p.source.title, p.target.title} for p in pairs(wiki.index).results]


def test_vectors_are_trained_combined_loaded_and_dropped_once_unused(wiki, tmp_path):
    data, file = wiki.settings.data, str(tmp_path / "own.bin")
    assert (
        "in 72 dimensions"
        in run(data, "vectors", "train", "--dimensions", "72", "--epochs", "3", "--save", file).output
    )
    trained = in_use(wiki)
    assert trained and finds_the_copy(wiki)

    assert "in 128 dimensions" in run(data, "vectors", "combine", "pretrained", file).output
    combined = in_use(wiki)
    assert combined != trained and finds_the_copy(wiki)

    run(data, "vectors", "use", file)
    assert in_use(wiki) == trained
    wiki.runner.settle()
    assert assets(wiki) == {trained, combined}, "requests may still be using the generation before"

    wiki.index.catalog.run(core.generations.update().where(core.generations.c.retired_at > 0).values(retired_at=1))
    assert "pretrained English vectors" in run(data, "vectors", "use", "default").output
    assert not in_use(wiki) and assets(wiki) == {trained}


def test_vectors_that_cannot_be_used_leave_the_index_as_it_was(wiki, tmp_path):
    (tmp_path / "latin.txt").write_text("aqua 1 0\nignis 0 1\n")
    before, data = wiki.index.catalog.state(), wiki.settings.data
    assert "another language" in run(data, "vectors", "use", str(tmp_path / "latin.txt"), status=1).output
    assert "neither a file" in run(data, "vectors", "use", "missing.vec", status=1).output
    assert "at least two" in run(data, "vectors", "combine", "pretrained", status=1).output
    assert wiki.index.catalog.state() == before and not assets(wiki)
