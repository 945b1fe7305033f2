"""What any engine must do with an export. A document is one term, so a hit names what was found."""

import unittest
from collections import defaultdict
from collections.abc import Callable
from itertools import product

from .exports import AWKWARD, DECOYS, Collection, awkward, real, word

# From a file of rules, documents and searches to the numbers of the documents that each finds.
Search = Callable[[str, list[str], list[str]], list[list[int]]]
Found = dict[str, set[str]]


def promised(collection: Collection) -> Found:
    """What a search for each form should find, by the JSON Lines export."""
    finds: Found = defaultdict(set)
    for row in collection.rows():
        a, b = ([row[side], *row[f"{side}_forms"]] for side in "ab")
        for form in a + b:
            finds[form].add(form)
        if row["relation"] not in ("related", "antonym"):
            for form, other in product(a if row["one_way"] else a + b, a + b):
                finds[form].add(other)
    return finds


def lost(collection: Collection, **options: object) -> set[tuple[str, str]]:
    """The searches that the report excuses: a pair that is left out takes its forms along."""
    listed = collection.left_out(**options)
    excused = set(listed)
    for row in collection.rows():
        forms = [row["a"], row["b"], *row["a_forms"], *row["b_forms"]]
        named = {form for pair in listed & set(product(forms, forms)) for form in pair}
        if {row["a"], row["b"]} <= named:
            named = set(forms)
        excused |= {*product(named, forms), *product(forms, named)}
    return excused


def run(search: Search, rules: str, terms: list[str]) -> Found:
    hits = search(rules, terms, terms)
    return {term: {terms[n] for n in found} for term, found in zip(terms, hits, strict=True)}


class EngineCase(unittest.TestCase):
    maxDiff = None

    def check(self, search: Search, no_rules: str, kept: list[str], **options: object) -> Found:
        """`kept` are awkward terms that must work both ways. Returns what each search found."""
        self.check_promises(real(), search, options)
        found = self.check_promises(awkward(), search, options)
        before, allowed = run(search, no_rules, list(found)), promised(awkward())
        self.assertEqual(before["decay"], {"decay"})
        surplus = {term: found[term] - before[term] - allowed[term] for term in found}
        self.assertEqual({term: more for term, more in surplus.items() if more}, {})

        self.assertEqual(found["decay"], {"decay", "decline"})
        self.assertEqual(found["decline"], {"decay", "decline", "refusal"})
        self.assertEqual(found["tumor"], {"tumor", "tumors", "neoplasm", "neoplasms"})
        self.assertEqual(found["vehicle"], {"vehicle", "sedan"})
        self.assertEqual(found["sedan"], {"sedan", "limousine"})
        self.assertEqual(found["notebook"], {"notebook"})
        self.assertEqual(found["vast"], {"vast", "huge"})
        self.assertEqual(found["hot"], {"hot"})
        for term in kept:
            partner = word(AWKWARD.index(term))
            self.assertIn(partner, found[term])
            self.assertIn(term, found[partner])
        return found

    def check_promises(
        self, collection: Collection, search: Search, options: dict[str, object]
    ) -> Found:
        """Each rule works, or the report says that it is missing."""
        finds, excused = promised(collection), lost(collection, **options)
        found = run(search, collection.export(**options), sorted({*finds, *DECOYS}))
        due = {(a, b) for a in finds for b in finds[a] if a != b} - excused
        self.assertGreater(len(due), 50)
        self.assertEqual(sorted((a, b) for a, b in due if b not in found[a]), [])
        return found
