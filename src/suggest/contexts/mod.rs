//! The company that each term keeps, as vectors that can be compared.

mod embedding;
mod sparse;

use std::sync::OnceLock;

use itertools::Itertools;

pub use self::embedding::{Embedding, cosine, cosines, quantised};
pub use self::sparse::{Probe, Sparse, View};
use super::terms::{TermId, Terms};

pub const TOPIC_SIZE: usize = 128;
pub const NEIGHBOUR_SIZE: usize = 64;
/// How many terms stand in for all when a term's crowding is measured.
const LANDMARKS: usize = 512;

pub fn tune(name: &'static str, default: f32) -> f32 {
    static ALL: OnceLock<Vec<(String, f32)>> = OnceLock::new();
    let all = ALL.get_or_init(|| {
        std::env::vars()
            .filter_map(|(k, v)| Some((k.strip_prefix("T_")?.to_owned(), v.parse().ok()?)))
            .collect()
    });
    all.iter().find(|it| it.0 == name).map_or(default, |it| it.1)
}

pub struct Contexts {
    pub sparse: Sparse,
    pub topics: Embedding<TOPIC_SIZE>,
    pub neighbours: Embedding<NEIGHBOUR_SIZE>,
    landmarks: (Vec<TermId>, Vec<[i8; TOPIC_SIZE]>, Vec<[i8; NEIGHBOUR_SIZE]>),
    crowding: Vec<OnceLock<[f32; 2]>>,
}

impl Contexts {
    /// `recurring` is the number of terms, from the first, that can be suggested.
    pub fn of(terms: &Terms, recurring: usize) -> Self {
        let sparse = Sparse::of(terms);
        let (topics, neighbours) = rayon::join(
            || Embedding::of(sparse.view(View::Topic), sparse.lemmas.len()),
            || Embedding::of(sparse.view(View::Neighbour), 2 * sparse.lemmas.len()),
        );
        let ids = (0..recurring as TermId).step_by(recurring.div_ceil(LANDMARKS).max(1));
        let landmarks =
            ids.map(|id| (id, topics.0[id as usize], neighbours.0[id as usize])).multiunzip();
        let crowding = vec![OnceLock::new(); terms.len()];
        Self { sparse, topics, neighbours, landmarks, crowding }
    }

    /// One number for how alike two terms' contexts are.
    pub fn closeness(&self, a: TermId, b: TermId) -> f32 {
        self.topics.cosine(a, b).midpoint(self.neighbours.cosine(a, b))
    }

    /// The cosines by topic and by neighbours, and then each less the two terms' crowding.
    pub fn cosines(&self, a: TermId, b: TermId) -> [f32; 4] {
        let (topic, neighbour) = (self.topics.cosine(a, b), self.neighbours.cosine(a, b));
        let (a, b) = (self.crowding(a), self.crowding(b));
        [topic, neighbour, topic - a[0].midpoint(b[0]), neighbour - a[1].midpoint(b[1])]
    }

    /// How close a term's nearest landmarks are, by topic and by neighbours. A term in a crowd is
    /// close to everything, so its cosines mean less.
    pub fn crowding(&self, term: TermId) -> [f32; 2] {
        const NEAREST: usize = 4;
        *self.crowding[term as usize].get_or_init(|| {
            let (ids, topics, neighbours) = &self.landmarks;
            let by_topic = cosines(&self.topics.0[term as usize], topics);
            let by_neighbours = cosines(&self.neighbours.0[term as usize], neighbours);
            [by_topic, by_neighbours].map(|cosines| {
                let others = cosines.into_iter().zip(ids).filter(|&(_, &id)| id != term);
                let nearest =
                    others.map(|(cosine, _)| cosine).k_largest_by(NEAREST, f32::total_cmp);
                nearest.sum::<f32>() / NEAREST as f32
            })
        })
    }

    /// How alike the function words around two terms are: a stand-in for part of speech.
    pub fn grammar(&self, a: TermId, b: TermId) -> f32 {
        let [a, b] = [a, b].map(|term| &self.sparse.grammar[term as usize]);
        let dot: u32 = a.iter().zip(b).map(|(&a, &b)| u32::from(a) * u32::from(b)).sum();
        dot as f32 / (2.0 * 255.0 * 255.0)
    }
}
