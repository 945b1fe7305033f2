//! Gathers the terms that are worth scoring for a query.

mod lookups;
mod nearness;
mod shortlist;

use itertools::Itertools;

pub use self::lookups::Lookups;
use self::lookups::{Kind, content, letters_of, plays, resemblances, signature};
pub use self::nearness::Nearness;
use self::shortlist::Shortlist;
use super::Thesaurus;
use super::dictionary::{DICTIONARY, Link};
use super::letters::Abbreviation;
use super::meeting;
use super::rewrites::Rewrites;
use super::terms::TermId;

/// One query's search.
struct Search<'a> {
    thesaurus: &'a Thesaurus,
    query: TermId,
    nearness: &'a Nearness<'a>,
    found: Vec<TermId>,
}

/// The candidates for a query, in order of their numbers.
pub fn gather(nearness: &Nearness<'_>, rewrites: &Rewrites, dictionary: bool) -> Vec<TermId> {
    let Nearness { thesaurus, query, .. } = *nearness;
    let terms = &thesaurus.terms;
    let mut search = Search { thesaurus, query, nearness, found: Vec::new() };
    search.by_usage();
    search.by_context_and_spelling();
    search.by_shared_stems();
    let abbreviations = search.by_abbreviation();
    search.found.extend(meeting::defined_with(terms, query));
    search.by_substitution(rewrites, dictionary);
    if dictionary {
        search.by_dictionary();
    }
    let whole = search.found.into_iter().filter(|&term| !terms.shapes[term as usize].fragment);
    whole.chain(abbreviations).filter(|&term| term != query).sorted_unstable().dedup().collect()
}

impl Search<'_> {
    fn keep_closest(&mut self, size: usize, terms: impl Iterator<Item = TermId>) {
        let mut best = Shortlist::new(size);
        terms
            .sorted_unstable()
            .dedup()
            .for_each(|term| best.offer(term, self.nearness.of(term)[0]));
        self.found.extend(best.terms());
    }

    /// Words such as `novel` and `new` belong to no topic, but are used alike.
    fn by_usage(&mut self) {
        let mut best = Shortlist::new(15);
        for (&word, &usage) in self.thesaurus.lookups.words.iter().zip(&self.nearness.by_usage) {
            best.offer(word, usage + 0.5 * self.nearness.overall[word as usize]);
        }
        self.found.extend(best.terms());
    }

    fn by_context_and_spelling(&mut self) {
        let Thesaurus { terms, lookups, .. } = self.thesaurus;
        let spelling = resemblances(&signature(terms.keys.text(self.query)), &lookups.signatures);
        let [mut words, mut phrases, mut spelled, mut spelled_words] =
            [25, 20, 20, 8].map(Shortlist::new);
        let all = lookups.kinds.iter().zip(self.nearness.overall.iter().zip(spelling));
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
        let stems = content(terms, self.query).map(|piece| piece.gist).unique().collect_vec();
        let holders =
            stems.iter().map(|&stem| lookups.by_stem[stem as usize].iter().dedup()).kmerge();
        let head = |term| terms.pieces.of_term(term).last().map(|piece| piece.stem);
        let (mut best, mut same_head) = (Shortlist::new(30), Shortlist::new(10));
        for (shared, &term) in holders.dedup_with_count() {
            let closeness = self.nearness.overall[term as usize];
            let overlap = |length: usize| (2 * shared) as f32 / (stems.len() + length) as f32;
            if closeness + overlap(shared) > best.floor {
                best.offer(term, closeness + overlap(content(terms, term).count()));
            }
            if closeness > same_head.floor && stems.len() > 1 && head(term) == head(self.query) {
                same_head.offer(term, closeness);
            }
        }
        self.found.extend(best.terms().chain(same_head.terms()));
    }

    fn by_abbreviation(&self) -> Vec<TermId> {
        let Thesaurus { terms, lookups, .. } = self.thesaurus;
        let mut found = Vec::new();
        for short in [true, false].into_iter().filter(|&short| plays(terms, self.query, short)) {
            let (initials, own) = letters_of(terms, self.query);
            let mut best = Shortlist::new(8);
            for &(term, theirs) in
                initials.filter_map(|it| lookups.by_initial.get(&(!short, it))).flatten()
            {
                let closeness = self.nearness.overall[term as usize];
                let missing = if short { own & !theirs } else { theirs & !own };
                if missing != 0 || closeness + 0.5 <= best.floor || closeness <= 0.0 {
                    continue;
                }
                let (letters, long) = if short { (self.query, term) } else { (term, self.query) };
                let fit =
                    Abbreviation::of(terms.keys.text(letters), terms, terms.pieces.of_term(long));
                let fit = fit.map_or(0.0, Abbreviation::quality);
                let modifies = |term: TermId| terms.shapes[term as usize].free[1] < 0.5;
                let whole = !terms.shapes[term as usize].fragment
                    || short && fit == 1.0 && modifies(self.query);
                if fit > 0.0 && whole {
                    best.offer(term, closeness + 0.5 * fit);
                }
            }
            found.extend(best.terms());
        }
        found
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
