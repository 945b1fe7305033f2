"""The Solr file, the rules inside the Elasticsearch body, and Boolean queries, in Lucene."""

import json
import subprocess
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from .exports import AWKWARD, awkward, call, word
from .oracle import EngineCase

JARS = ["lucene-core", "lucene-analyzers-common", "lucene-queryparser"]
KEPT = ["1,2-diol", "COVID-19", "E. coli", "SU(3)", "R&D", "WHO", "Sjögren", "肿瘤", "one, two"]


class Lucene(EngineCase):
    folder: Path
    classes: str

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(TemporaryDirectory()))
        jars = [next(Path("/usr/share/java").glob(f"{name}-8*.jar")) for name in JARS]
        cls.classes = ":".join(map(str, [*jars, cls.folder]))
        lint, source = ["-Xlint:all", "-Werror"], Path(__file__).with_name("Search.java")
        subprocess.run(["javac", *lint, "-cp", cls.classes, "-d", cls.folder, source], check=True)

    def search(
        self, switches: list[str], rules: str, documents: list[str], searches: list[str]
    ) -> list[list[int]]:
        files = [self.folder / "synonyms.txt", self.folder / "documents.txt"]
        for file, text in zip(files, [rules, "\n".join(documents)], strict=True):
            file.write_text(text, encoding="utf-8")
        command = ["java", "-cp", self.classes, "Search", *map(str, files), *switches]
        output = subprocess.check_output(command, input="\n".join(searches).encode())
        return list(map(json.loads, output.splitlines()))

    def test_after_a_stop_filter(self) -> None:
        self.check(partial(self.search, ["stop"]), "", KEPT, format="solr")

    def test_without_a_stop_filter(self) -> None:
        kept = [*KEPT, "vitamin A", "quality of life", "IT"]
        self.check(partial(self.search, []), "", kept, format="solr", stop_filter="false")

    def test_elasticsearch_gets_the_same_rules(self) -> None:
        items = json.loads(awkward().export(format="elasticsearch"))["synonyms_set"]
        lines = awkward().export(format="solr").splitlines()
        self.assertEqual([item["synonyms"] for item in items], lines[1:])

    def test_boolean_queries_parse_and_keep_text_text(self) -> None:
        documents = ["decline of a neoplasm", "refusal of a neoplasm", "decline or not"]
        texts = ["decay of tumors", 'decay "OR" NOT', 'title:* decay) OR ("', *AWKWARD]
        texts += map(word, range(len(AWKWARD)))
        answers = call("POST", awkward().url("/expand"), texts).splitlines()
        queries = filter(None, (json.loads(answer)["query"] for answer in answers))
        found = self.search(["syntax"], "", documents, list(queries))
        self.assertEqual(found[:3], [[0], [2], []])
