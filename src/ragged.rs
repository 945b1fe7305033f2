//! Rows of different lengths in one allocation.

use std::ops::{Index, Range};

/// A list of rows, stored end to end.
#[derive(Clone, Debug, PartialEq)]
pub struct Ragged<T> {
    items: Vec<T>,
    /// Where each row starts, and where the last one ends.
    bounds: Vec<u64>,
}

impl<T> Default for Ragged<T> {
    fn default() -> Self {
        Self { items: Vec::new(), bounds: vec![0] }
    }
}

impl<T: Copy> Ragged<T> {
    pub fn push(&mut self, row: &[T]) {
        self.push_with(|items| items.extend_from_slice(row));
    }

    /// Appends the row that `fill` adds to the end of the items.
    pub fn push_with(&mut self, fill: impl FnOnce(&mut Vec<T>)) {
        fill(&mut self.items);
        self.bounds.push(self.items.len() as u64);
    }
}

impl<T> Ragged<T> {
    /// The items of every row.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// Where a row lies among the items.
    pub fn span(&self, row: usize) -> Range<usize> {
        self.bounds[row] as usize..self.bounds[row + 1] as usize
    }
}

impl<T> Index<usize> for Ragged<T> {
    type Output = [T];

    fn index(&self, row: usize) -> &[T] {
        &self.items[self.span(row)]
    }
}
