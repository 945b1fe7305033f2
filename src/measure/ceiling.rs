//! The most that G7 or G10 can give a word, known from its totals alone.
//!
//! Without the absolute value, the score is a constant plus a gain for each shared context. A word
//! with few contexts can collect only that many of the subject's gains, so against any but the
//! rarest subjects, most rare words need not be scored at all.

use itertools::Itertools;

use super::formula::{Formula, Measure};
use crate::counts::{Cell, Totals};

pub(super) struct Ceiling {
    formula: Formula,
    /// The subject's part of the score when its `n` best contexts are shared: if it has the more
    /// reduced contexts, and if the other word has. Empty for a measure without a ceiling.
    best: Vec<[f64; 2]>,
}

impl Ceiling {
    pub fn new(formula: Formula, contexts: &[Cell]) -> Self {
        let c = match formula.measure {
            Measure::G7 => 0.0,
            Measure::G10 => formula.c,
            _ => return Self { formula, best: Vec::new() },
        };
        let formula = Formula { c, ..formula };
        let mut repeated: Vec<u32> =
            contexts.iter().map(|it| it.count).filter(|&n| n > 1).collect();
        repeated.sort_unstable_by(|a, b| b.cmp(a));
        let once = formula.k / 2.0;
        let mut best = vec![[0.0; 2]; contexts.len() + 1];
        for (side, imbalance) in [c, -c].into_iter().enumerate() {
            let unshared = |n: u32| imbalance - f64::from(n);
            let gains = repeated.iter().map(|&n| once * f64::from(n) - unshared(n));
            let singles = std::iter::repeat_n(once, contexts.len() - repeated.len());
            let mut sum = repeated.iter().map(|&n| unshared(n)).sum();
            best[0][side] = sum;
            for (slot, gain) in best[1..].iter_mut().zip(gains.merge_by(singles, |a, b| a >= b)) {
                sum += f64::max(gain, 0.0);
                slot[side] = sum;
            }
        }
        Self { formula, best }
    }

    #[inline]
    pub fn of(&self, other: Totals) -> f64 {
        let Some(&last) = self.best.last() else { return f64::INFINITY };
        let [ahead, behind] = self.best.get(other.contexts as usize).copied().unwrap_or(last);
        let Formula { k, c, .. } = self.formula;
        let ceiling = k / 2.0 * f64::from(other.mass)
            + ahead.max(behind + c * f64::from(other.contexts - other.once));
        // Room for the rounding errors of a sum in another order.
        ceiling + 1e-6 * (1.0 + ahead.abs() + behind.abs() + ceiling.abs())
    }
}
