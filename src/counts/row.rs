//! A word's co-occurrence row: how many units it shares with each other word.

use bytemuck::{Pod, Zeroable};

use super::WordId;
use crate::ragged::Ragged;

/// How many dense bytes a scan passes in the time that it takes for one sparse cell.
const BYTES_PER_CELL: i64 = 20;
/// A shorter head costs more to set up than it saves.
const FEWEST_HEAD_CELLS: usize = 24;

/// One entry of a row: `n_ak` for the context `k`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Cell {
    pub word: WordId,
    pub count: u32,
}

/// Sums over a whole row.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    /// `d_a`, the number of contexts.
    pub contexts: u32,
    /// How many of them are met just once.
    pub once: u32,
    /// The sum of the counts.
    pub mass: u32,
}

impl Totals {
    pub fn of(cells: &[Cell]) -> Self {
        let mut totals = Self::default();
        cells.iter().for_each(|cell| totals.replace(0, cell.count));
        totals
    }

    /// Follows one count from `old` to `new`; an absent context has the count 0.
    pub fn replace(&mut self, old: u32, new: u32) {
        self.contexts = self.contexts + u32::from(new > 0) - u32::from(old > 0);
        self.once = self.once + u32::from(new == 1) - u32::from(old == 1);
        self.mass = self.mass - old + new;
    }
}

/// The cells of a row, ordered by word.
#[derive(Default)]
pub(crate) struct Row {
    pub cells: Box<[Cell]>,
    pub head: Option<Box<Head>>,
}

/// The start of a row again, a byte a word, for vector instructions.
///
/// Words are numbered by falling frequency, so rows are crowded at the start.
pub(crate) struct Head {
    /// How many cells it stands for.
    pub cells: usize,
    pub counts: Box<[u8]>,
    /// What is left of the counts that a byte cannot hold.
    pub excess: Box<[Cell]>,
}

impl Row {
    pub fn new(cells: Box<[Cell]>) -> Self {
        Self { head: Head::of(&cells).map(Box::new), cells }
    }

    pub fn memory_bytes(&self) -> usize {
        let bytes =
            |head: &Head| size_of::<Head>() + head.counts.len() + size_of_val(&*head.excess);
        let head = self.head.as_deref().map_or(0, bytes);
        size_of::<Self>() + size_of_val(&*self.cells) + head
    }
}

impl Head {
    fn of(row: &[Cell]) -> Option<Self> {
        let saving = |&last: &usize| last as i64 * BYTES_PER_CELL - i64::from(row[last].word);
        let cells = &row[..=(0..row.len()).max_by_key(saving)?];
        if cells.len() < FEWEST_HEAD_CELLS {
            return None;
        }
        let full = u32::from(u8::MAX);
        let mut counts = vec![0; cells.last()?.word as usize + 1];
        cells.iter().for_each(|cell| counts[cell.word as usize] = cell.count.min(full) as u8);
        let large = cells.iter().filter(|cell| cell.count > full);
        let excess = large.map(|cell| Cell { count: cell.count - full, ..*cell }).collect();
        Some(Self { cells: cells.len(), counts: counts.into(), excess })
    }
}

/// The count of `word` among cells that are ordered by word.
pub(crate) fn count_in(cells: &[Cell], word: WordId) -> u32 {
    cells.binary_search_by_key(&word, |cell| cell.word).map_or(0, |at| cells[at].count)
}

/// Counts small numbers in a dense array, and is cheap to empty.
pub(crate) struct Counter {
    counts: Vec<u32>,
    /// The numbers seen, then one spare place, so that `add` needs no branch.
    seen: Vec<u32>,
    distinct: usize,
}

impl Counter {
    pub fn below(limit: usize) -> Self {
        Self { counts: vec![0; limit], seen: vec![0; limit + 1], distinct: 0 }
    }

    #[inline]
    pub fn add(&mut self, number: u32) {
        let count = &mut self.counts[number as usize];
        self.seen[self.distinct] = number;
        self.distinct += usize::from(*count == 0);
        *count += 1;
    }

    /// Adds everything in the chosen rows.
    pub fn add_rows(&mut self, all: &Ragged<u32>, chosen: &[u32]) {
        // Looking many rows up before reading any lets their cache misses overlap.
        for chosen in chosen.chunks(32) {
            let mut rows: [(&[u32], u32); 32] = [(&[], 0); 32];
            for (slot, &at) in rows.iter_mut().zip(chosen) {
                let row = &all[at as usize];
                *slot = row.split_first().map_or((row, u32::MAX), |(&first, rest)| (rest, first));
            }
            for &(rest, first) in rows[..chosen.len()].iter().filter(|row| row.1 != u32::MAX) {
                self.add(first);
                rest.iter().for_each(|&number| self.add(number));
            }
        }
    }

    /// Empties the counter, giving each number with its count in the order first seen.
    pub fn drain(&mut self) -> impl ExactSizeIterator<Item = Cell> {
        let counts = &mut self.counts;
        let seen = &self.seen[..std::mem::take(&mut self.distinct)];
        seen.iter().map(|&word| Cell { word, count: std::mem::take(&mut counts[word as usize]) })
    }

    /// As [`Self::drain`], by rising number.
    pub fn drain_sorted(&mut self) -> impl ExactSizeIterator<Item = Cell> {
        self.seen[..self.distinct].sort_unstable();
        self.drain()
    }
}
