#!/usr/bin/env python3
"""Derive data/wordnet.tsv.gz from WordNet 3.0: its word relations, and none of its glosses.

    tools/derive_wordnet.py /usr/share/wordnet data/wordnet.tsv.gz

The folder is that of Debian's `wordnet-base`. Each line of the output starts with its kind:

    s  part of speech  words  hypernyms  similar  derived  opposite    a set of synonyms
    a  word  word                                                      direct antonyms
    p  plural  singular                                                an irregular plural

Sets are numbered by their order. Lists are separated by spaces. A word is written as
`word:rank:tagged`: the rank of this sense, and how often people tagged it in running text.
A `^` before it marks a word that is not in lower case there.
"""

import argparse
import gzip
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
SENSE_KEY_PARTS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
POINTERS = [("@", "@i"), ("&", "$", "^"), ("+", "\\"), ("!",)]

Address = tuple[str, str]


@dataclass
class Synset:
    words: list[str]
    # The symbol, the target, and the numbers of the two words if it joins words and not sets.
    pointers: list[tuple[str, Address, str]]


def records(path: Path) -> Iterator[list[str]]:
    for line in path.read_text(encoding="latin-1").splitlines():
        if not line.startswith(" "):
            yield line.split("|")[0].split()


def read_synsets(folder: Path) -> dict[Address, Synset]:
    synsets = {}
    for part, name in PARTS.items():
        for fields in records(folder / f"data.{name}"):
            end = 4 + 2 * int(fields[3], 16)
            words = [re.sub(r"\(\w+\)$", "", word) for word in fields[4:end:2]]
            starts = range(end + 1, end + 1 + 4 * int(fields[end]), 4)
            pointers = [
                (fields[at], (fields[at + 2].replace("s", "a"), fields[at + 1]), fields[at + 3])
                for at in starts
            ]
            synsets[part, fields[0]] = Synset(words, pointers)
    return synsets


def read_senses(folder: Path) -> dict[tuple[str, Address], str]:
    tagged = {}
    for key, rank, count in records(folder / "cntlist.rev"):
        word, kind = key.split("%")
        tagged[word, SENSE_KEY_PARTS[kind[0]], int(rank)] = count
    senses = {}
    for part, name in PARTS.items():
        for word, _, count, *rest in records(folder / f"index.{name}"):
            for place, offset in enumerate(rest[-int(count) :], 1):
                senses[word, (part, offset)] = f"{place}:{tagged.get((word, part, place), 0)}"
    return senses


def squashed(word: str) -> str:
    """The key that the thesaurus gives a term, whatever its hyphens and spaces."""
    return re.sub(r"'s\b|[-_' :]", "", word.lower().replace("_", " "))


def lines(folder: Path) -> Iterator[str]:
    synsets, senses = read_synsets(folder), read_senses(folder)
    numbers = {address: str(number) for number, address in enumerate(synsets)}
    antonyms = set()
    for address, synset in synsets.items():
        words = {
            ("" if word.islower() else "^") + squashed(word): senses[word.lower(), address]
            for word in reversed(synset.words)
        }
        links = [
            " ".join(dict.fromkeys(numbers[to] for kind, to, _ in synset.pointers if kind in kinds))
            for kinds in POINTERS
        ]
        members = " ".join(f"{word}:{sense}" for word, sense in words.items())
        yield "\t".join(["s", address[0], members, *links])
        for kind, target, ends in synset.pointers:
            if kind == "!":
                pair = (
                    synset.words[int(ends[:2], 16) - 1],
                    synsets[target].words[int(ends[2:], 16) - 1],
                )
                antonyms.add("\t".join(sorted(map(squashed, pair))))
    yield from (f"a\t{pair}" for pair in sorted(antonyms))
    for plural, *singulars in records(folder / "noun.exc"):
        yield from (f"p\t{squashed(plural)}\t{squashed(it)}" for it in singulars if it != plural)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    args.output.write_bytes(gzip.compress("\n".join(lines(args.folder)).encode(), mtime=0))


if __name__ == "__main__":
    main()
