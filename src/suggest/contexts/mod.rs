//! The company that each term keeps, as vectors that can be compared.

mod embedding;
mod sparse;

use itertools::Itertools;

pub use self::embedding::{Embedding, cosine, cosines, quantised};
pub use self::sparse::{Probe, Sparse, View};
use super::terms::{TermId, Terms};

pub const TOPIC_SIZE: usize = 128;
const NEIGHBOUR_SIZE: usize = 64;
pub const USAGE_SIZE: usize = 64;
/// The axes are fitted to this many of the commonest words. Phrases and rare words only add noise.
const FITTED_WORDS: usize = 8000;
/// A word weighs fully in that fit from this many occurrences on.
const FULL_WEIGHT: f32 = 1000.0;

pub struct Contexts {
    pub sparse: Sparse,
    pub topics: Embedding<TOPIC_SIZE>,
    pub neighbours: Embedding<NEIGHBOUR_SIZE>,
    pub usages: Embedding<USAGE_SIZE>,
}

impl Contexts {
    pub fn of(terms: &Terms) -> Self {
        let sparse = Sparse::of(terms);
        let weight = |term| (terms.occurrences(term) as f32 / FULL_WEIGHT).min(1.0).powf(0.3);
        let words = (0..terms.len() as TermId).filter(|&term| terms.is_word(term));
        let fitted = words.take(FITTED_WORDS).map(|term| (term, weight(term))).collect_vec();
        let (topics, (neighbours, usages)) = rayon::join(
            || Embedding::of(&sparse, View::Topic, &fitted, 0.0),
            || {
                let neighbours = || Embedding::of(&sparse, View::Neighbour, &fitted, 0.5);
                rayon::join(neighbours, || Embedding::of(&sparse, View::Usage, &fitted, 0.0))
            },
        );
        Self { sparse, topics, neighbours, usages }
    }

    /// One number for how alike two terms' contexts are.
    pub fn closeness(&self, a: TermId, b: TermId) -> f32 {
        self.topics.cosine(a, b).midpoint(self.neighbours.cosine(a, b))
    }

    /// How alike the function words around two terms are: a stand-in for part of speech.
    pub fn grammar(&self, a: TermId, b: TermId) -> f32 {
        let [a, b] = [a, b].map(|term| &self.sparse.grammar[term as usize]);
        let dot: u32 = a.iter().zip(b).map(|(&a, &b)| u32::from(a) * u32::from(b)).sum();
        dot as f32 / (2.0 * 255.0 * 255.0)
    }
}
