//! One word's overlap with all others at once.
//!
//! The matrix is symmetric, so walking the rows of the word's contexts reaches every other word
//! through exactly the contexts that the two share, and touches nothing else.

use std::ops::Range;

use multiversion::multiversion;

use super::{Formula, Measure, Tally};
use crate::counts::{Cell, Head, Index, Revision, Totals};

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
    fn tally(self, subject: Totals, other: Totals) -> Tally {
        // These measures read only the sum of the two masses, so the subject carries it.
        let mass = subject.mass.wrapping_add(other.mass).wrapping_sub(self.sum);
        let alone = |totals: Totals, once: u32, mass: u32| Totals {
            contexts: totals.contexts.wrapping_sub(self.shared),
            once: totals.once.wrapping_sub(once),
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

/// The unrounded score of each word, from its overlap and its totals.
#[multiversion(targets = "simd")]
pub(super) fn scores(
    formula: Formula,
    subject: Totals,
    overlaps: &[Overlap],
    totals: &[Totals],
) -> Vec<f64> {
    let mut scores = vec![0.0; overlaps.len()];
    let all = scores.iter_mut().zip(overlaps.iter().zip(totals));
    // A measure that is known here leaves a loop without a branch, which can use vectors.
    match formula.measure {
        Measure::G7 => fill(all, Formula { measure: Measure::G7, ..formula }, subject),
        Measure::G10 => fill(all, Formula { measure: Measure::G10, ..formula }, subject),
        _ => fill(all, formula, subject),
    }
    scores
}

#[inline(always)]
fn fill<'a>(
    all: impl Iterator<Item = (&'a mut f64, (&'a Overlap, &'a Totals))>,
    formula: Formula,
    subject: Totals,
) {
    for (score, (overlap, &other)) in all {
        *score = formula.unrounded(&overlap.tally(subject, other));
    }
}

/// Shorter walks stay on the calling thread.
const CONTEXTS_PER_THREAD: usize = 500;

/// A walk along the rows of one word's contexts, a stretch of other words at a time. It has a
/// share of the rows for each thread.
pub(super) struct Walk<'a>(Vec<Vec<Cursor<'a>>>);

/// What is left of one context's row.
struct Cursor<'a> {
    /// `n_ak`.
    mine: u32,
    head: &'a [u8],
    excess: &'a [Cell],
    tail: &'a [Cell],
    revisions: &'a [Revision],
}

impl<'a> Walk<'a> {
    pub fn new(index: &'a Index, contexts: &[Cell]) -> Self {
        let cursor = |&Cell { word, count: mine }: &Cell| {
            let (row, revisions) = index.row_parts(word);
            let cells = row.map_or(&[][..], |row| &row.cells);
            let plain = Cursor { mine, head: &[], excess: &[], tail: cells, revisions };
            match row.and_then(|row| row.head.as_deref()) {
                Some(Head { cells: covered, counts, excess }) if mine <= Lanes::LARGEST_COUNT => {
                    Cursor { head: counts, excess, tail: &cells[*covered..], ..plain }
                }
                _ => plain,
            }
        };
        let hands = (contexts.len() / CONTEXTS_PER_THREAD).clamp(1, rayon::current_num_threads());
        Self(
            (0..hands)
                .map(|hand| contexts[hand..].iter().step_by(hands).map(cursor).collect())
                .collect(),
        )
    }

    /// The overlap with each of `words`, which come after those of any earlier call. It is
    /// meaningless for the subject itself and for its contexts.
    pub fn overlaps(&mut self, words: Range<usize>) -> Vec<Overlap> {
        let mut sums = vec![Vec::new(); self.0.len()];
        // This thread takes a share too, rather than sleep until the others have woken.
        rayon::in_place_scope(|scope| {
            let mut hands = self.0.iter_mut().zip(&mut sums);
            let own = hands.next();
            for (cursors, sums) in hands {
                scope.spawn(|_| *sums = walk(cursors, words.clone()));
            }
            own.into_iter().for_each(|(cursors, sums)| *sums = walk(cursors, words.clone()));
        });
        let add = |mut sums: Vec<Overlap>, more: Vec<Overlap>| {
            sums.iter_mut().zip(more).for_each(|(sum, more)| sum.add(more));
            sums
        };
        sums.into_iter().reduce(add).unwrap_or_default()
    }
}

fn walk(cursors: &mut [Cursor<'_>], words: Range<usize>) -> Vec<Overlap> {
    let mut overlaps = vec![Overlap::default(); words.len()];
    let mut lanes = Lanes::new(words.len());
    for once in [false, true] {
        for cursor in cursors.iter().filter(|cursor| (cursor.mine == 1) == once) {
            if let Some(theirs @ [_, ..]) = cursor.head.get(words.start..) {
                if !lanes.has_room(cursor.mine as u16) {
                    lanes.empty_into(&mut overlaps, once);
                }
                lanes.add(cursor.mine as u16, theirs);
            }
        }
        lanes.empty_into(&mut overlaps, once);
    }
    // The cells after a head that reaches past these words are not worth a cache miss.
    let has_tail = |cursor: &Cursor<'_>| cursor.head.len() < words.end;
    for cursors in cursors.chunks_mut(32) {
        // Touching many rows before reading any lets their cache misses overlap.
        let firsts = cursors.iter().filter(|it| has_tail(it)).filter_map(|it| it.tail.first());
        std::hint::black_box(firsts.fold(0, |mixed, cell| mixed ^ cell.word));
        for cursor in cursors {
            let mine = cursor.mine;
            if has_tail(cursor) {
                advance(&mut cursor.tail, &mut overlaps, words.start, |it| Overlap::of(mine, it));
            }
            let excess = |sum| Overlap { sum, ..Overlap::default() };
            advance(&mut cursor.excess, &mut overlaps, words.start, excess);
            revise(cursor, &mut overlaps, words.start);
        }
    }
    overlaps
}

/// Adds the cells of the words from `first` on that `overlaps` has, and leaves the later ones.
#[inline(always)]
fn advance(
    cells: &mut &[Cell],
    overlaps: &mut [Overlap],
    first: usize,
    of: impl Fn(u32) -> Overlap,
) {
    let mut done = cells.iter().take_while(|cell| (cell.word as usize) < first).count();
    for cell in &cells[done..] {
        let Some(overlap) = overlaps.get_mut(cell.word as usize - first) else { break };
        overlap.add(of(cell.count));
        done += 1;
    }
    *cells = &cells[done..];
}

fn revise(cursor: &Cursor<'_>, overlaps: &mut [Overlap], first: usize) {
    let earlier = cursor.revisions.partition_point(|it| (it.word as usize) < first);
    for revision in &cursor.revisions[earlier..] {
        let Some(overlap) = overlaps.get_mut(revision.word as usize - first) else { break };
        if revision.old > 0 {
            overlap.combine(Overlap::of(cursor.mine, revision.old), u32::wrapping_sub);
        }
        if revision.new > 0 {
            overlap.add(Overlap::of(cursor.mine, revision.new));
        }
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

    fn add(&mut self, mine: u16, theirs: &[u8]) {
        add_counts(&mut self.tallies, &mut self.sums, mine, theirs);
        self.ceiling += u32::from(mine) + u32::from(u8::MAX);
        self.used = self.used.max(theirs.len().min(self.sums.len()));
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
