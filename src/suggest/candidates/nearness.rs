//! How close every recurring term is to one query.

use crate::suggest::Thesaurus;
use crate::suggest::contexts::cosines;
use crate::suggest::terms::TermId;

/// The weight of the nearest neighbours, against that of whole units.
const NEIGHBOUR_WEIGHT: f32 = 0.35;
/// Cosines are ranked to this many steps between 0 and 1.
const STEPS: usize = 512;

pub struct Nearness<'a> {
    pub thesaurus: &'a Thesaurus,
    pub query: TermId,
    /// For each recurring term.
    pub(super) overall: Vec<f32>,
    /// For each recurring word, in the order of `Lookups::words`.
    pub(super) by_usage: Vec<f32>,
    /// For each of [`Self::of`]'s cosines, and each step, how many words are closer.
    closer: [[u32; STEPS]; 3],
}

impl<'a> Nearness<'a> {
    pub fn to(thesaurus: &'a Thesaurus, query: TermId) -> Self {
        let Thesaurus { contexts, lookups, .. } = thesaurus;
        let (at, pool) = (query as usize, ..lookups.recurring);
        let mut overall = cosines(&contexts.topics.0[at], &contexts.topics.0[pool]);
        let by_neighbours = cosines(&contexts.neighbours.0[at], &contexts.neighbours.0[pool]);
        overall.iter_mut().zip(&by_neighbours).for_each(|(it, &other)| *it = mixed(*it, other));
        let by_usage = cosines(&contexts.usages.0[at], &lookups.word_usages);
        let mut closer = [[0; STEPS]; 3];
        for (&word, &usage) in lookups.words.iter().zip(&by_usage) {
            let cosines = [overall[word as usize], by_neighbours[word as usize], usage];
            closer.iter_mut().zip(cosines).for_each(|(words, cosine)| words[step(cosine)] += 1);
        }
        for words in &mut closer {
            words.iter_mut().rev().fold(0, |above, count| above + std::mem::replace(count, above));
        }
        Self { thesaurus, query, overall, by_usage, closer }
    }

    /// The cosine of any term: overall, by neighbours and by usage.
    pub fn of(&self, term: TermId) -> [f32; 3] {
        let contexts = &self.thesaurus.contexts;
        let by_neighbours = contexts.neighbours.cosine(self.query, term);
        let overall = mixed(contexts.topics.cosine(self.query, term), by_neighbours);
        [overall, by_neighbours, contexts.usages.cosine(self.query, term)]
    }

    /// For each of those, the log of the share of the collection's words that are closer. Unlike a
    /// cosine, it means the same for any query in any collection.
    pub fn log_ranks(&self, term: TermId) -> [f32; 3] {
        let cosines = self.of(term);
        let words = (self.by_usage.len() + 1) as f32;
        [0, 1, 2].map(|at| (self.closer[at][step(cosines[at])].max(1) as f32 / words).ln())
    }
}

fn mixed(by_topic: f32, by_neighbours: f32) -> f32 {
    by_topic + (by_neighbours - by_topic) * NEIGHBOUR_WEIGHT
}

fn step(cosine: f32) -> usize {
    ((cosine * STEPS as f32) as usize).min(STEPS - 1)
}
