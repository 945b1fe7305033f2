//! One word's overlap with all others at once.
//!
//! The matrix is symmetric, so walking the rows of the word's contexts reaches every other word
//! through exactly the contexts that the two share, and touches nothing else.

use multiversion::multiversion;
use rayon::prelude::*;

use super::Tally;
use crate::counts::{Cell, Head, Index, Totals};

/// Walks of fewer cells than this stay on the calling thread.
const CELLS_PER_THREAD: usize = 1_500_000;

/// Sums over the contexts that one other word shares with the subject: their number, how many the
/// subject meets once, how many the other meets once, and `n_ak + n_bk`. Numbers wrap, so that a
/// revision can be taken away before the cell that it revises is added.
#[derive(Clone, Copy, Default)]
pub(super) struct Overlap {
    shared: u32,
    subject_once: u32,
    other_once: u32,
    sum: u32,
}

impl Overlap {
    #[inline(always)]
    fn of(mine: u32, theirs: u32) -> Self {
        let (subject_once, other_once) = (u32::from(mine == 1), u32::from(theirs == 1));
        Self { shared: 1, subject_once, other_once, sum: mine.wrapping_add(theirs) }
    }

    #[inline(always)]
    fn combine(&mut self, other: Self, operation: impl Fn(u32, u32) -> u32) {
        self.shared = operation(self.shared, other.shared);
        self.subject_once = operation(self.subject_once, other.subject_once);
        self.other_once = operation(self.other_once, other.other_once);
        self.sum = operation(self.sum, other.sum);
    }

    #[inline(always)]
    fn add(&mut self, other: Self) {
        self.combine(other, u32::wrapping_add);
    }

    /// The tally of two words that never co-occur, as far as the linear measures read it.
    #[inline(always)]
    pub fn tally(self, subject: Totals, other: Totals) -> Tally {
        // These measures read only the sum of the two masses, so the subject carries it.
        let mass = subject.mass + other.mass - self.sum;
        let alone = |totals: Totals, once: u32, mass: u32| Totals {
            contexts: totals.contexts - self.shared,
            once: totals.once - once,
            mass,
        };
        Tally {
            pairwise: self.shared,
            shared_sum: self.sum,
            alone: [alone(subject, self.subject_once, mass), alone(other, self.other_once, 0)],
            ..Tally::default()
        }
    }
}

/// The overlap with each word below `width`, for the word that has these `contexts`. It is
/// meaningless for the word itself and for those contexts.
pub(super) fn overlaps(index: &Index, contexts: &[Cell], width: usize) -> Vec<Overlap> {
    let cells: usize = contexts.iter().map(|cell| index.totals(cell.word).contexts as usize).sum();
    let hands = (cells / CELLS_PER_THREAD).clamp(1, rayon::current_num_threads());
    let walk_hand = |hand| walk(index, contexts.iter().skip(hand).step_by(hands), width);
    let sum = |mut sums: Vec<Overlap>, more: Vec<Overlap>| {
        sums.iter_mut().zip(more).for_each(|(sum, more)| sum.add(more));
        sums
    };
    (0..hands).into_par_iter().map(walk_hand).reduce_with(sum).unwrap_or_default()
}

fn walk<'a>(index: &Index, contexts: impl Iterator<Item = &'a Cell>, width: usize) -> Vec<Overlap> {
    let mut overlaps = vec![Overlap::default(); width];
    let mut heads: [Vec<(u16, &Head)>; 2] = Default::default();
    for context in contexts {
        let mine = context.count;
        let (row, revisions) = index.row_parts(context.word);
        match row.map(|row| (&row.cells, row.head.as_deref())) {
            Some((cells, Some(head))) if mine <= Lanes::LARGEST_COUNT => {
                heads[usize::from(mine == 1)].push((mine as u16, head));
                add_cells(&mut overlaps, mine, &cells[..head.cells.start]);
                add_cells(&mut overlaps, mine, &cells[head.cells.end..]);
            }
            Some((cells, _)) => add_cells(&mut overlaps, mine, cells),
            None => {}
        }
        for revision in revisions {
            let Some(overlap) = overlaps.get_mut(revision.word as usize) else { break };
            if revision.old > 0 {
                overlap.combine(Overlap::of(mine, revision.old), u32::wrapping_sub);
            }
            if revision.new > 0 {
                overlap.add(Overlap::of(mine, revision.new));
            }
        }
    }
    let mut lanes = Lanes::new(width);
    for (heads, once) in heads.into_iter().zip([false, true]) {
        for (mine, head) in heads {
            if !lanes.has_room(mine) {
                lanes.empty_into(&mut overlaps, once);
            }
            lanes.add(mine, head);
        }
        lanes.empty_into(&mut overlaps, once);
    }
    overlaps
}

fn add_cells(overlaps: &mut [Overlap], mine: u32, cells: &[Cell]) {
    for cell in cells {
        let Some(overlap) = overlaps.get_mut(cell.word as usize) else { break };
        overlap.add(Overlap::of(mine, cell.count));
    }
}

/// Sums over row heads in 16 bits a word, so that one vector instruction serves many words.
struct Lanes {
    /// Shared contexts in the low byte; in the high byte, those that the other word meets once.
    tallies: Vec<u16>,
    sums: Vec<u16>,
    /// The most that any sum can hold by now. Each head adds over 255, which bounds the tallies too.
    ceiling: u32,
    /// How many lanes are in use.
    used: usize,
}

impl Lanes {
    const LARGEST_COUNT: u32 = u16::MAX as u32 - u8::MAX as u32;

    fn new(width: usize) -> Self {
        Self { tallies: vec![0; width], sums: vec![0; width], ceiling: 0, used: 0 }
    }

    fn has_room(&self, mine: u16) -> bool {
        self.ceiling + u32::from(mine) <= Self::LARGEST_COUNT
    }

    fn add(&mut self, mine: u16, head: &Head) {
        let end = self.sums.len().min(head.first + head.counts.len());
        let span = head.first.min(end)..end;
        add_counts(&mut self.tallies[span.clone()], &mut self.sums[span], mine, &head.counts);
        self.ceiling += u32::from(mine) + u32::from(u8::MAX);
        self.used = self.used.max(end);
    }

    fn empty_into(&mut self, overlaps: &mut [Overlap], subject_once: bool) {
        let used = std::mem::take(&mut self.used);
        widen(overlaps, &mut self.tallies[..used], &mut self.sums[..used], subject_once.into());
        self.ceiling = 0;
    }
}

#[multiversion(targets = "simd")]
fn add_counts(tallies: &mut [u16], sums: &mut [u16], mine: u16, theirs: &[u8]) {
    for ((tally, sum), &theirs) in tallies.iter_mut().zip(sums).zip(theirs) {
        let theirs = u16::from(theirs);
        *tally += theirs.min(1) + if theirs == 1 { 1 << 8 } else { 0 };
        *sum += if theirs > 0 { mine + theirs } else { 0 };
    }
}

#[multiversion(targets = "simd")]
fn widen(overlaps: &mut [Overlap], tallies: &mut [u16], sums: &mut [u16], subject_once: u32) {
    for ((overlap, tally), sum) in overlaps.iter_mut().zip(tallies).zip(sums) {
        let (tally, sum) = (u32::from(std::mem::take(tally)), u32::from(std::mem::take(sum)));
        let shared = tally & 0xff;
        overlap.add(Overlap {
            shared,
            subject_once: shared * subject_once,
            other_once: tally >> 8,
            sum,
        });
    }
}
