#!/usr/bin/env python3
"""Writes the demo corpus: the reference titles in the Particle Data Group's `pdg` package.

pip install pdg==2026.0
tools/extract_demo.py data/demo.txt.gz
"""

import argparse
import gzip
import sqlite3
from contextlib import closing
from importlib.metadata import distribution
from pathlib import Path


def titles() -> list[str]:
    """Each title once, on one line, sorted so that the file compresses well."""
    database = Path(str(distribution("pdg").locate_file("pdg/pdg.sqlite")))
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as connection:
        rows = connection.execute("SELECT title FROM pdgreference WHERE title IS NOT NULL")
        return sorted({" ".join(title.split()) for (title,) in rows} - {""})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    output: Path = parser.parse_args().output
    lines = [f"{title}\n" for title in titles()]
    # Without a time stamp, the same package gives the same bytes.
    output.write_bytes(gzip.compress("".join(lines).encode(), mtime=0))
    print(f"{len(lines)} titles written to {output}")


if __name__ == "__main__":
    main()
