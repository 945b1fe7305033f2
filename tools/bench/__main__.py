"""Times a synonymy binary through HTTP beside its Python peers, and prints Markdown tables.

pip install scikit-learn scipy gensim
python3 tools/bench target/release/synonymy physics.txt arxiv.txt --small nuclear.txt
python3 tools/bench target/release/synonymy arxiv.txt --only scale
"""

import argparse
import tempfile
from pathlib import Path

import groups

USUAL = ["core", "suggest", "review", "mixed"]


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "tools/bench", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("binary", type=Path)
    add("corpora", type=Path, nargs="+", help="titles, one a line, gzipped or not")
    add("--only", nargs="+", choices=[*USUAL, "scale"], default=USUAL, help="default: not scale")
    add("--small", type=Path, help="a small corpus, against which a single POST is compared")
    add("--seconds", type=float, default=10, help="how long `mixed` runs")
    add("--sizes", type=int, nargs="+", default=[130_000, 1_300_000, 13_000_000], help="of `scale`")
    add("--scratch", type=Path, help="where data folders go; it should be on a real disk")
    return parser.parse_args()


def measure(args: argparse.Namespace, source: Path, scratch: Path) -> None:
    binary = args.binary.resolve()
    run = groups.Run(binary, source, scratch)
    if "core" in args.only:
        groups.core(run, args.small and groups.Run(binary, args.small, scratch))
    if "suggest" in args.only:
        groups.suggest(run)
    if "review" in args.only:
        groups.review(run)
    if "mixed" in args.only:
        groups.mixed(run, args.seconds)
    if "scale" in args.only:
        groups.scale(run, args.sizes)


if __name__ == "__main__":
    args = arguments()
    for source in args.corpora:
        with tempfile.TemporaryDirectory(dir=args.scratch) as scratch:
            measure(args, source, Path(scratch))
