"""What a Python user would run instead. Each runs in a fresh process, for its own peak memory."""

import multiprocessing
import os
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple, TypeVar

import corpus
from service import peak_mb, seconds

Figures = TypeVar("Figures")

# Articles, prepositions and the like. scikit-learn's own list also drops words such as "system".
STOP_WORDS = """a after among an and are as at based between by during for from in is its of on or
the their through to under using versus via vs with without"""
SCANS = 20
LOOKUP_TITLES = 100


class SciPy(NamedTuple):
    count_s: float
    peak_mb: float
    scan_s: float


class Word2Vec(NamedTuple):
    train_s: float
    texts_a_second: float


def isolated(peer: Callable[[Path], Figures], path: Path) -> Figures:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(peer, path).result()


def scipy(path: Path) -> SciPy:
    """Counts co-occurrences in memory, then runs the two sparse products of an exact G7 scan."""
    import numpy as np
    from sklearn.feature_extraction.text import CountVectorizer

    titles = corpus.read(path)
    start = time.perf_counter()
    vectorizer = CountVectorizer(binary=True, stop_words=STOP_WORDS.split(), dtype=np.int32)
    title_by_word = vectorizer.fit_transform(titles)
    together = (title_by_word.T @ title_by_word).tocsr()
    count_s, peak = time.perf_counter() - start, peak_mb(os.getpid())

    weight = together.astype(np.float32)
    meets = weight.sign()

    def scan(word: int) -> object:
        return meets @ weight[word].toarray().ravel() + weight @ meets[word].toarray().ravel()

    words = np.linspace(0, together.shape[0] - 1, SCANS, dtype=int)
    return SciPy(count_s, peak, statistics.median(seconds(scan, word) for word in words))


def word2vec(path: Path) -> Word2Vec:
    """Trains with gensim's defaults on two threads, then looks up every word of some titles."""
    from gensim import models, utils

    titles = corpus.read(path)
    start = time.perf_counter()
    vectors = models.Word2Vec(list(map(utils.simple_preprocess, titles)), workers=2).wv
    train_s = time.perf_counter() - start

    def expand(texts: list[str]) -> object:
        words = (word for text in texts for word in utils.simple_preprocess(text))
        return [vectors.most_similar(word) for word in words if word in vectors]

    sample = titles[:: max(1, len(titles) // LOOKUP_TITLES)]
    expand(sample[:1])  # The first look-up computes the norms.
    return Word2Vec(train_s, len(sample) / seconds(expand, sample))
