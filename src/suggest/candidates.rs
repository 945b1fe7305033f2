//! Gathers the terms that are worth scoring for a query.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;
use itertools::Itertools;
use multiversion::multiversion;
use rayon::prelude::*;

use super::Thesaurus;
use super::contexts::{cosines, tune};
use super::dictionary::{DICTIONARY, Link};
use super::model::Rewrites;
use super::signals::letters::{self, Abbreviation};
use super::signals::meeting;
use super::terms::{Piece, TermId, Terms};
use crate::ragged::Ragged;

/// A term's letter trigrams, hashed to bits.
type Signature = [u64; 4];

/// Ways to reach terms other than by their contexts.
pub struct Lookups {
    /// How many terms, from the first, occur often enough to be found by context or spelling.
    pub recurring: usize,
    signatures: Vec<Signature>,
    kinds: Vec<Kind>,
    /// For each stem, the recurring terms that hold it.
    by_stem: Ragged<TermId>,
    /// The terms that are short for something, and those that can be shortened, by first letter.
    by_initial: HashMap<(bool, char), Vec<(TermId, u32)>>,
    /// For each entry of the dictionary, its term.
    by_entry: HashMap<u32, TermId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Word,
    Phrase,
    Fragment,
}

impl Lookups {
    pub fn recurring(terms: &Terms) -> usize {
        // In a small collection a word that occurs once is still worth finding.
        let fewest = if terms.fewest > 2 { terms.fewest } else { 1 };
        (0..terms.len() as TermId).take_while(|&term| terms.occurrences(term) >= fewest).count()
    }

    pub fn of(terms: &Terms) -> Self {
        let recurring = Self::recurring(terms);
        let ids = 0..recurring as TermId;
        let signatures =
            ids.clone().into_par_iter().map(|it| signature(terms.keys.text(it))).collect();
        let kind = |term: TermId| match terms.forms[term as usize][0].span.range().len() {
            _ if terms.shapes[term as usize].fragment => Kind::Fragment,
            1 => Kind::Word,
            _ => Kind::Phrase,
        };
        let kinds = ids.clone().map(kind).collect_vec();
        let whole = ids.filter(|&term| kinds[term as usize] != Kind::Fragment);
        let by_stem = Ragged::grouped(terms.pieces.stems.len(), || {
            whole.clone().flat_map(|term| content(terms, term).map(move |piece| (piece.stem, term)))
        });
        let mut by_initial: HashMap<_, Vec<_>> = HashMap::default();
        for term in whole {
            let key = terms.keys.text(term);
            for short in [true, false].into_iter().filter(|&short| plays(terms, term, short)) {
                let initial = key.chars().next().unwrap_or_default();
                by_initial.entry((short, initial)).or_default().push((term, letter_set(key)));
            }
        }
        let entries = terms.entries.iter().zip(0..terms.len() as TermId).rev();
        let by_entry = entries.filter_map(|(&entry, term)| Some((entry?, term))).collect();
        Self { recurring, signatures, kinds, by_stem, by_initial, by_entry }
    }
}

/// Whether a term can be the short side of an abbreviation, or the long one.
fn plays(terms: &Terms, term: TermId, short: bool) -> bool {
    let length = terms.keys.text(term).len();
    let one_token = terms.forms[term as usize][0].span.range().len() == 1;
    let capitals =
        terms.shapes[term as usize].named > 0.0 || terms.entries[term as usize].is_none();
    if short {
        one_token && capitals && (2..=letters::LONGEST_ABBREVIATION).contains(&length)
    } else {
        length > 5
    }
}

fn content(terms: &Terms, term: TermId) -> impl Iterator<Item = &Piece> {
    terms.pieces.of_term(term).iter().filter(|piece| !piece.function)
}

fn letter_set(text: &str) -> u32 {
    text.chars().fold(0, |set, letter| set | 1 << (letter as u32 % 32))
}

fn signature(key: &str) -> Signature {
    let mut bits = [0; 4];
    for trigram in letters::trigrams(key) {
        let bit = trigram.wrapping_mul(0x9e37_79b1) >> 24;
        bits[bit as usize / 64] |= 1 << (bit % 64);
    }
    bits
}

/// The Dice coefficient of `query` with each signature.
#[multiversion(targets = "simd")]
fn resemblances(query: &Signature, signatures: &[Signature]) -> Vec<f32> {
    let size = |bits: &Signature| bits.iter().map(|word| word.count_ones()).sum::<u32>();
    let own = size(query);
    let mut dice = vec![0.0; signatures.len()];
    for (dice, other) in dice.iter_mut().zip(signatures) {
        let shared = size(&std::array::from_fn(|at| query[at] & other[at]));
        *dice = (2 * shared) as f32 / (own + size(other)).max(1) as f32;
    }
    dice
}

/// The best few terms by some score.
struct Shortlist {
    heap: BinaryHeap<Reverse<(i32, Reverse<TermId>)>>,
    size: usize,
    floor: f32,
}

impl Shortlist {
    const STEPS: f32 = 1e6;

    fn new(size: usize) -> Self {
        Self { heap: BinaryHeap::with_capacity(size + 1), size, floor: f32::MIN }
    }

    #[inline]
    fn offer(&mut self, term: TermId, score: f32) {
        if score > self.floor {
            self.heap.push(Reverse(((score * Self::STEPS) as i32, Reverse(term))));
            if self.heap.len() > self.size {
                self.floor = self.heap.pop().map_or(score, |worst| worst.0.0 as f32 / Self::STEPS);
            }
        }
    }

    fn terms(self) -> impl Iterator<Item = TermId> {
        self.heap.into_iter().map(|Reverse((_, Reverse(term)))| term)
    }
}

/// One query's search.
struct Search<'a> {
    thesaurus: &'a Thesaurus,
    query: TermId,
    /// For each recurring term, how alike its contexts are.
    closeness: Vec<f32>,
    found: Vec<TermId>,
}

/// The candidates for a query, in order of their numbers.
pub fn gather(
    thesaurus: &Thesaurus,
    rewrites: &Rewrites,
    query: TermId,
    dictionary: bool,
) -> Vec<TermId> {
    let Thesaurus { terms, contexts, lookups, .. } = thesaurus;
    let (at, pool) = (query as usize, ..lookups.recurring);
    let mut closeness = cosines(&contexts.topics.0[at], &contexts.topics.0[pool]);
    let by_neighbours = cosines(&contexts.neighbours.0[at], &contexts.neighbours.0[pool]);
    let mix = tune("MIX", 0.35);
    closeness.iter_mut().zip(by_neighbours).for_each(|(it, other)| *it += (other - *it) * mix);
    let mut search = Search { thesaurus, query, closeness, found: Vec::new() };
    search.by_context_and_spelling();
    search.by_shared_stems();
    search.by_abbreviation();
    search.found.extend(meeting::defined_with(terms, query));
    search.by_substitution(rewrites, dictionary);
    if dictionary {
        search.by_dictionary();
    }
    let offered = |&term: &TermId| term != query && !terms.shapes[term as usize].fragment;
    search.found.into_iter().filter(offered).sorted_unstable().dedup().collect()
}

impl Search<'_> {
    fn closeness(&self, term: TermId) -> f32 {
        let rare = || self.thesaurus.contexts.topics.cosine(self.query, term);
        self.closeness.get(term as usize).copied().unwrap_or_else(rare)
    }

    fn keep_closest(&mut self, size: usize, terms: impl Iterator<Item = TermId>) {
        let mut best = Shortlist::new(size);
        terms.sorted_unstable().dedup().for_each(|term| best.offer(term, self.closeness(term)));
        self.found.extend(best.terms());
    }

    fn by_context_and_spelling(&mut self) {
        let Thesaurus { terms, lookups, .. } = self.thesaurus;
        let spelling = resemblances(&signature(terms.keys.text(self.query)), &lookups.signatures);
        let [mut words, mut phrases, mut spelled, mut spelled_words] =
            [30, 20, 20, 8].map(Shortlist::new);
        let all = lookups.kinds.iter().zip(self.closeness.iter().zip(spelling));
        let mut floors = [f32::MIN; 2];
        for (term, (&kind, (&closeness, spelling))) in (0..).zip(all) {
            let both = spelling + 0.6 * closeness;
            if (closeness > floors[0] || both > floors[1]) && kind != Kind::Fragment {
                spelled.offer(term, both);
                if kind == Kind::Word {
                    words.offer(term, closeness);
                    spelled_words.offer(term, both);
                } else {
                    phrases.offer(term, closeness);
                }
                floors = [words.floor.min(phrases.floor), spelled.floor.min(spelled_words.floor)];
            }
        }
        self.found.extend(
            [words, phrases, spelled, spelled_words].into_iter().flat_map(Shortlist::terms),
        );
    }

    /// Terms that differ from the query in a word or two.
    fn by_shared_stems(&mut self) {
        let Thesaurus { terms, lookups, .. } = self.thesaurus;
        let stems = content(terms, self.query).map(|piece| piece.stem).unique().collect_vec();
        let holders =
            stems.iter().map(|&stem| lookups.by_stem[stem as usize].iter().dedup()).kmerge();
        let mut best = Shortlist::new(30);
        for (shared, &term) in holders.dedup_with_count() {
            let closeness = self.closeness[term as usize];
            let overlap = |length: usize| (2 * shared) as f32 / (stems.len() + length) as f32;
            if closeness + overlap(shared) > best.floor {
                best.offer(term, closeness + overlap(content(terms, term).count()));
            }
        }
        self.found.extend(best.terms());
    }

    fn by_abbreviation(&mut self) {
        let Thesaurus { terms, lookups, .. } = self.thesaurus;
        let key = terms.keys.text(self.query);
        let (initial, own) = (key.chars().next().unwrap_or_default(), letter_set(key));
        for short in [true, false].into_iter().filter(|&short| plays(terms, self.query, short)) {
            let mut best = Shortlist::new(8);
            for &(term, theirs) in lookups.by_initial.get(&(!short, initial)).into_iter().flatten()
            {
                let closeness = self.closeness[term as usize];
                let missing = if short { own & !theirs } else { theirs & !own };
                if missing == 0 && closeness + 0.5 > best.floor && closeness > 0.0 {
                    let (short, long) = if short { (self.query, term) } else { (term, self.query) };
                    let fit =
                        Abbreviation::of(terms.keys.text(short), terms, terms.pieces.of_term(long));
                    fit.into_iter()
                        .for_each(|fit| best.offer(term, closeness + 0.5 * fit.quality()));
                }
            }
            self.found.extend(best.terms());
        }
    }

    /// The query with one piece left out, or replaced by a word that often takes its place.
    fn by_substitution(&mut self, rewrites: &Rewrites, dictionary: bool) {
        let terms = &self.thesaurus.terms;
        let pieces = terms.pieces.of_term(self.query);
        let texts = pieces.iter().map(|&piece| terms.pieces.text(piece)).collect_vec();
        let mut found = Vec::new();
        for (at, &piece) in pieces.iter().enumerate().filter(|_| pieces.len() <= 8) {
            let (before, after) = (texts[..at].concat(), texts[at + 1..].concat());
            let entry =
                DICTIONARY.words.number(texts[at]).filter(|_| dictionary && pieces.len() > 1);
            let listed = entry.into_iter().flat_map(|entry| {
                [Link::Same, Link::Derived]
                    .into_iter()
                    .flat_map(move |it| DICTIONARY.linked(entry, it))
            });
            let learned = rewrites.substitutes(terms.pieces.stems.text(piece.stem));
            let others =
                listed.map(|entry| DICTIONARY.words.text(entry)).chain(learned).chain([""]);
            found
                .extend(others.filter_map(|it| terms.keys.number(&[&before, it, &after].concat())));
        }
        self.keep_closest(16, found.into_iter());
    }

    fn by_dictionary(&mut self) {
        let Thesaurus { terms, lookups, .. } = self.thesaurus;
        let Some(entry) = terms.entries[self.query as usize] else { return };
        let term = |entry: u32| lookups.by_entry.get(&entry).copied();
        self.keep_closest(20, DICTIONARY.linked(entry, Link::Same).filter_map(term));
        self.found.extend(DICTIONARY.antonyms(entry).iter().copied().filter_map(term));
        for link in [Link::Broader, Link::Narrower, Link::Similar, Link::Derived] {
            self.keep_closest(5, DICTIONARY.linked(entry, link).filter_map(term));
        }
    }
}
