"""A small stand-in for the index's knowledge of a wiki, and the sample wiki read through it."""

import csv
import math
import re
from collections import Counter
from functools import cache
from importlib.resources import files
from pathlib import Path

import numpy as np
import Stemmer
from scipy import sparse

from indexer.article import Article
from indexer.sources.choose import open_source
from indexer.text.document import Document, Section
from indexer.text.parse import parse
from indexer.vectors.table import pretrained
from searchapi.triage.passages import align
from searchapi.triage.sentences import sentence_key, split_sentences

WORD = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+")
FUNCTION_WORDS = frozenset(
    WORD.findall("""a an the and or but if of to in on at by for from with as is are was were be been it its this that
    these those you your we our they their he she his her not no do does has have had can may must will which who""")
)
stem = cache(Stemmer.Stemmer("english").stemWord)


@cache
def word_vector(word):
    vector = pretrained().table[pretrained().spell([word])[0]].sum(axis=0)
    return vector / np.linalg.norm(vector)


def content_words(text):
    return [word for word in WORD.findall(text.lower()) if word not in FUNCTION_WORDS]


class SmallCorpus:
    def __init__(self, texts=()):
        self.size = len(texts)
        self.stems = Counter(term for text in texts for term in set(map(stem, content_words(text))))
        self.sentences = Counter(key for text in texts for key in set(map(sentence_key, split_sentences(text))))

    def describe(self, sentences):
        words, stems, rows, columns = {}, {}, [], []
        for row, sentence in enumerate(sentences):
            for word in dict.fromkeys(content_words(sentence)):
                rows.append(row)
                columns.append(words.setdefault(word, len(words)))
        idf = np.array([math.log((self.size + 2) / (self.stems[stem(word)] + 1)) for word in words], np.float32)
        stem_of = np.array([stems.setdefault(stem(word), len(stems)) for word in words], int)
        by_word = sparse.csr_array((idf[columns], (rows, columns)), shape=(len(sentences), len(words)))
        by_stem = sparse.csr_array((idf[columns], (rows, stem_of[columns])), shape=(len(sentences), len(stems)))
        dense = by_word @ np.array([word_vector(word) for word in words], np.float32).reshape(-1, 256)
        return (
            sparse.diags_array(1 / np.sqrt(by_stem.power(2).sum(axis=1)).clip(1e-9)) @ by_stem,
            dense / np.linalg.norm(dense, axis=1, keepdims=True).clip(1e-9),
            np.array([self.sentences[sentence_key(sentence)] for sentence in sentences]),
        )


def document(lead="", **sections):
    return Document([Section("", lead), *(Section(heading, text, 2) for heading, text in sections.items())])


@cache
def sample_items():
    return list(open_source(str(files("searchapi") / "sample" / "handbook.xml")).read())


@cache
def sample():
    """The sample wiki's documents by title."""
    return {item.title: parse(item) for item in sample_items() if isinstance(item, Article)}


@cache
def sample_corpus():
    return SmallCorpus([page.text for page in sample().values()])


def sample_pairs():
    with Path(__file__).with_name("sample_pairs.tsv").open(encoding="utf-8") as rows:
        return [(row["source"], row["target"]) for row in csv.DictReader(rows, delimiter="\t")]


def align_sample(source, target):
    return align(sample()[source], sample()[target], sample_corpus())
