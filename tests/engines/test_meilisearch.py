"""The synonyms setting, in a Meilisearch of its own."""

import json
import socket
import subprocess
import time
from contextlib import suppress
from tempfile import TemporaryDirectory
from urllib.error import URLError

from .exports import call
from .oracle import EngineCase

KEPT = ["1,2-diol", "COVID-19", "vitamin A", "quality of life", "IT", "SU(3)", "Sjögren", "肿瘤"]
START_SECONDS = 60


class Meilisearch(EngineCase):
    def setUp(self) -> None:
        with socket.create_server(("127.0.0.1", 0)) as free:
            address = f"127.0.0.1:{free.getsockname()[1]}"
        self.url = f"http://{address}"
        folder = self.enterContext(TemporaryDirectory())
        command = ["meilisearch", "--no-analytics", "--http-addr", address, "--log-level", "OFF"]
        process = subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL)
        self.enterContext(process)
        self.addCleanup(process.terminate)
        for _ in range(START_SECONDS * 10):
            with suppress(URLError):
                call("GET", f"{self.url}/health")
                return
            time.sleep(0.1)
        self.fail("Meilisearch did not start")

    def change(self, method: str, path: str, body: object) -> None:
        number = json.loads(call(method, f"{self.url}/indexes/terms{path}", body))["taskUid"]
        while not (task := json.loads(call("GET", f"{self.url}/tasks/{number}")))["finishedAt"]:
            time.sleep(0.05)
        self.assertEqual(task["status"], "succeeded", task)

    def search(self, rules: str, documents: list[str], searches: list[str]) -> list[list[int]]:
        exact = {"typoTolerance": {"enabled": False}, "searchableAttributes": ["title"]}
        self.change("PATCH", "/settings", exact)
        self.change("DELETE", "/documents", None)
        self.change("POST", "/documents", [{"id": n, "title": t} for n, t in enumerate(documents)])
        self.change("PUT", "/settings/synonyms", json.loads(rules))
        # The space keeps the last word from counting as a prefix.
        shared = {"indexUid": "terms", "matchingStrategy": "all", "limit": 1000}
        queries = {"queries": [shared | {"q": f"{search} "} for search in searches]}
        results = json.loads(call("POST", f"{self.url}/multi-search", queries))["results"]
        return [[hit["id"] for hit in result["hits"]] for result in results]

    def test_rules(self) -> None:
        found = self.check(self.search, "{}", KEPT, format="meilisearch")
        self.assertEqual(len(found["hub"]), 1 + 50)
