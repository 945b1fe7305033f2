//! Reads the table and the overlay as one.

use std::borrow::Cow;

use itertools::{Either, EitherOrBoth, Itertools};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::overlay::{Change, Revision};
use super::row::{Cell, Row, Totals, count_in};
use super::spelling::{self, Uses};
use super::unit::Unit;
use super::{Index, WordId};
use crate::document::Key;
use crate::{Batch, Document};

/// A title, sentence or descriptor list, shown as evidence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Example {
    /// The id of its document.
    pub id: String,
    /// The text as it was stored.
    pub title: String,
}

/// A unit in which some word counts.
#[derive(Clone, Copy)]
pub(crate) struct Posting<'a> {
    /// All the words that count in it.
    pub words: &'a [WordId],
    batch: &'a Batch,
    /// The position of each unit's document in the batch; empty for a batch of one.
    unit_documents: &'a [u32],
    unit: usize,
}

impl Posting<'_> {
    fn position(&self) -> usize {
        self.unit_documents.get(self.unit).map_or(0, |&position| position as usize)
    }

    /// The key of its document.
    pub fn key(&self) -> Key {
        self.batch.keys[self.position()]
    }

    /// What tells it from every other unit, and orders it among them.
    pub fn place(&self) -> (Key, usize) {
        (self.key(), self.unit)
    }

    pub fn example(&self) -> Example {
        let position = self.position();
        let earlier = self.unit_documents.get(..self.unit).map_or(self.unit, |documents| {
            documents.iter().rev().take_while(|&&at| at as usize == position).count()
        });
        let document = self.batch.get(position);
        let title = Unit::all(&document).nth(earlier).map(Unit::text).unwrap_or_default();
        Example { id: document.stored_id().into_owned(), title }
    }
}

impl Index {
    /// The document with this key.
    pub fn document(&self, key: Key) -> Option<Document<'_>> {
        match self.overlay.added.get(&key) {
            Some(added) => Some(added.document.get(0)),
            None => self.base_position(key).map(|position| self.base.documents.get(position)),
        }
    }

    /// Every document, in the order of their keys.
    pub fn documents(&self) -> impl Iterator<Item = Document<'_>> {
        self.keyed_documents().map(|(_, (batch, position))| batch.get(position))
    }

    /// Each document's key and where it is held, in key order.
    pub(super) fn keyed_documents(&self) -> impl Iterator<Item = (Key, (&Batch, usize))> {
        let base = &*self.base.documents;
        let kept = (0..base.len()).filter(|&position| !self.is_removed(position));
        let added = self.overlay.added.iter().map(|(&key, added)| (key, (&added.document, 0)));
        kept.map(move |at| (base.keys[at], (base, at))).merge_by(added, |a, b| a.0 < b.0)
    }

    pub(super) fn base_position(&self, key: Key) -> Option<usize> {
        self.base.documents.keys.binary_search(&key).ok().filter(|&at| !self.is_removed(at))
    }

    fn is_removed(&self, position: usize) -> bool {
        !self.overlay.removed.is_empty() && self.overlay.removed.contains(&(position as u32))
    }

    fn change(&self, word: WordId) -> Option<&Change> {
        let changes = &self.overlay.changes;
        if changes.is_empty() { None } else { changes.get(&word).map(AsRef::as_ref) }
    }

    /// The number of a folded word. It may be a stop word or a deleted one, with the count 0.
    pub(crate) fn id(&self, word: &str) -> Option<WordId> {
        self.overlay.id(&self.base.table, word)
    }

    /// One more than the largest word number.
    pub(crate) fn id_limit(&self) -> usize {
        self.base.table.words.len() + self.overlay.new_words.len()
    }

    /// The folded text of a word.
    pub(crate) fn word(&self, word: WordId) -> &str {
        let words = &self.base.table.words;
        match (word as usize).checked_sub(words.len()) {
            Some(new) => &self.overlay.new_words[new],
            None => words.text(word),
        }
    }

    /// The word as writers usually spell it.
    pub(crate) fn spelling(&self, word: WordId) -> String {
        spelling::usual(
            self.spellings(word),
            self.stop_list().rule(self.word(word)),
            self.languages(),
        )
    }

    pub(super) fn unnamed_uses(&self, word: WordId) -> u64 {
        self.spellings(word).map(|(_, uses)| uses.unnamed()).sum()
    }

    fn spellings(&self, word: WordId) -> impl Iterator<Item = (&str, Uses)> {
        match self.change(word) {
            Some(change) => {
                Either::Left(change.spellings.iter().map(|(text, uses)| (&**text, *uses)))
            }
            None => Either::Right(self.base.table.spellings_of(word)),
        }
    }

    /// `n_a`: in how many units a word counts.
    pub(crate) fn count(&self, word: WordId) -> u32 {
        self.change(word).map_or_else(|| self.base.table.units_with(word), |change| change.count)
    }

    /// `n_ab`: in how many units two different words count together.
    pub(crate) fn together(&self, a: WordId, b: WordId) -> u32 {
        let (row, revisions) = self.row_parts(a);
        match revisions.binary_search_by_key(&b, |revision| revision.word) {
            Ok(at) => revisions[at].new,
            Err(_) => row.map_or(0, |row| count_in(&row.cells, b)),
        }
    }

    pub(crate) fn totals(&self, word: WordId) -> Totals {
        self.change(word).map_or_else(|| self.base.table.totals[word as usize], |it| it.totals)
    }

    /// The word's contexts with their counts, ordered by word number.
    pub(crate) fn row(&self, word: WordId) -> Cow<'_, [Cell]> {
        let (row, revisions) = self.row_parts(word);
        let cells = row.map_or(&[][..], |row| &row.cells);
        if revisions.is_empty() {
            return cells.into();
        }
        let merged = cells.iter().merge_join_by(revisions, |cell, new| cell.word.cmp(&new.word));
        let revised = merged.map(|entry| match entry {
            EitherOrBoth::Left(&cell) => cell,
            EitherOrBoth::Right(it) | EitherOrBoth::Both(_, it) => {
                Cell { word: it.word, count: it.new }
            }
        });
        revised.filter(|cell| cell.count > 0).collect()
    }

    /// The table's row, if it has the word, and the cells that have changed since.
    pub(crate) fn row_parts(&self, word: WordId) -> (Option<&Row>, &[Revision]) {
        let revisions = self.change(word).map_or(&[][..], |change| &change.revisions);
        (self.base.table.rows.get(word as usize), revisions)
    }

    /// The table's totals for the words that it counted at least `min_count` times, which are the
    /// first ones. They are out of date for [`Self::changed_words`].
    pub(crate) fn frequent_totals(&self, min_count: u32) -> &[Totals] {
        &self.base.table.totals[..self.base.table.words_in_at_least(min_count)]
    }

    /// The words written to since the table was counted, with their present counts and totals.
    pub(crate) fn changed_words(&self) -> impl Iterator<Item = (WordId, u32, Totals)> {
        self.overlay.changes.iter().map(|(&word, change)| (word, change.count, change.totals))
    }

    /// The units in which a word counts, in the order of their documents' keys.
    pub(crate) fn postings(&self, word: WordId) -> impl Iterator<Item = Posting<'_>> {
        let table = &self.base.table;
        let known = (word as usize) < table.postings.len();
        let units = if known { &table.postings[word as usize] } else { &[] };
        let old = units.iter().map(|&unit| Posting {
            words: &table.unit_words[unit as usize],
            batch: &self.base.documents,
            unit_documents: &table.unit_documents,
            unit: unit as usize,
        });
        let keys = self.change(word).into_iter().flat_map(|change| &change.documents);
        let new = keys.flat_map(move |key| {
            let added = &self.overlay.added[key];
            let units = added.unit_words.iter().enumerate();
            units.filter(move |(_, words)| words.contains(&word)).map(|(unit, words)| Posting {
                words,
                batch: &added.document,
                unit_documents: &[],
                unit,
            })
        });
        let live = |posting: &Posting<'_>| {
            self.overlay.removed.is_empty() || !self.is_removed(posting.position())
        };
        old.filter(live).merge_by(new, |a, b| a.key() < b.key())
    }
}
