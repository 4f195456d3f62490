"""Prints the seconds that SemHash takes to find ten neighbours for each article of a JSON lines file.

Run by a Python of its own, which has semhash, model2vec, wordllama and tokenizers<1. It uses the word vectors that
mergewise does. Its imports and its reading of the file are not counted.
"""

import importlib.util
import json
import sys
import time
from pathlib import Path

from model2vec import StaticModel
from safetensors.numpy import load_file
from semhash import SemHash
from tokenizers import Tokenizer


def seconds(texts: list[str]) -> float:
    start = time.perf_counter()
    package = importlib.util.find_spec("wordllama")
    assert package and package.origin
    files = Path(package.origin).parent
    weights = load_file(next(files.glob("weights/*_256.safetensors")))
    tokenizer = Tokenizer.from_file(str(next(files.glob("tokenizers/l2_*.json"))))
    model = StaticModel(next(iter(weights.values())).astype("float32"), tokenizer, normalize=True)
    vectors = model.encode(texts)
    built = SemHash.from_embeddings(vectors, [{"text": text} for text in texts], model, columns=["text"])
    built.index.backend.query(vectors, 11)
    return time.perf_counter() - start


if __name__ == "__main__":
    with Path(sys.argv[1]).open(encoding="utf-8") as lines:
        print(seconds([json.loads(line)["text"] for line in lines]))
