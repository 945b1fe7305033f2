//! The best few terms by some score.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::suggest::terms::TermId;

pub struct Shortlist {
    heap: BinaryHeap<Reverse<(i32, Reverse<TermId>)>>,
    size: usize,
    /// No lower score can enter.
    pub floor: f32,
}

impl Shortlist {
    const STEPS: f32 = 1e6;

    pub fn new(size: usize) -> Self {
        Self { heap: BinaryHeap::with_capacity(size + 1), size, floor: f32::MIN }
    }

    #[inline]
    pub fn offer(&mut self, term: TermId, score: f32) {
        if score > self.floor {
            self.heap.push(Reverse(((score * Self::STEPS) as i32, Reverse(term))));
            if self.heap.len() > self.size {
                self.floor = self.heap.pop().map_or(score, |worst| worst.0.0 as f32 / Self::STEPS);
            }
        }
    }

    pub fn terms(self) -> impl Iterator<Item = TermId> {
        self.heap.into_iter().map(|Reverse((_, Reverse(term)))| term)
    }
}
