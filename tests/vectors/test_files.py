import bz2
import gzip
import lzma
import pickle
import struct
from pathlib import Path

import numpy as np
import pytest
from gensim import downloader
from gensim.models import KeyedVectors
from gensim.models.fasttext import load_facebook_vectors
from gensim.test.utils import datapath

from indexer.errors import BadInput, NotFound, Unavailable
from indexer.vectors.files import load_vectors, save_vectors
from indexer.vectors.keyed import keyed_vectors

EXPECTED = {"oak": [0.5, -1.0, 2.0], "café": [0.25, 0.0, 8.0]}
GLOVE = "oak 0.5 -1 2\ncafé 0.25 0 8e0\n".encode()
BINARY = b"2 3\n" + b"".join(f"{word} ".encode() + struct.pack("<3f", *row) + b"\n" for word, row in EXPECTED.items())
PACKERS = {"": bytes, ".gz": gzip.compress, ".bz2": bz2.compress, ".xz": lzma.compress}


@pytest.fixture(autouse=True)
def offline(monkeypatch, tmp_path):
    def no_connection(*args, **kwargs):
        raise OSError("offline")

    monkeypatch.setattr(downloader, "BASE_DIR", str(tmp_path / "gensim-data"))
    monkeypatch.setattr(downloader, "info", no_connection)
    monkeypatch.setattr(downloader, "load", no_connection)


@pytest.fixture
def load(tmp_path):
    def write_and_load(content, suffix="", **options):
        (tmp_path / f"vectors{suffix}").write_bytes(content)
        return load_vectors(tmp_path / f"vectors{suffix}", **options)

    return write_and_load


def as_dict(keyed):
    return {word: keyed[word].tolist() for word in keyed.index_to_key}


@pytest.mark.parametrize("suffix", PACKERS)
@pytest.mark.parametrize("content", [GLOVE, b"2 3\n" + GLOVE, BINARY])
def test_each_format_is_told_from_its_content(load, content, suffix):
    assert as_dict(load(PACKERS[suffix](content), suffix)) == EXPECTED
    assert load(PACKERS[suffix](content), suffix, limit=1).index_to_key == ["oak"]


@pytest.mark.parametrize("header", [b"", b"2 3\n"])
@pytest.mark.parametrize(("old", "new"), [(b"\n", b"\r\n"), (b"\n", b" \n\n"), (b"\n", b"\r"), (b" ", b"\t")])
@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_text_saved_by_other_tools_reads_the_same(load, header, old, new, mark):
    assert as_dict(load(mark + (header + GLOVE).replace(old, new))) == EXPECTED


def test_words_may_hold_spaces_or_be_numbers(load):
    assert load(b"1984 1 2\n. . . 3 4\n").index_to_key == ["1984", ". . ."]


@pytest.mark.parametrize("content", [GLOVE + b"oak 9 9 9\n", b"3" + BINARY[1:] + b"oak " + bytes(12)])
def test_a_repeated_word_keeps_its_first_vector(load, content):
    assert as_dict(load(content)) == EXPECTED


@pytest.mark.parametrize(("name", "suffix"), [("lee_fasttext.bin", ""), ("lee_fasttext_new.bin", ".bz2")])
def test_fasttext_models_give_the_vectors_that_gensim_gives(load, name, suffix):
    keyed = load(PACKERS[suffix](Path(datapath(name)).read_bytes()), suffix)
    assert np.array_equal(keyed["the"], load_facebook_vectors(datapath(name))["the"])


@pytest.mark.parametrize("length", [20, 500, 100_000])
def test_a_fasttext_model_that_is_cut_short_is_refused(load, length):
    with pytest.raises(BadInput, match="not a whole fastText model"):
        load(Path(datapath("lee_fasttext_new.bin")).read_bytes()[:length])


@pytest.mark.parametrize(
    ("content", "suffix", "message"),
    [
        (b"", "", "no word vectors"),
        (b"Just some prose.\n", "", "no word vectors"),
        (pickle.dumps(EXPECTED), ".kv", "is a pickle"),
        (gzip.compress(pickle.dumps(EXPECTED)), ".gz", "is a pickle"),
        (b"PK\x03\x04....", ".zip", "unpack it"),
        (GLOVE.decode().encode("utf-16"), "", "UTF-16"),
        (GLOVE + b"elm 1\n", "", "line 3: expected a word and 3 numbers"),
        (GLOVE + b"elm 1.0 2.0 3.0 4.0\n", "", "line 3"),
        (GLOVE + b"elm 1,5 2 3\n", "", "line 3"),
        (GLOVE + b"elm 1 nan 3\n", "", "'elm' holds a value that is not a finite number"),
        (b"5 3\n" + GLOVE, "", "has 2 vectors, but its first line says 5"),
        (b"99999999999" + BINARY[1:], "", "more than 20,000,000 words"),
        (BINARY[:-6], "", "cut short"),
        (gzip.compress(GLOVE)[:-12], ".gz", "cut short"),
        (GLOVE, ".xz", "damaged"),
    ],
)
def test_an_unusable_file_is_refused_with_its_cause(load, content, suffix, message):
    with pytest.raises(BadInput, match=message):
        load(content, suffix)


@pytest.mark.parametrize("name", ["out.bin", "out.bin.gz"])
def test_saved_vectors_come_back_through_gensim_in_order(tmp_path, name):
    keyed = keyed_vectors(["zebra", "new york", "ant"], np.random.default_rng(0).random((3, 5)))
    save_vectors(keyed, tmp_path / name)
    for back in load_vectors(tmp_path / name), KeyedVectors.load_word2vec_format(str(tmp_path / name), binary=True):
        assert back.index_to_key == ["zebra", "new_york", "ant"]
        assert np.array_equal(back.vectors, keyed.vectors)
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_saving_into_a_missing_folder_names_the_file(tmp_path, load):
    with pytest.raises(BadInput, match=r"out\.bin cannot be written"):
        save_vectors(load(GLOVE), tmp_path / "missing" / "out.bin")


def test_a_mistyped_file_name_is_not_looked_up_online():
    with pytest.raises(NotFound, match="neither a file nor"):
        load_vectors("glove.6B.50d.txt")


def test_a_model_is_downloaded_once_and_then_needs_no_connection(monkeypatch):
    def download(name, return_path):
        assert return_path
        path = Path(downloader.BASE_DIR, name, f"{name}.gz")
        path.parent.mkdir(parents=True)
        path.write_bytes(gzip.compress(BINARY))
        return str(path)

    with pytest.raises(Unavailable, match="could not be downloaded"):
        load_vectors("glove-tiny-3")
    with monkeypatch.context() as online:
        online.setattr(downloader, "info", lambda: {"models": {"glove-tiny-3": {}}})
        online.setattr(downloader, "load", download)
        assert as_dict(load_vectors("glove-tiny-3")) == EXPECTED
        with pytest.raises(NotFound, match="only glove-tiny-3"):
            load_vectors("glove-tiny-4")
    assert as_dict(load_vectors("glove-tiny-3")) == EXPECTED
