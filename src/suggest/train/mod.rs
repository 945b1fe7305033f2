//! Labelled rows of signals, for `tools/train.py` to fit the trees to.

mod concepts;
mod queries;

use std::io::{self, Write};

use itertools::Itertools;
use rayon::prelude::*;

pub use self::concepts::{Concepts, FOLDS};
use self::queries::{Query, Source, stem_key};
use super::Thesaurus;
use super::candidates::{self, Nearness};
use super::meeting::Meeting;
use super::model::Model;
use super::rewrites::Rewrites;
use super::signals::listing::Listing;
use super::signals::{Comparison, Signals};
use super::terms::TermId;
use crate::counts::Index;

/// The names of the columns of a row.
pub fn signal_names() -> Vec<String> {
    Signals::names()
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
    let queries = queries::all(&thesaurus, concepts);
    let describe = |query: &Query| {
        let nearness = Nearness::to(&thesaurus, query.term);
        [true, false]
            .map(|it| described(&nearness, &concepts.rewrites_without[query.fold], query, it))
    };
    for (signals, lines) in queries.par_iter().flat_map_iter(describe).collect::<Vec<_>>() {
        rows.write_all(bytemuck::cast_slice(&signals))?;
        facts.write_all(lines.as_bytes())?;
    }
    Ok(())
}

fn described(
    nearness: &Nearness<'_>,
    rewrites: &Rewrites,
    query: &Query,
    dictionary: bool,
) -> (Vec<Signals>, String) {
    let thesaurus = nearness.thesaurus;
    let terms = &thesaurus.terms;
    let mut found = candidates::gather(nearness, rewrites, dictionary);
    found.retain(|&term| !query.hides(thesaurus, term));
    let mut signals = Comparison::new(nearness, rewrites, dictionary).signals(&found);
    if let Source::Acronym { .. } = query.source {
        // The brackets are the label, so the model must do without them.
        signals.iter_mut().for_each(|row| row.meeting = Meeting::default());
    }
    // The dictionary labels a row even when it is no signal of it.
    let consulted = Comparison::new(nearness, rewrites, true);
    let line = |&term: &TermId| {
        let listing = Listing::of(terms.entries[query.term as usize], terms.entries[term as usize]);
        let swap = consulted.difference(term).swap;
        let key = stem_key(thesaurus, term);
        let near =
            [listing.broader, listing.narrower, listing.similar].into_iter().fold(0.0, f32::max);
        let facts: [&dyn std::fmt::Display; 15] = [
            &terms.display(query.term),
            &terms.display(term),
            &query.source.number(),
            &query.fold,
            &u8::from(dictionary),
            &terms.count(query.term),
            &terms.count(term),
            &query.partner,
            &u8::from(query.answers.contains(&key)),
            &u8::from(key == stem_key(thesaurus, query.term)),
            &listing.synonym,
            &near,
            &listing.derived,
            &listing.antonym,
            &swap.listing.antonym,
        ];
        facts.iter().join("\t") + "\n"
    };
    (signals, found.iter().map(line).collect())
}
