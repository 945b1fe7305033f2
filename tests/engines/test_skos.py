"""The concept scheme, as rdflib reads it and skosify judges it."""

import unittest
from itertools import combinations

from rdflib import RDF, SKOS, Graph, Literal
from rdflib.term import Node
from skosify import check

from .exports import Collection, awkward, real


def parse(collection: Collection) -> Graph:
    return Graph().parse(data=collection.export(format="skos"), format="turtle")


def terms(graph: Graph, concept: Node) -> set[str]:
    return set(map(str, graph.objects(concept, SKOS.prefLabel | SKOS.altLabel)))


class Skos(unittest.TestCase):
    def test_skosify_has_no_complaint(self) -> None:
        for graph in map(parse, [awkward(), real()]):
            with self.assertNoLogs(level="INFO"):
                check.hierarchy_cycles(graph)
                check.disjoint_relations(graph)
                check.preflabel_uniqueness(graph, "shortest")
                check.label_overlap(graph)
            self.assertTrue(all(it.language for it in graph.objects() if isinstance(it, Literal)))

    def test_concepts_hold_every_mutual_pair_and_no_other(self) -> None:
        for collection in [awkward(), real()]:
            graph = parse(collection)
            concepts = (terms(graph, it) for it in graph.subjects(RDF.type, SKOS.Concept))
            held = {frozenset(pair) for concept in concepts for pair in combinations(concept, 2)}
            mutual = {
                frozenset([row["a"], row["b"]])
                for row in collection.rows()
                if not row["one_way"] and row["relation"] not in ("related", "antonym")
            }
            self.assertGreater(len(mutual), 50)
            self.assertEqual(held, mutual)

    def test_hierarchy(self) -> None:
        graph = parse(awkward())
        links = graph.subject_objects(SKOS.narrower)
        self.assertEqual(
            {(*terms(graph, broad), *terms(graph, narrow)) for broad, narrow in links},
            {("vehicle", "sedan"), ("sedan", "limousine")},
        )
