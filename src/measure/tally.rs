//! The statistics of a pair of words, from which every measure follows.

use std::borrow::Cow;

use itertools::Itertools;

use crate::Result;
use crate::counts::{Cell, Index, Totals, WordId, count_in};

/// How the contexts of two words overlap.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// `n_a` and `n_b`.
    pub counts: [u32; 2],
    /// `n_ab`.
    pub together: u32,
    /// `p_ab`: the shared contexts that never share one unit with both words.
    pub pairwise: u32,
    /// `j_ab`: the other shared contexts, which count neither for nor against the pair.
    pub joint: u32,
    /// `n_ak + n_bk` over the pairwise context.
    pub(super) shared_sum: u32,
    /// `min(n_ak, n_bk)` over the pairwise context.
    pub(super) shared_min: u32,
    /// The contexts of the first word alone, and of the second alone.
    pub(super) alone: [Totals; 2],
    /// G11, which has no constant to vary.
    pub(super) excess: f64,
}

impl Tally {
    /// The statistics of two different words, each read as a query.
    pub fn of(index: &Index, a: &str, b: &str) -> Result<Self> {
        let (a, b) = super::pair::resolve_both(index, a, b)?;
        Ok(Subject::new(index, a, true).tally(b))
    }

    /// `r_a^b` and `r_b^a`: each word's unshared contexts that it meets more than once.
    #[inline]
    pub fn reduced(&self) -> [u32; 2] {
        self.alone.map(|alone| alone.contexts.wrapping_sub(alone.once))
    }

    #[inline]
    pub(super) fn reduced_difference(&self) -> u32 {
        let [a, b] = self.reduced();
        a.abs_diff(b)
    }

    /// The paper's Table 3: how unequal the two words' reduced contexts are, from 0 to 1.
    pub fn imbalance(&self) -> f64 {
        let [a, b] = self.reduced();
        f64::from(self.reduced_difference())
            / f64::from((self.pairwise + self.joint + a + b).max(1))
    }
}

/// One word, made ready to be compared with many others.
pub(crate) struct Subject<'a> {
    pub(super) index: &'a Index,
    pub(super) word: WordId,
    pub(super) row: Cow<'a, [Cell]>,
    /// `n_ak` by word number.
    pub(super) counts: Vec<u32>,
    /// The sum of its counts above chance, if G11 is wanted.
    excess: Option<u128>,
}

impl<'a> Subject<'a> {
    /// G11 costs a look-up for each context, so it is left at 0 unless `with_g11`.
    pub fn new(index: &'a Index, word: WordId, with_g11: bool) -> Self {
        let row = index.row(word);
        let mut counts = vec![0; row.last().map_or(1, |last| last.word as usize + 2)];
        row.iter().for_each(|cell| counts[cell.word as usize] = cell.count);
        let n_a = index.count(word);
        let excess = with_g11.then(|| row.iter().map(|&cell| above_chance(index, n_a, cell)).sum());
        Self { index, word, row, counts, excess }
    }

    /// `n_ak`.
    pub fn together(&self, other: WordId) -> u32 {
        // The last count is a 0 that stands for all later words.
        self.counts[(other as usize).min(self.counts.len() - 1)]
    }

    pub fn tally(&self, other: WordId) -> Tally {
        self.tally_given(other, &self.joint(other))
    }

    /// `J_ab`, in order.
    pub(super) fn joint(&self, other: WordId) -> Vec<WordId> {
        let together = self.together(other) as usize;
        let (rarer, commoner) = match self.index.count(other) < self.index.count(self.word) {
            true => (other, self.word),
            false => (self.word, other),
        };
        let units = self.index.postings(rarer).filter(|unit| unit.words.contains(&commoner));
        let words = units.take(together).flat_map(|unit| unit.words).copied();
        words.filter(|&word| word != rarer && word != commoner).sorted_unstable().dedup().collect()
    }

    pub(super) fn tally_given(&self, other: WordId, joint: &[WordId]) -> Tally {
        let index = self.index;
        let row = index.row(other);
        let together = self.together(other);
        let mut tally = Tally {
            counts: [index.count(self.word), index.count(other)],
            together,
            joint: joint.len() as u32,
            alone: [index.totals(self.word), index.totals(other)],
            ..Tally::default()
        };
        // Neither word is a context of the pair.
        tally.alone.iter_mut().for_each(|alone| alone.replace(together, 0));
        let all = Shared::of(row.iter().map(|cell| [self.together(cell.word), cell.count]));
        let jointly =
            Shared::of(joint.iter().map(|&word| [self.together(word), count_in(&row, word)]));
        for (side, alone) in tally.alone.iter_mut().enumerate() {
            alone.contexts -= all.contexts;
            alone.once -= all.once[side];
            alone.mass -= all.mass[side];
        }
        tally.pairwise = all.contexts - jointly.contexts;
        tally.shared_sum = (all.mass[0] - jointly.mass[0]) + (all.mass[1] - jointly.mass[1]);
        tally.shared_min = all.min - jointly.min;
        tally.excess = self.excess.map_or(0.0, |mine| self.g11(mine, other, &row, joint));
        tally
    }

    fn g11(&self, mine: u128, other: WordId, row: &[Cell], joint: &[WordId]) -> f64 {
        let index = self.index;
        let (n_a, n_b) = (index.count(self.word), index.count(other));
        let own = |word| above_chance(index, n_a, Cell { word, count: self.together(word) });
        let (mut shared, mut alone) = (0, mine - own(other));
        for &cell in row.iter().filter(|cell| cell.word != self.word) {
            let theirs = above_chance(index, n_b, cell);
            if self.together(cell.word) == 0 {
                alone += theirs;
            } else {
                alone -= own(cell.word);
                if joint.binary_search(&cell.word).is_err() {
                    shared += own(cell.word) + theirs;
                }
            }
        }
        (shared.cast_signed() - 2 * alone.cast_signed()) as f64 / (2 * index.sizes().units) as f64
    }
}

/// Sums over the contexts that both words have. Pairs are the first word's, then the second's.
#[derive(Default)]
struct Shared {
    contexts: u32,
    once: [u32; 2],
    mass: [u32; 2],
    min: u32,
}

impl Shared {
    /// From both words' counts for each context of the second.
    fn of(counts: impl Iterator<Item = [u32; 2]>) -> Self {
        let mut sums = Self::default();
        for [mine, theirs] in counts {
            // No branch: whether a context is shared is a toss-up.
            let theirs = theirs * u32::from(mine > 0);
            sums.contexts += u32::from(mine > 0);
            sums.once =
                [sums.once[0] + u32::from(mine == 1), sums.once[1] + u32::from(theirs == 1)];
            sums.mass = [sums.mass[0] + mine, sums.mass[1] + theirs];
            sums.min += mine.min(theirs);
        }
        sums
    }
}

/// `n · e_ak`: whole numbers, so that G11 does not depend on the order of its sum.
fn above_chance(index: &Index, n_a: u32, cell: Cell) -> u128 {
    let expected = u64::from(n_a) * u64::from(index.count(cell.word));
    (u64::from(cell.count) * index.sizes().units).saturating_sub(expected).into()
}
