"""The measurements, a function a table."""

import itertools
import selectors
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import median, quantiles

import corpus
import peers
import table
from service import Client, Service, head, seconds, url
from table import Figure

WORDS = 200
SINGLE_WRITES = 50
READERS = 32
EXPAND_TITLES = 100_000
QUEUE_PAGE = 10_000
MIN_CONFIDENCE = 0.5


@dataclass
class Run:
    """One corpus, with what the groups share: its plain file, its words and the peers' figures."""

    binary: Path
    source: Path
    scratch: Path

    @cached_property
    def titles(self) -> list[str]:
        return corpus.read(self.source)

    @cached_property
    def file(self) -> Path:
        return corpus.write(self.titles, self.folder() / "titles.txt")

    @cached_property
    def counts(self) -> Counter[str]:
        return corpus.frequencies(self.titles)

    @cached_property
    def first_word(self) -> str:
        """A common word, long enough to be no function word."""
        return next(word for word, _ in self.counts.most_common() if len(word) > 10)

    @cached_property
    def scipy(self) -> peers.SciPy:
        return peers.isolated(peers.scipy, self.file)

    @cached_property
    def word2vec(self) -> peers.Word2Vec:
        return peers.isolated(peers.word2vec, self.file)

    def folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def serve(self) -> Service:
        return Service(self.binary, self.folder())

    def ingest(self, service: Service, query: str) -> Figure:
        """From the first byte of the upload to the answer to `query`."""
        file = self.file
        return Figure(seconds(service.client.upload, file) + seconds(service.client.get, query))

    def restart(self, data: Path) -> Figure:
        query, start = scan(self.first_word), time.perf_counter()
        with Service(self.binary, data) as service:
            service.client.get(query)
            return Figure(time.perf_counter() - start)

    def words(self, service: Service, size: int = WORDS) -> list[str]:
        """Words that the service has not been asked for."""
        return corpus.spread(self.counts, size, lambda w: w != self.first_word and service.knows(w))


def scan(word: str, measure: str = "g7", limit: int = 10) -> str:
    return url("/synonyms", word=word, measure=measure, limit=limit, screen="false", min_count=5)


def latencies(service: Service, queries: list[str]) -> list[float]:
    return [seconds(service.client.get, query) for query in queries]


def p99(times: list[float]) -> Figure:
    return Figure(quantiles(times, n=100, method="inclusive")[-1])


def new_titles(run: Run) -> Iterator[bytes]:
    return (f"{title} {n}".encode() for n, title in enumerate(itertools.cycle(run.titles[::97])))


def write_then_query(run: Run, service: Service) -> Figure:
    """A POST and a query, less the scan itself: the same query again, past the cache."""
    client, times = service.client, []
    for title, word in zip(new_titles(run), run.words(service, SINGLE_WRITES), strict=False):
        both = seconds(client.post, "/documents", title) + seconds(client.get, scan(word))
        times.append(both - seconds(client.get, scan(word, limit=11)))
    return Figure(median(times))


def core(run: Run, small: Run | None) -> None:
    scipy = run.scipy
    table.comparisons(f"Counts and scans: {run.source.name}, {len(run.titles):,} titles")
    with run.serve() as service:
        ingest = run.ingest(service, scan(run.first_word))
        table.at_least("POST to the first answer", ingest, "SciPy", Figure(scipy.count_s), 3)
        words = run.words(service)
        for measure in ("g7", "g10"):
            ours = Figure(median(latencies(service, [scan(word, measure) for word in words])))
            table.at_least(f"uncached {measure}, median", ours, "SciPy", Figure(scipy.scan_s), 10)
        peak = Figure(service.peak_mb(), "MiB")
        table.at_most("peak memory", peak, "SciPy", Figure(scipy.peak_mb, "MiB"), 1)
        single = write_then_query(run, service)
    table.at_most("restart to the first answer", run.restart(service.data), "POST", ingest, 1 / 3)
    if small:
        with small.serve() as service:
            service.client.upload(small.file)
            baseline = write_then_query(small, service)
        table.at_most("POST one title, then query", single, small.source.name, baseline, 3)


def suggest(run: Run) -> None:
    with run.serve() as service:
        if not service.has("/suggestions"):
            return print("\nThis binary has no /suggestions.")
        scipy, train = run.scipy, Figure(run.word2vec.train_s)
        table.comparisons(f"Suggestions: {run.source.name}")
        first = url("/suggestions", word=run.first_word)
        ingest = run.ingest(service, first)
        table.at_least("POST to the first suggestion", ingest, "word2vec", train, 4)
        words = run.words(service, 2 * WORDS)
        for route, own in (("/suggestions", words[::2]), ("/synonyms", words[1::2])):
            times = latencies(service, [url(route, word=word) for word in own])
            middle = Figure(median(times))
            table.at_most(f"uncached {route}, median", middle, "SciPy", Figure(scipy.scan_s), 0.5)
            table.at_most(f"uncached {route}, 99th percentile", p99(times), "median", middle, 5)
        repeated, health = (Figure(service.client.rate(it), "/s") for it in (first, "/health"))
        table.at_least("a repeated query", repeated, "/health", health, 0.5)
        peak = Figure(service.peak_mb(), "MiB")
        table.at_most("peak memory", peak, "SciPy", Figure(scipy.peak_mb, "MiB"), 2)


def whole_queue(client: Client) -> None:
    page = client.json(url("/queue", limit=QUEUE_PAGE))
    while page["next"]:
        page = client.json(url("/queue", limit=QUEUE_PAGE, after=page["next"]))


def expand(client: Client, body: bytes) -> None:
    """The reply streams while the request does, so a second thread sends."""
    request = head("POST", url("/expand", min_confidence=MIN_CONFIDENCE), len(body)) + body
    threading.Thread(target=client.socket.sendall, args=[request], daemon=True).start()
    client.receive()


def review(run: Run) -> None:
    """Times include building the signals, and a restart keeps one from warming the other."""
    with run.serve() as service:
        if not all(map(service.has, ("/queue", "/export", "/expand"))):
            return print("\nThis binary lacks /queue, /export or /expand.")
        train, lookups = Figure(run.word2vec.train_s), Figure(run.word2vec.texts_a_second, "/s")
        table.comparisons(f"Review and export: {run.source.name}")
        service.client.upload(run.file)
        queue = Figure(seconds(whole_queue, service.client))
        table.at_most("the whole queue", queue, "word2vec", train, 4)
    with Service(run.binary, service.data) as service:
        target = url("/export", format="solr", min_confidence=MIN_CONFIDENCE, min_count=10)
        export = Figure(seconds(service.client.get, target))
        table.at_most("export of terms in 10 titles or more", export, "word2vec", train, 4)
        texts = run.titles[:EXPAND_TITLES]
        expand(service.client, texts[0].encode())
        rate = len(texts) / seconds(expand, service.client, "\n".join(texts).encode())
        table.at_least("/expand on a stream", Figure(rate, "/s"), "most_similar", lookups, 50)


def mixed(run: Run, duration: float) -> None:
    """32 connections that query and one that writes, each sending as soon as it has its reply."""
    with run.serve() as service, selectors.DefaultSelector() as selector:
        service.client.upload(run.file)
        reads = itertools.cycle([head("GET", scan(word)) for word in run.words(service)])
        writes = (head("POST", "/documents", len(title)) + title for title in new_titles(run))
        requests: dict[str, Iterator[bytes]] = {f"{READERS} readers": reads, "1 writer": writes}
        times: dict[str, list[float]] = {kind: [] for kind in requests}
        sent: dict[Client, float] = {}

        def send(client: Client, kind: str) -> None:
            sent[client] = time.perf_counter()
            client.socket.sendall(next(requests[kind]))

        for kind, count in zip(requests, (READERS, 1), strict=True):
            for client in [Client(service.port) for _ in range(count)]:
                selector.register(client.socket, selectors.EVENT_READ, (client, kind))
                send(client, kind)
        end = time.perf_counter() + duration
        while time.perf_counter() < end:
            for key, _ in selector.select():
                client, kind = key.data
                client.receive()
                times[kind].append(time.perf_counter() - sent[client])
                send(client, kind)
    title = f"Reading while writing: {run.source.name}"
    table.heading(title, "clients", "requests", "median", "99th percentile")
    for kind, taken in times.items():
        table.row(kind, Figure(len(taken) / duration, "/s"), Figure(median(taken)), p99(taken))


def scale(base: Run, sizes: list[int]) -> None:
    columns = ["titles", "words", "ingest", "restart", "peak memory", "disk", "scan, median"]
    columns += ["growth: titles", "ingest (1.3 x that at most)", "memory (that at most)"]
    table.heading(f"Scale: made from {base.source.name}", *columns)
    previous = None
    for size in sizes:
        file = corpus.write(corpus.grown(base.titles, size), base.scratch / "grown.txt")
        run = Run(base.binary, file, base.scratch)
        run.file = file
        with file.open(encoding="utf-8") as lines:
            run.counts = corpus.frequencies(lines)
        with run.serve() as service:
            ingest = run.ingest(service, scan(run.first_word))
            query = Figure(median(latencies(service, list(map(scan, run.words(service))))))
            stats, peak = service.client.json("/stats"), Figure(service.peak_mb(), "MiB")
        current = (size, ingest.value, peak.value)
        growth = [f"{a / b:.1f} x" for a, b in zip(current, previous or current, strict=True)]
        sizes_seen = (f"{stats['documents']:,}", f"{stats['words']:,}")
        disk, restart = Figure(service.disk_mb(), "MiB"), run.restart(service.data)
        table.row(*sizes_seen, ingest, restart, peak, disk, query, *growth)
        previous = current
