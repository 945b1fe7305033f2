//! The writes since the table was counted. Persistent maps make a snapshot of them cheap.

use std::sync::Arc;

use imbl::{HashMap, HashSet, OrdMap, OrdSet, Vector};
use itertools::{EitherOrBoth, Itertools};

use super::WordId;
use super::row::{Cell, Totals, count_in};
use super::spelling::Uses;
use super::table::Table;
use crate::Batch;
use crate::document::Key;
use crate::ragged::Ragged;

/// What has changed since the table was counted.
#[derive(Clone, Default)]
pub(super) struct Overlay {
    /// The positions of the table's documents that are deleted or replaced.
    pub removed: HashSet<u32>,
    pub added: OrdMap<Key, Arc<Added>>,
    /// The words that the table lacks; their numbers follow the table's.
    pub new_words: Vector<Arc<str>>,
    pub new_ids: HashMap<Arc<str>, WordId>,
    pub changes: HashMap<WordId, Arc<Change>>,
    /// How many bytes of documents went in or out.
    pub traffic: usize,
}

/// A document that the table lacks.
pub(super) struct Added {
    /// A batch of one.
    pub document: Batch,
    pub unit_words: Ragged<WordId>,
}

/// The present state of a word that was written to.
#[derive(Clone, Default)]
pub(super) struct Change {
    pub count: u32,
    pub totals: Totals,
    pub spellings: Vec<(Arc<str>, Uses)>,
    /// The cells that differ from the table's row, ordered by word.
    pub revisions: Arc<[Revision]>,
    /// The added documents that hold the word.
    pub documents: OrdSet<Key>,
}

/// A cell whose count is no longer the table's.
#[derive(Clone, Copy)]
pub(crate) struct Revision {
    pub word: WordId,
    pub old: u32,
    pub new: u32,
}

impl Overlay {
    /// Adds (`sign` 1) or takes away (`sign` -1) the counts of some documents. Returns the number
    /// that each of their words has here.
    pub fn shift(&mut self, table: &Table, documents: &Table, sign: i32) -> Vec<WordId> {
        let ids: Vec<WordId> =
            documents.words.iter().map(|word| self.intern(table, word)).collect();
        for (local, &id) in (0..).zip(&ids) {
            let change = self.change(table, id);
            change.count = shifted(change.count, documents.units_with(local), sign);
            for (text, uses) in documents.spellings_of(local) {
                change.uses_of(text).shift(uses, sign);
            }
            let cells = documents.rows[local as usize].cells.iter();
            let cells = cells.map(|cell| Cell { word: ids[cell.word as usize], ..*cell });
            let row = table.rows.get(id as usize).map_or(&[][..], |row| &row.cells);
            change.revise(row, cells.sorted_unstable_by_key(|cell| cell.word), sign);
        }
        ids
    }

    pub fn insert(&mut self, table: &Table, key: Key, added: Added) {
        for &word in added.unit_words.items() {
            self.change(table, word).documents.insert(key);
        }
        self.added.insert(key, Arc::new(added));
    }

    pub fn withdraw(&mut self, table: &Table, key: Key) -> Option<Arc<Added>> {
        let added = self.added.remove(&key)?;
        for &word in added.unit_words.items() {
            self.change(table, word).documents.remove(&key);
        }
        Some(added)
    }

    pub fn id(&self, table: &Table, word: &str) -> Option<WordId> {
        table.words.number(word).or_else(|| self.new_ids.get(word).copied())
    }

    fn intern(&mut self, table: &Table, word: &str) -> WordId {
        self.id(table, word).unwrap_or_else(|| {
            let id = (table.words.len() + self.new_words.len()) as WordId;
            let word: Arc<str> = word.into();
            self.new_words.push_back(word.clone());
            self.new_ids.insert(word, id);
            id
        })
    }

    fn change(&mut self, table: &Table, word: WordId) -> &mut Change {
        Arc::make_mut(self.changes.entry(word).or_insert_with(|| Change::from(table, word).into()))
    }
}

impl Change {
    fn from(table: &Table, word: WordId) -> Self {
        let Some(&totals) = table.totals.get(word as usize) else { return Self::default() };
        let spellings = table.spellings_of(word).map(|(text, uses)| (text.into(), uses)).collect();
        Self { count: table.units_with(word), totals, spellings, ..Self::default() }
    }

    fn uses_of(&mut self, spelling: &str) -> &mut Uses {
        let at = self.spellings.iter().position(|(text, _)| **text == *spelling);
        let at = at.unwrap_or_else(|| {
            self.spellings.push((spelling.into(), Uses::default()));
            self.spellings.len() - 1
        });
        &mut self.spellings[at].1
    }

    fn revise(&mut self, row: &[Cell], cells: impl ExactSizeIterator<Item = Cell>, sign: i32) {
        if cells.len() == 0 {
            return;
        }
        let earlier = self.revisions.iter().copied();
        let merged = earlier.merge_join_by(cells, |revision, cell| revision.word.cmp(&cell.word));
        let revised = merged.map(|entry| {
            let (revision, cell) = match entry {
                EitherOrBoth::Left(revision) => return revision,
                EitherOrBoth::Both(revision, cell) => (revision, cell),
                EitherOrBoth::Right(cell) => {
                    let old = count_in(row, cell.word);
                    (Revision { word: cell.word, old, new: old }, cell)
                }
            };
            let new = shifted(revision.new, cell.count, sign);
            self.totals.replace(revision.new, new);
            Revision { new, ..revision }
        });
        self.revisions = revised.filter(|revision| revision.old != revision.new).collect();
    }
}

fn shifted(count: u32, by: u32, sign: i32) -> u32 {
    if sign < 0 { count - by } else { count + by }
}
