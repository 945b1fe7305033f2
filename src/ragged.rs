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

    /// The rows of all the parts, in order.
    pub fn concat(parts: Vec<Self>) -> Self {
        let rows = parts.iter().map(Self::len).sum();
        let mut whole = Self::with_capacity(rows, parts.iter().map(|part| part.items.len()).sum());
        for part in parts {
            let offset = whole.items.len() as u64;
            whole.items.extend_from_slice(&part.items);
            whole.bounds.extend(part.bounds[1..].iter().map(|end| end + offset));
        }
        whole
    }

    /// Sorts `(row, item)` pairs into `rows` rows, keeping their order. `pairs` is called twice.
    pub fn grouped<I: Iterator<Item = (u32, T)>>(rows: usize, pairs: impl Fn() -> I) -> Self
    where
        T: Default,
    {
        let mut bounds = vec![0; rows + 1];
        pairs().for_each(|(row, _)| bounds[row as usize + 1] += 1);
        let mut total = 0;
        // Each bound starts one row early and reaches its place as that row fills.
        for bound in &mut bounds[1..] {
            total += std::mem::replace(bound, total);
        }
        let mut items = vec![T::default(); total as usize];
        pairs().for_each(|(row, item)| {
            let end = &mut bounds[row as usize + 1];
            items[*end as usize] = item;
            *end += 1;
        });
        Self { items, bounds }
    }
}

impl Ragged<u32> {
    /// For each value below `values`, the rows that hold it, in order.
    pub fn inverted(&self, values: usize) -> Self {
        Self::grouped(values, || {
            self.iter().zip(0..).flat_map(|(row, at)| row.iter().map(move |&value| (value, at)))
        })
    }
}

impl<T> Ragged<T> {
    pub fn with_capacity(rows: usize, items: usize) -> Self {
        let mut bounds = Vec::with_capacity(rows + 1);
        bounds.push(0);
        Self { items: Vec::with_capacity(items), bounds }
    }

    /// Rebuilds the rows from [`Self::items`] and [`Self::bounds`], if these fit each other.
    pub fn from_parts(items: Vec<T>, bounds: Vec<u64>) -> Option<Self> {
        let spans_items =
            bounds.first() == Some(&0) && bounds.last() == Some(&(items.len() as u64));
        (spans_items && bounds.is_sorted()).then_some(Self { items, bounds })
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[T]> + Clone {
        self.bounds.windows(2).map(|span| &self.items[span[0] as usize..span[1] as usize])
    }

    /// The items of every row.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    pub fn items_mut(&mut self) -> &mut [T] {
        &mut self.items
    }

    pub fn bounds(&self) -> &[u64] {
        &self.bounds
    }

    /// Where a row lies among the items.
    pub fn span(&self, row: usize) -> Range<usize> {
        self.bounds[row] as usize..self.bounds[row + 1] as usize
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&*self.items) + size_of_val(&*self.bounds)
    }
}

impl<T> Index<usize> for Ragged<T> {
    type Output = [T];

    fn index(&self, row: usize) -> &[T] {
        &self.items[self.span(row)]
    }
}
