"""A synonymy server in a process of its own, and a client light enough to time it."""

import json
import re
import socket
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlencode


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def url(path: str, **parameters: object) -> str:
    return f"{path}?{urlencode(parameters)}"


def head(method: str, target: str, length: int = 0) -> bytes:
    lines = [f"{method} {target} HTTP/1.1", "Host: localhost", f"Content-Length: {length}", "", ""]
    return "\r\n".join(lines).encode()


class Client:
    """One keep-alive connection. `http.client` would cost more than the queries that it times."""

    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.replies = self.socket.makefile("rb")

    def receive(self) -> bytes:
        """The body of the next reply. A refusal is an error, so that none is ever timed."""
        status, length = self.replies.readline(), None
        while (line := self.replies.readline()).strip():
            if line.startswith(b"content-length:"):
                length = int(line[15:])
        body = self.chunks() if length is None else self.replies.read(length)
        if status[9:10] != b"2":
            raise RuntimeError(f"{status!r} {body[:500]!r}")
        return body

    def chunks(self) -> bytes:
        parts = []
        while size := int(self.replies.readline(), 16):
            parts.append(self.replies.read(size + 2)[:-2])
        self.replies.readline()
        return b"".join(parts)

    def get(self, target: str) -> bytes:
        self.socket.sendall(head("GET", target))
        return self.receive()

    def json(self, target: str) -> dict[str, Any]:
        return dict(json.loads(self.get(target)))

    def post(self, target: str, body: bytes) -> bytes:
        self.socket.sendall(head("POST", target, len(body)) + body)
        return self.receive()

    def upload(self, path: Path) -> None:
        self.socket.sendall(head("POST", "/documents", path.stat().st_size))
        with path.open("rb") as file:
            self.socket.sendfile(file)
        self.receive()

    def rate(self, target: str, depth: int = 50, rounds: int = 400) -> float:
        """Requests a second. They are pipelined, so that the server is the limit and not Python."""
        requests = head("GET", target) * depth
        self.socket.sendall(head("GET", target))
        self.receive()
        start = time.perf_counter()
        for _ in range(rounds):
            self.socket.sendall(requests)
            for _ in range(depth):
                self.receive()
        return depth * rounds / (time.perf_counter() - start)


class Service:
    """`synonymy serve` on a free port, stopped when the `with` block ends."""

    def __init__(self, binary: Path, data: Path) -> None:
        self.data = data
        command = [str(binary), "serve", "--json", "--data", str(data), "--listen", "127.0.0.1:0"]
        # The connection sits idle while words are chosen.
        command += ["--log", "warn", "--idle-timeout", "3600"]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE)
        assert self.process.stdout
        self.port = int(json.loads(self.process.stdout.readline())["url"].rpartition(":")[2])
        self.client = Client(self.port)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.process.wait()

    def has(self, route: str) -> bool:
        return route in self.client.json("/openapi.json")["paths"]

    def knows(self, word: str) -> bool:
        """Whether the word can be asked for, found out without warming any query."""
        found = self.client.json(url("/words", prefix=word, limit=1000))["words"]
        return any(entry["word"].lower() == word for entry in found)

    def peak_mb(self) -> float:
        return peak_mb(self.process.pid)

    def disk_mb(self) -> float:
        return sum(file.stat().st_blocks * 512 for file in self.data.rglob("*")) / 2**20


def peak_mb(pid: int) -> float:
    """Peak resident memory, on Linux. `getrusage` would count the parent's at the fork too."""
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    assert found
    return int(found[1]) / 1024
