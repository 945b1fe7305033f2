"""The rules file, installed by its own SQL in a private copy of PostgreSQL."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from .exports import AWKWARD, awkward, word
from .oracle import EngineCase

# The server does not run as root.
USER = "postgres" if os.getuid() == 0 else None


def array(texts: list[str]) -> str:
    quoted = ", ".join("'" + text.replace("'", "''") + "'" for text in texts)
    return f"ARRAY[{quoted}]"


class Postgres(EngineCase):
    folder: Path
    programs: Path
    rules: Path

    @classmethod
    def setUpClass(cls) -> None:
        """PostgreSQL reads rules only from its own installation, so that is copied."""
        cls.folder = Path(cls.enterClassContext(TemporaryDirectory()))
        version = max(Path("/usr/lib/postgresql").iterdir()).name
        cls.programs = cls.folder / f"lib/postgresql/{version}/bin"
        shared = cls.folder / f"share/postgresql/{version}"
        shutil.copytree(f"/usr/lib/postgresql/{version}/bin", cls.programs)
        shutil.copytree(f"/usr/share/postgresql/{version}", shared, symlinks=True)
        cls.programs.with_name("lib").symlink_to(f"/usr/lib/postgresql/{version}/lib")
        cls.rules = shared / "tsearch_data/synonymy.rules"
        if USER:
            shutil.chown(cls.folder, USER)
        cls.program("initdb", "-D", "data", "--locale=C.UTF-8", "--auth=trust", "--no-sync")
        socket_only = f"-h '' -k {cls.folder} -c jit=off"
        cls.program("pg_ctl", "start", "-D", "data", "-l", "log", "-o", socket_only)
        cls.addClassCleanup(cls.program, "pg_ctl", "stop", "-D", "data", "-m", "immediate")

    @classmethod
    def program(cls, name: str, *arguments: str, given: str = "") -> str:
        environment = {"PGHOST": str(cls.folder), "PGOPTIONS": "-c client_min_messages=warning"}
        return subprocess.check_output(
            [cls.programs / name, *arguments],
            input=given.encode(),
            cwd=cls.folder,
            env=environment | {"PGCLIENTENCODING": "UTF8"},
            user=USER,
        ).decode()

    def sql(self, statements: str) -> str:
        flags = ["-XqAt1", "-v", "ON_ERROR_STOP=1", "-f", "-", "postgres"]
        return self.program("psql", *flags, given=statements)

    def search(self, rules: str, documents: list[str], searches: list[str]) -> list[list[int]]:
        self.rules.write_text(rules, encoding="utf-8")
        self.sql("\n".join(line[3:] for line in rules.splitlines() if line.startswith("#> ")))
        query = "synonymy_query(text)" if rules else "websearch_to_tsquery('english', text)"
        rows = self.sql(f"""
            WITH documents AS MATERIALIZED (
              SELECT n - 1 AS n, to_tsvector('english', text) AS vector
              FROM unnest({array(documents)}) WITH ORDINALITY AS _ (text, n)
            ), searches AS MATERIALIZED (
              SELECT n, {query} AS query
              FROM unnest({array(searches)}) WITH ORDINALITY AS _ (text, n)
            )
            SELECT to_json(ARRAY(SELECT n FROM documents WHERE vector @@ query))
            FROM searches ORDER BY n""")
        return list(map(json.loads, rows.splitlines()))

    def test_rules(self) -> None:
        found = self.check(self.search, "", ["Sjögren", "肿瘤"], format="postgres")
        for phrase in ["quality of life", "COVID-19", "x-ray", "HIV/AIDS", "Crohn's disease"]:
            self.assertIn(phrase, found[word(AWKWARD.index(phrase))])

    def test_stemming_and_search_syntax_still_work(self) -> None:
        documents = ["declining birds", "birds decayed", "declining fish", "a refusal of birds"]
        searches = ["decay birds", "birds -decay", '"decay birds"', "fish or refusal", "the"]
        found = self.search(awkward().export(format="postgres"), documents, searches)
        self.assertEqual(found, [[0, 1], [3], [0], [0, 2, 3], []])
