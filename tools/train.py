#!/usr/bin/env python3
"""Train the suggestion model.

    tools/train.py --vocabulary mesh.tsv physh.tsv --corpus biomed.txt physics.txt arxiv.txt

A vocabulary has one concept a line, its labels separated by tabs. A corpus has one title a line and
may be gzipped. The signals come from the library itself, by way of the `training_rows` program.
"""

import argparse
import csv
import gzip
import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parent.parent
Mask = NDArray[np.bool_]
Numbers = NDArray[np.float32]
# A leaf is its value, and a split is [signal, threshold, left, right].
Tree = float | list[Any]

# What `training_rows` says of each row, after the two terms. Links are WordNet's, from 0 to 1.
FACTS = [
    "source",  # the number of a vocabulary, or one of those below
    "fold",
    "dictionary",
    "query_count",
    "candidate_count",
    "answer_count",
    "is_answer",
    "same_stems",
    "synonym",
    "near",
    "derived",
    "antonym",
    "swapped_antonym",
]
ORDINARY, ACRONYM = -1, -2
# Each corpus is also read in samples of these sizes, so that small collections are calibrated too.
SAMPLES = [3_000, 25_000]
# A vocabulary lists fewer than half of the terms that could stand for a label, so the odds that it
# gives are too low. This is the largest correction at which four in five sure answers are listed.
UNLISTED_LOG_ODDS = 0.8
# Ordinary words are most of what users ask for, and few of the labels in a vocabulary.
ORDINARY_WEIGHT = 1.5
REPEAT = 0.5

# More of these can only make a synonym likelier, and more of those only less likely.
RISING = [
    "company.",
    ".lead",
    "listing.synonym",
    "listing.query_share",
    "listing.candidate_share",
    "listing.similar",
    "listing.same_part",
    "sense.",
    "learned",
    "swap.usage",
    "meeting.defined",
    "composed",
    "matched",
    "swap.topic",
    "swap.neighbour",
    "swap.exact",
    "swap.grammar",
    "swap.abbreviation",
    "letters.trigrams",
    "same_consonants",
    "contrast.short_",
]
FALLING = ["rank", "antonym", "negated", "coordinated", ".inner", ".skipped", ".trailing"]
SETTINGS = {
    "objective": "cross_entropy",
    "learning_rate": 0.055,
    "num_leaves": 20,
    "min_data_in_leaf": 30,
    "min_sum_hessian_in_leaf": 3,
    "feature_fraction": 0.15,
    "lambda_l2": 40,
    "max_bin": 63,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
}


@dataclass
class Rows:
    names: list[str]
    signals: Numbers
    facts: Numbers
    weights: Numbers

    def __getitem__(self, name: str) -> Numbers:
        if name in FACTS:
            return self.facts[:, FACTS.index(name)]
        return self.signals[:, self.names.index(name)]


def write_samples(corpora: list[Path], folder: Path) -> list[Path]:
    samples: list[Path] = []
    for corpus in corpora:
        data = corpus.read_bytes()
        titles = (gzip.decompress(data) if corpus.suffix == ".gz" else data).splitlines(True)
        for size in (size for size in SAMPLES if size * 2 < len(titles)):
            samples.append(folder / f"sample-{len(samples)}.txt")
            samples[-1].write_bytes(b"".join(titles[:: len(titles) // size]))
    return samples


def read_rows(folder: Path, whole: int, samples: int) -> tuple[dict[str, Any], Rows]:
    corpora = whole + samples
    header = json.loads((folder / "header.json").read_text())
    signals = np.concatenate([np.fromfile(folder / f"{n}.f32", np.float32) for n in range(corpora)])
    facts = []
    for number in range(corpora):
        with (folder / f"{number}.tsv").open(encoding="utf-8", newline="") as file:
            lines = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
            facts.append(np.array([line[2:] for line in lines], np.float32).reshape(-1, len(FACTS)))
    names = header["signals"]
    # A pair comes again in each sample and without the dictionary, and must not count anew.
    weights = [
        np.where(part[:, FACTS.index("dictionary")], 1, REPEAT) * (1 if n < whole else REPEAT)
        for n, part in enumerate(facts)
    ]
    signals = signals.reshape(-1, len(names))
    return header, Rows(names, signals, np.concatenate(facts), np.concatenate(weights))


def antonyms(rows: Rows) -> Mask:
    certain = ["antonym", "swapped_antonym", "letters.negated", "difference.swap.letters.negated"]
    return np.asarray(np.max([rows[name] for name in certain], axis=0) >= 1)


def siblings(rows: Rows) -> Mask:
    return (rows["meeting.coordinated"] >= 2) & (rows["meeting.coordinated_share"] >= 0.3)


def ordinary_labels(rows: Rows) -> Numbers:
    """The chance that a link in WordNet holds in this corpus.

    WordNet knows every sense, and the corpus uses few. A linked word that is also among the closest
    one in a thousand by context is hardly there by accident; one in the middle of the field is.
    """
    views = [rows[f"standing.{view}word_rank"] for view in ("", "neighbour_", "usage_")]
    rank = np.exp(np.mean(views, axis=0))
    link = rows["synonym"]
    same = (
        (link > 0) * (0.35 + 0.6 * np.sqrt(link)) / (1 + (rank / (0.012 + 0.06 * link**2)) ** 1.5)
    )
    near = 0.45 * (rows["near"] > 0.05) * ~siblings(rows) / (1 + rank / 0.0015)
    # An adjective of another root, as renal is to kidney.
    pertains = 0.7 * (rows["derived"] > 0.45) * (rows["letters.prefix"] < 3) / (1 + rank / 0.003)
    # The query has this sense here, so the word may well have it too.
    sensed = 0.18 * np.minimum(rows["sense.support"], 1) * np.sqrt(rows["sense.share"])
    label = np.max([same, near, pertains, sensed * (rows["candidate_count"] >= 10)], axis=0)
    respelled = (link > 0.7) & (rows["letters.edits"] <= 2)
    same_root = (rows["letters.prefix"] >= 4) & (rows["letters.short_rest"] <= 3) & ~respelled
    for doubt, factor in [
        (same_root, 0.15),
        (rows["meeting.overlapping"] > 0.5, 0.2),
        (rows["company.grammar"] < 0.6, 0.5),
        (rows["candidate_count"] < 3, 0.5),
    ]:
        label = np.where(doubt, label * factor, label)
    # The model's odds are raised afterwards, which these need no part of.
    odds = label / (1 - label) / np.exp(UNLISTED_LOG_ODDS)
    return np.asarray(np.where(odds > 0.005, odds / (1 + odds), 0), np.float32)


def synonyms(rows: Rows) -> tuple[Numbers, Numbers]:
    """Each row's chance of being a synonym, and its weight; one that is in doubt weighs nothing."""
    source, opposite = rows["source"], antonyms(rows)
    label = np.where(source == ORDINARY, ordinary_labels(rows) * ~opposite, rows["is_answer"])
    # The vocabularies seldom list the same words in another order, which mean the same.
    own_words = rows["difference.query_only"] + rows["difference.candidate_only"]
    reordered = (
        (own_words == 0) & (rows["difference.same_last"] > 0) & (rows["company.topic"] > 0.5)
    )
    label = np.maximum(label, 0.6 * reordered * (rows["difference.same_words"] > 0))
    shortened = (rows["abbreviation.letters"] > 0) & (rows["difference.shared"] == 0)
    # WordNet lacks most acronyms and many spellings, so its silence on them means nothing.
    unjudged = shortened & (rows["contrast.short_named"] > 0.5) | (rows["letters.edit_share"] < 0.2)
    # A large vocabulary must not drown the habits of a small one's field.
    sizes = np.bincount(source[source >= 0].astype(int))
    weight = np.select(
        [source == ORDINARY, source == ACRONYM],
        [ORDINARY_WEIGHT * (opposite | (label > 0) | ~unjudged), shortened],
        np.sqrt(sizes.max() / sizes)[np.maximum(source, 0).astype(int)],
    )
    # The vocabularies put a few opposites and siblings into one concept.
    doubtful = (rows["same_stems"] > 0) | (label > 0) & (opposite | siblings(rows))
    return label.astype(np.float32), (weight * ~doubtful * rows.weights).astype(np.float32)


def fit(
    rows: Rows, label: Numbers, weight: Numbers, trees: int, directions: list[int]
) -> list[Tree]:
    """Nearly all rows are easy negatives, so a rough model first picks the ones worth keeping."""
    draw = np.random.default_rng(0).random(len(label))

    def train(rate: float | Numbers, trees: int, settings: dict[str, Any]) -> lightgbm.Booster:
        chance = np.where(label > 0, 1, rate)
        kept = (draw < chance) & (weight > 0)
        data = lightgbm.Dataset(rows.signals[kept], label[kept], weight=(weight / chance)[kept])
        return lightgbm.train(SETTINGS | settings, data, trees)

    rough = train(0.03, 50, {"learning_rate": 0.2, "num_leaves": 8})
    rate = np.clip(np.asarray(rough.predict(rows.signals), np.float32) * 60, 0.02, 1)
    model = train(rate, trees, {"monotone_constraints": directions})
    return [compact(tree["tree_structure"]) for tree in model.dump_model()["tree_info"]]


def compact(node: dict[str, Any]) -> Tree:
    if "leaf_value" in node:
        return round(float(node["leaf_value"]), 5)
    children = [compact(node[side]) for side in ("left_child", "right_child")]
    return [node["split_feature"], float(f"{node['threshold']:.6g}"), *children]


def forests(rows: Rows) -> dict[str, list[Tree]]:
    def direction(name: str) -> int:
        return any(part in name for part in RISING) - any(part in name for part in FALLING)

    directions = [direction(name) for name in rows.names]
    synonym = fit(rows, *synonyms(rows), trees=450, directions=directions)
    opposite = antonyms(rows).astype(np.float32)
    antonym = fit(
        rows, opposite, np.ones_like(opposite), trees=150, directions=[0] * len(directions)
    )
    return {"synonym": [UNLISTED_LOG_ODDS, *synonym], "antonym": antonym}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--vocabulary", type=Path, nargs="+", required=True)
    parser.add_argument("--corpus", type=Path, nargs="+", required=True)
    parser.add_argument("--output", type=Path, default=ROOT / "data" / "model.json.gz")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        corpora = args.corpus + write_samples(args.corpus, folder)
        cargo = ["cargo", "run", "--release", "--manifest-path", str(ROOT / "Cargo.toml")]
        program = [*cargo, "--features", "train", "--bin", "training_rows", "--"]
        subprocess.run([*program, folder, *args.vocabulary, "--", *corpora], check=True)
        header, rows = read_rows(folder, len(args.corpus), len(corpora) - len(args.corpus))
    model = json.dumps(header | forests(rows), sort_keys=True, separators=(",", ":"))
    args.output.write_bytes(gzip.compress(model.encode(), mtime=0))


if __name__ == "__main__":
    main()
