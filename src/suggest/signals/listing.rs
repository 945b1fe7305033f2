//! What the dictionary says about two terms.

use bytemuck::{Pod, Zeroable};
use serde::Serialize;

use crate::suggest::dictionary::{DICTIONARY, Entry, Link};

/// Strengths run from 0, for no link, to 1, for a link between the only senses of both terms.
#[derive(Clone, Copy, Default, Pod, Zeroable, Serialize)]
#[repr(C)]
pub struct Listing {
    /// How many of the two it has, or -1 when it is not consulted.
    pub known: f32,
    /// How common the rarer of the two is in everyday text, and the commoner.
    pub least_familiar: f32,
    pub most_familiar: f32,
    pub synonym: f32,
    /// The share of the query's uses in senses that the candidate has too.
    pub query_share: f32,
    pub candidate_share: f32,
    pub broader: f32,
    pub narrower: f32,
    pub similar: f32,
    pub derived: f32,
    pub sibling: f32,
    /// 1 for direct antonyms, less for synonyms of one.
    pub antonym: f32,
    /// How far their parts of speech agree.
    pub same_part: f32,
}

impl Listing {
    pub fn unconsulted() -> Self {
        Self { known: -1.0, ..Self::default() }
    }

    pub fn of(query: Option<Entry>, candidate: Option<Entry>) -> Self {
        let known = f32::from(query.is_some()) + f32::from(candidate.is_some());
        let (Some(a), Some(b)) = (query, candidate) else {
            return Self { known, ..Self::default() };
        };
        let strength = |link| DICTIONARY.bond(a, b, link).strength();
        let same = DICTIONARY.bond(a, b, Link::Same);
        let parts = DICTIONARY.parts_of_speech(a).into_iter().zip(DICTIONARY.parts_of_speech(b));
        let [mine, theirs] = [a, b].map(|entry| DICTIONARY.familiarity[entry as usize]);
        let direct = DICTIONARY.antonyms(a).contains(&b);
        Self {
            known,
            least_familiar: mine.min(theirs),
            most_familiar: mine.max(theirs),
            synonym: same.strength(),
            query_share: same.shares[0],
            candidate_share: same.shares[1],
            broader: strength(Link::Broader),
            narrower: strength(Link::Narrower),
            similar: strength(Link::Similar),
            derived: strength(Link::Derived).max(DICTIONARY.bond(b, a, Link::Derived).strength()),
            sibling: strength(Link::Sibling),
            antonym: if direct { 1.0 } else { 0.9 * strength(Link::Opposite) },
            same_part: parts.map(|(mine, theirs)| mine.min(theirs)).sum(),
        }
    }
}
