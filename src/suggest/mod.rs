//! A typed thesaurus, derived from the documents.
//!
//! A [`Thesaurus`] holds the terms of one [`Index`] and the company that they keep. For a query it
//! gathers candidates, describes each pair by its signals, and lets a small [`Model`] judge them.

mod answer;
mod candidates;
mod classify;
mod contexts;
mod dictionary;
mod evidence;
mod letters;
mod live;
mod meeting;
mod model;
mod ranking;
mod relation;
mod rewrites;
mod screen;
mod signals;
mod terms;
#[cfg(feature = "train")]
pub mod train;

pub use answer::{Advisor, DEFAULT_MIN_CONFIDENCE, SuggestOptions, Suggestion, Suggestions};
pub use evidence::Evidence;
pub(crate) use live::Wording;
pub use model::Model;
pub use ranking::{Judgement, Term};
pub use relation::Relation;
pub use screen::can_screen;

use self::candidates::Lookups;
use self::contexts::Contexts;
use self::terms::Terms;
use crate::counts::{Index, Stamp};

/// The signals of a collection at one version. It holds no document: evidence and counts are read
/// from the index that each query brings, which may be newer.
pub struct Thesaurus {
    version: u64,
    stamp: Stamp,
    model: Model,
    terms: Terms,
    contexts: Contexts,
    lookups: Lookups,
}

impl Thesaurus {
    /// Derives the signals of `index`, which is the collection at `version`.
    pub fn build(index: &Index, version: u64, model: Model) -> Self {
        // Reading the dictionary takes a moment too, so it starts before it is needed.
        rayon::spawn(|| _ = &*dictionary::DICTIONARY);
        let terms = Terms::find(index);
        let contexts = Contexts::of(&terms);
        let lookups = Lookups::of(&terms, &contexts);
        Self { version, stamp: index.stamp(), model, terms, contexts, lookups }
    }

    /// The version of the collection that it was built from.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Whether it was built from these very documents, or from a later state of them.
    pub fn has_seen(&self, index: &Index) -> bool {
        self.stamp.covers(index.stamp())
    }

    /// How much of the collection has changed on the way to `index`, as a share of what it held.
    pub fn drift(&self, index: &Index) -> f64 {
        index.stamp().drift_since(self.stamp)
    }
}

impl std::fmt::Debug for Thesaurus {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Thesaurus of {} terms at version {}", self.terms.len(), self.version)
    }
}
