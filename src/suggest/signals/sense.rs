//! Lets the corpus pick among the dictionary's senses of a query.
//!
//! A sense is in use here if the words that the dictionary puts around it are close to the query:
//! `beta decay` and `radioactive decay` speak for one sense of `decay`, and `rot` for another.

use bytemuck::{Pod, Zeroable};
use serde::Serialize;

use crate::suggest::candidates::Nearness;
use crate::suggest::dictionary::{DICTIONARY, Set};
use crate::suggest::terms::{TermId, Terms};

/// A term gives half its support when this share of the words is closer to the query.
const HALF_SUPPORT_RANK: f32 = 0.01;

/// The support of the senses that a candidate shares with the query, without the candidate's own.
#[derive(Clone, Copy, Default, Pod, Zeroable, Serialize)]
#[repr(C)]
pub struct SenseFit {
    pub support: f32,
    /// Its share of the support of all the query's senses.
    pub share: f32,
}

impl SenseFit {
    /// Whether a shared sense is one of the main ones here, on the word of more than one term.
    pub fn is_in_use(self) -> bool {
        self.support > 1.0 && self.share > 1.0 / 3.0
    }
}

/// For each term that speaks for a sense of the query: that sense, and how strongly.
#[derive(Default)]
pub struct Senses(Vec<(TermId, Set, f32)>);

impl Senses {
    pub fn of(nearness: &Nearness<'_>) -> Self {
        let (thesaurus, query) = (nearness.thesaurus, nearness.query);
        let relatives = thesaurus.terms.entries[query as usize]
            .into_iter()
            .flat_map(|it| DICTIONARY.relatives(it));
        let support = |(set, entry)| {
            let term = *thesaurus.lookups.by_entry.get(&entry).filter(|&&term| term != query)?;
            Some((term, set, (1.0 + nearness.log_ranks(term)[0].exp() / HALF_SUPPORT_RANK).recip()))
        };
        Self(relatives.filter_map(support).collect())
    }

    pub fn fit(&self, terms: &Terms, candidate: TermId) -> SenseFit {
        let Some(entry) = terms.entries[candidate as usize] else { return SenseFit::default() };
        let others = self.0.iter().filter(|&&(term, ..)| term != candidate);
        let shared = others.clone().filter(|&&(_, set, _)| DICTIONARY.has_sense(entry, set));
        let support = shared.fold(0.0, |sum, it| sum + it.2);
        SenseFit { support, share: support / others.fold(0.5, |sum, it| sum + it.2) }
    }
}
