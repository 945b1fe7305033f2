//! Labelled rows of signals, for `tools/train.py` to fit the trees to.

mod concepts;

use std::io::{self, Write};

use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

pub use self::concepts::{Concepts, FOLDS};
use super::dictionary::DICTIONARY;
use super::model::{Model, Rewrites};
use super::signals::listing::Listing;
use super::signals::{Comparison, Signals};
use super::terms::TermId;
use super::{Thesaurus, candidates};
use crate::counts::Index;

/// How many ordinary words of a corpus are asked, and as many again that have an antonym.
const ORDINARY_WORDS: usize = 250;

/// The names of the columns of a row.
pub fn signal_names() -> Vec<String> {
    Signals::names()
}

/// A term that is asked, with the terms that are its right answers.
struct Query {
    term: TermId,
    /// The vocabulary that it comes from, or `None` for an ordinary word.
    vocabulary: Option<usize>,
    fold: usize,
    answers: HashSet<String>,
    /// The count of its commonest answer.
    partner: u32,
}

/// Writes a row of `f32` signals and a line of facts for each candidate of each query, once with
/// the dictionary and once without. The facts are named in `tools/train.py`.
pub fn write_rows(
    index: &Index,
    concepts: &Concepts,
    rows: &mut impl Write,
    facts: &mut impl Write,
) -> io::Result<()> {
    let thesaurus = Thesaurus::build(index, 0, Model::untrained());
    // A query must not profit from rewrites that were learned from its own concept.
    let rewrites: Vec<Rewrites> =
        (0..FOLDS).into_par_iter().map(|it| concepts.rewrites(Some(it))).collect();
    let mut queries = vocabulary_queries(&thesaurus, concepts);
    queries.extend(ordinary_queries(&thesaurus, &queries));
    let cases = queries.iter().cartesian_product([true, false]).collect_vec();
    let describe = |&(query, dictionary): &(&Query, bool)| {
        described(&thesaurus, &rewrites[query.fold], query, dictionary)
    };
    for (signals, lines) in cases.par_iter().map(describe).collect::<Vec<_>>() {
        rows.write_all(bytemuck::cast_slice(&signals))?;
        facts.write_all(lines.as_bytes())?;
    }
    Ok(())
}

fn stem_key(thesaurus: &Thesaurus, term: TermId) -> String {
    let pieces = &thesaurus.terms.pieces;
    pieces.of_term(term).iter().map(|piece| pieces.stems.text(piece.stem)).collect()
}

fn vocabulary_queries(thesaurus: &Thesaurus, concepts: &Concepts) -> Vec<Query> {
    let mut queries: HashMap<TermId, Query> = HashMap::default();
    for concept in &concepts.all {
        let found = concept.labels.iter().filter_map(|label| thesaurus.named(&label.words));
        let found = found.map(|term| (term, stem_key(thesaurus, term.id))).collect_vec();
        for (term, key) in &found {
            let query = queries.entry(term.id).or_insert_with(|| Query {
                term: term.id,
                vocabulary: Some(concept.vocabulary),
                fold: concept.fold,
                answers: HashSet::default(),
                partner: 0,
            });
            for (other, other_key) in found.iter().filter(|(_, other)| other != key) {
                query.answers.insert(other_key.clone());
                query.partner = query.partner.max(other.count());
            }
        }
    }
    let terms = &thesaurus.terms;
    let asked = |query: &Query| {
        terms.occurrences(query.term) >= terms.fewest && terms.keys.text(query.term).len() > 1
    };
    queries.into_values().filter(asked).sorted_by_key(|query| query.term).collect()
}

/// Words that the dictionary knows. The vocabularies hold almost only technical nouns.
fn ordinary_queries(thesaurus: &Thesaurus, taken: &[Query]) -> Vec<Query> {
    let terms = &thesaurus.terms;
    let taken: HashSet<TermId> = taken.iter().map(|query| query.term).collect();
    let hash = |term: TermId| xxh3_64(terms.keys.text(term).as_bytes());
    let known =
        thesaurus.terms(10).filter_map(|term| Some((term.id, terms.entries[term.id as usize]?)));
    // Commoner words come first more often, as users ask for them more often.
    let draw = |term: TermId| (hash(term) >> 32) as f64 / (terms.occurrences(term) as f64).sqrt();
    let known = known.filter(|(term, _)| !taken.contains(term));
    let known = known.sorted_by(|a, b| draw(a.0).total_cmp(&draw(b.0)));
    let (plain, opposed): (Vec<_>, Vec<_>) =
        known.partition(|it| DICTIONARY.antonyms(it.1).is_empty());
    let chosen =
        [plain, opposed].into_iter().flat_map(|words| words.into_iter().take(ORDINARY_WORDS));
    let query = |(term, _)| {
        let fold = hash(term) as usize % FOLDS;
        Query { term, vocabulary: None, fold, answers: HashSet::default(), partner: 0 }
    };
    chosen.map(query).collect()
}

fn described(
    thesaurus: &Thesaurus,
    rewrites: &Rewrites,
    query: &Query,
    dictionary: bool,
) -> (Vec<Signals>, String) {
    let terms = &thesaurus.terms;
    let found = candidates::gather(thesaurus, rewrites, query.term, dictionary);
    let signals = Comparison::new(thesaurus, rewrites, query.term, dictionary).signals(&found);
    // The dictionary labels a row even when it is no signal of it.
    let consulted = Comparison::new(thesaurus, rewrites, query.term, true);
    let line = |&term: &TermId| {
        let listing = Listing::of(terms.entries[query.term as usize], terms.entries[term as usize]);
        let swap = consulted.difference(term).swap;
        let key = stem_key(thesaurus, term);
        let near =
            [listing.broader, listing.narrower, listing.similar].into_iter().fold(0.0, f32::max);
        let facts: [&dyn std::fmt::Display; 14] = [
            &terms.display(query.term),
            &terms.display(term),
            &query.vocabulary.map_or(-1, |it| it as i32),
            &query.fold,
            &u8::from(dictionary),
            &terms.count(query.term),
            &terms.count(term),
            &query.partner,
            &u8::from(query.answers.contains(&key)),
            &u8::from(key == stem_key(thesaurus, query.term)),
            &listing.synonym,
            &near,
            &listing.antonym,
            &swap.listing.antonym,
        ];
        facts.iter().join("\t") + "\n"
    };
    (signals, found.iter().map(line).collect())
}
