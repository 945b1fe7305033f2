"""Corpora: reading them, choosing words to ask for, and making larger ones."""

import gzip
import math
import random
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path

RAREST = 5
WORD = re.compile(r"\b[a-z]{3,}\b")


def read(path: Path) -> list[str]:
    data = path.read_bytes()
    text = (gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data).decode()
    return [title for line in text.split("\n") if (title := line.strip())]


def write(titles: Iterable[str], path: Path) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"{title}\n" for title in titles)
    return path


def frequencies(titles: Iterable[str]) -> Counter[str]:
    """In how many titles each plain word stands."""
    return Counter(word for title in titles for word in set(WORD.findall(title.lower())))


def spread(counts: Counter[str], size: int, usable: Callable[[str], bool]) -> list[str]:
    """Distinct words from the commonest down to 5 titles, at even steps of log frequency."""
    ranked = iter(sorted(counts, key=lambda word: (-counts[word], word)))
    chosen = [next(filter(usable, ranked))]
    top = counts[chosen[0]]
    for step in range(1, size):
        ceiling = top * (RAREST / top) ** (step / (size - 1))
        band = (word for word in ranked if RAREST <= counts[word] <= round(ceiling))
        chosen.extend(islice(filter(usable, band), 1))
    random.Random(0).shuffle(chosen)
    return chosen


def grown(titles: list[str], size: int) -> Iterator[str]:
    """`size` titles whose vocabulary follows Heaps' law, with the exponent of `titles`.

    First come the titles themselves, shuffled. Each further pass joins the first half of every
    title to the second half of a random other, so that new pairs of words keep appearing, and
    gives a new spelling to as many rare words as the law asks for.
    """
    generator = random.Random(0)
    titles = generator.sample(titles, len(titles))
    yield from titles[:size]
    if size <= len(titles):
        return
    counts = frequencies(titles)
    exponent = math.log2(len(counts) / len(frequencies(titles[: len(titles) // 2])))
    rarest_first = sorted(counts, key=lambda word: (counts[word], word))
    for made in range(len(titles), size, len(titles)):
        passes = made // len(titles)
        new = round(len(counts) * ((passes + 1) ** exponent - passes**exponent))
        suffix = "q" + "".join(chr(ord("a") + int(digit)) for digit in str(passes))
        rare = rarest_first[: max(new, len(counts) * 3 // 4)]
        renamed = {word: word + suffix for word in generator.sample(rare, new)}
        renamed |= {word.capitalize(): name.capitalize() for word, name in renamed.items()}
        pairs = zip(titles, generator.sample(titles, len(titles)), strict=True)
        for first, second in islice(pairs, size - made):
            start, end = first.split(), second.split()
            words = start[: len(start) // 2] + end[len(end) // 2 :]
            yield " ".join([renamed.get(word, word) for word in words])
