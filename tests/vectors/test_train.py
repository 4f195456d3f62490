import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from indexer.errors import BadInput
from indexer.vectors.corpus import Sample
from indexer.vectors.train import train_vectors
from tests.vectors.topics import ANIMALS, METALS, corpus, separation


@pytest.mark.parametrize("pieces", [False, True])
def test_words_of_one_topic_end_up_together(pieces):
    keyed = train_vectors(corpus(), pieces=pieces, epochs=5)
    assert keyed.vectors.shape == (40, 128)
    assert separation(keyed) > 0.3


def test_pieces_equal_articles_of_ten_words():
    cut = [words[start : start + 10] for words in corpus() for start in range(0, 40, 10)]
    pieces = train_vectors(corpus(), pieces=True, epochs=1).vectors
    assert np.array_equal(pieces, train_vectors(cut, epochs=1).vectors)
    assert not np.array_equal(pieces, train_vectors(corpus(), epochs=1).vectors)


def test_the_end_of_a_very_long_article_is_learnt_too():
    article = [word for words in corpus(1, 10_000) + corpus(2, 1500)[1:] for word in words]
    assert train_vectors([article], epochs=2, dimensions=16).similarity(METALS[0], METALS[1]) > 0.7


def test_another_process_gets_the_same_vectors_and_another_seed_does_not():
    script = (
        "import sys, indexer.vectors.files, indexer.vectors.combine; assert 'gensim' not in sys.modules;"
        "from indexer.vectors.train import train_vectors; from tests.vectors.topics import corpus;"
        "sys.stdout.buffer.write(train_vectors(corpus(), epochs=1).vectors.tobytes())"
    )
    settings = {"env": os.environ | {"PYTHONHASHSEED": "77"}, "cwd": Path(__file__).parents[2]}
    other = subprocess.check_output([sys.executable, "-c", script], **settings)
    assert other == train_vectors(corpus(), epochs=1).vectors.tobytes()
    assert other != train_vectors(corpus(), epochs=1, seed=1).vectors.tobytes()


def test_progress_rises_to_the_total():
    calls = []
    train_vectors(corpus(), epochs=3, progress=lambda _, *call: calls.append(call))
    assert calls == [(0, 7200), (2400, 7200), (4800, 7200), (7200, 7200)]


def test_an_error_during_training_reaches_the_caller():
    def fail(*_):
        raise OSError("the terminal went away")

    with pytest.raises(OSError, match="went away"):
        train_vectors(corpus(), progress=fail)


def test_a_corpus_of_a_few_words_keeps_them_all():
    assert set(train_vectors([["red", "fox"], [], ["hen"]]).index_to_key) == {"red", "fox", "hen"}


def test_a_huge_corpus_is_sampled_from_end_to_end():
    articles = [[str(number)] * 10 for number in range(1000)]
    sample = Sample(articles, 1000, seed=0)
    assert list(sample) == list(sample)
    assert 700 < sum(map(len, sample)) <= 1000
    assert int(list(sample)[-1][0]) > 700


@pytest.mark.parametrize(
    ("articles", "options", "message"),
    [
        ([], {}, "no words"),
        ([["one", "one"]], {}, "too few different"),
        ([ANIMALS], {"dimensions": 0}, "dimensions"),
        ([ANIMALS], {"epochs": 0}, "epoch"),
        ([ANIMALS], {"seed": -1}, "seed"),
    ],
)
def test_bad_input_is_refused_with_its_cause(articles, options, message):
    with pytest.raises(BadInput, match=message):
        train_vectors(articles, **options)


def test_a_corpus_that_can_be_read_only_once_is_refused():
    with pytest.raises(TypeError, match="iterator"):
        train_vectors(iter(corpus()))
