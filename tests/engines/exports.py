"""One synonymy server, with the collections whose exports the engines are given."""

import atexit
import gzip
import json
import os
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

ROOT = Path(__file__).parents[2]
REAL_TITLES = 2000

# Each is accepted with a plain word of its own.
AWKWARD = [
    *["C++", "F#", ".NET", "A*", "&", "R&D", "CD8-", "1,2-diol", "COVID-19", "x-ray", "He-4"],
    *["vitamin A", "quality of life", "IT", "WHO", "the", "E. coli", "SU(3)", "PM2.5", "HIV/AIDS"],
    *["Crohn's disease", "Sjögren", "β cell", "肿瘤", "acute myeloid blood leukemia", "T-helper"],
    *["left => right", "#hash", "back\\slash", 'say "cheese"', "one, two", "line\nbreak", "=1+2"],
    *[
        "½",
        "\u0301",
        "\U0001e290",
        "\u1c90",
        "🙂",
        "pΣ",
        "rare kμ3 mode",
        "'); DROP TABLE titles; --",
    ],
]
MUTUAL = [
    ("decay", "decline"),
    ("decline", "refusal"),
    ("tumors", "neoplasm"),
    ("big", "large"),
    ("large", "huge"),
    ("huge", "big"),
    ("huge", "vast"),
]
# What a misread rule would find.
DECOYS = ["vitamin C", "C", "F", "net", "1", "quality", "hash", "left", "CD8", "Li-4"]
TITLES = "A tumor of the skin\nTumors in mice\nNeoplasm growth\nNeoplasms in rats\n"

loopback = build_opener(ProxyHandler({}))


def call(method: str, url: str, body: object = None) -> bytes:
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    kind = "text/plain" if isinstance(body, bytes) else "application/json"
    with loopback.open(Request(url, data, {"Content-Type": kind}, method=method)) as reply:
        return bytes(reply.read())


def word(number: int) -> str:
    """A word that is no prefix of another, and that no stemmer changes."""
    return f"zq{chr(ord('a') + number // 26)}{chr(ord('a') + number % 26)}x"


@cache
def server() -> str:
    folder = TemporaryDirectory()
    binary = os.environ.get("SYNONYMY_BINARY", ROOT / "target/debug/synonymy")
    flags = ["--json", "--log", "warn", "--listen", "127.0.0.1:0", "--data", folder.name]
    process = subprocess.Popen([binary, "serve", *flags], stdout=subprocess.PIPE)
    for last_to_first in (folder.cleanup, process.communicate, process.terminate):
        atexit.register(last_to_first)
    assert process.stdout
    return str(json.loads(process.stdout.readline())["url"])


@dataclass
class Collection:
    parameters: dict[str, object]

    def url(self, path: str, **more: object) -> str:
        return f"{server()}{path}?{urlencode(self.parameters | more)}"

    def export(self, **options: object) -> str:
        return call("GET", self.url("/export", **options)).decode()

    def left_out(self, **options: object) -> set[tuple[str, str]]:
        report = json.loads(call("GET", self.url("/export/report", **options)))
        return {(entry["a"], entry["b"]) for entry in report["left_out"]}

    def rows(self) -> list[dict[str, Any]]:
        return list(map(json.loads, self.export(format="jsonl").splitlines()))


def collection(name: str, titles: str, decisions: list[dict[str, object]]) -> Collection:
    made = Collection({"collection": name})
    call("POST", made.url("/documents"), titles.encode())
    if decisions:
        call("PUT", made.url("/decisions"), decisions)
    return made


def accept(a: str, b: str, **more: object) -> dict[str, object]:
    return {"a": a, "b": b, "decision": "accept", **more}


@cache
def awkward() -> Collection:
    decisions = [
        *(accept(term, word(number)) for number, term in enumerate(AWKWARD)),
        *(accept(a, b) for a, b in MUTUAL),
        *(accept("hub", word(100 + number)) for number in range(60)),
        accept("vehicle", "sedan", relation="narrower"),
        accept("limousine", "sedan", relation="broader"),
        accept("limousine", "vehicle", relation="related"),
        accept("wheel", "sedan", relation="related"),
        accept("laptop", "notebook", one_way=True),
        accept("hot", "cold", relation="antonym"),
        accept("vast", "big", decision="reject"),
    ]
    return collection("awkward", TITLES, decisions)


@cache
def real() -> Collection:
    """Even the weak suggestions for real titles, for the terms that nobody thought of."""
    titles = gzip.decompress((ROOT / "data/demo.txt.gz").read_bytes()).decode().splitlines()
    made = collection("real", "\n".join(titles[:: len(titles) // REAL_TITLES]), [])
    return Collection(made.parameters | {"min_confidence": 0.1})
