//! Tells how far an index has moved from an earlier one, without comparing their documents.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Index, Sizes};

/// A point in the history of an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    /// Differs between any two contents in this process.
    state: u64,
    /// The state that the history began with. A change of stop list begins a new one.
    origin: u64,
    /// How many documents, and how many bytes of them, have gone in or out since.
    turnover: [u64; 2],
    /// How many there are.
    held: [u64; 2],
}

impl Stamp {
    pub(super) fn first(sizes: Sizes) -> Self {
        static STATES: AtomicU64 = AtomicU64::new(0);
        let state = STATES.fetch_add(1, Relaxed);
        Self {
            state,
            origin: state,
            turnover: [0; 2],
            held: [sizes.documents, sizes.document_bytes],
        }
    }

    /// The stamp of `next`, which came from `earlier` by this turnover.
    pub(super) fn after(earlier: &Index, turnover: [u64; 2], next: &Index) -> Self {
        let Self { origin, turnover: before, .. } = earlier.stamp;
        let new = Self::first(next.sizes);
        if earlier.rules() != next.rules() || earlier.languages() != next.languages() {
            return new;
        }
        Self { origin, turnover: [0, 1].map(|at| before[at] + turnover[at]), ..new }
    }

    /// The turnover since `earlier`, as a share of what that held; infinite for another history.
    pub fn drift_since(self, earlier: Self) -> f64 {
        let share = |at: usize| {
            self.turnover[at].abs_diff(earlier.turnover[at]) as f64 / earlier.held[at].max(1) as f64
        };
        if self.origin == earlier.origin { share(0).max(share(1)) } else { f64::INFINITY }
    }

    /// Whether documents have only been added since `earlier`.
    pub fn only_grew_since(self, earlier: Self) -> bool {
        self.covers(earlier)
            && self.turnover[0] + earlier.held[0] == earlier.turnover[0] + self.held[0]
    }

    /// Whether this is `other`, or comes after it in the same history.
    pub fn covers(self, other: Self) -> bool {
        self.origin == other.origin && self.state >= other.state
    }
}
