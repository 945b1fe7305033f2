//! Turns an index and a change into the next index.

use std::collections::HashSet;
use std::sync::Arc;

use itertools::{EitherOrBoth, Itertools};
use rayon::prelude::*;

use super::overlay::Added;
use super::table::Table;
use super::tokenised::Tokenised;
use super::{Base, Index, Rules, Stamp, WordId, unit};
use crate::analysis::{self, Language, StopList};
use crate::document::Key;
use crate::ragged::Ragged;
use crate::{Batch, Code, Error, Result};

/// The most text that one collection holds. Below it, every count fits 32 bits.
pub const MAX_COLLECTION_BYTES: u64 = 8 << 30;

/// The overlay may reach this fraction of the table, which bounds both the cost that it adds to a
/// query and the share of a recount that each write pays.
const OVERLAY_FRACTION: usize = 24;
/// A small table takes an overlay of this many bytes, rather than a recount on each write.
const SMALLEST_OVERLAY: usize = 2048;

/// What a batch does to a collection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// Documents with a new id.
    pub added: u64,
    /// Documents that take the place of a different one with the same id.
    pub replaced: u64,
    /// Documents that were there already.
    pub duplicates: u64,
}

impl Index {
    /// The documents of `batch` that change something, each id once, and what each item did.
    pub fn plan(&self, batch: Batch) -> Result<(Batch, Outcome)> {
        let mut outcome = Outcome::default();
        let mut changes = Vec::new();
        for copies in key_order(&batch).chunk_by(|a, b| a.0 == b.0) {
            let stored = self.document(copies[0].0);
            let mut earlier = None;
            for &(_, position) in copies {
                if batch.records.span(position).len() > analysis::MAX_UNIT_BYTES {
                    unit::check_length(&batch.get(position))?;
                }
                let same = match earlier.replace(position) {
                    Some(earlier) => Some(batch.records[earlier] == batch.records[position]),
                    None => stored.as_ref().map(|stored| *stored == batch.get(position)),
                };
                match same {
                    None => outcome.added += 1,
                    Some(false) => outcome.replaced += 1,
                    Some(true) => outcome.duplicates += 1,
                }
            }
            changes.extend(earlier.filter(|&last| stored.is_none_or(|it| it != batch.get(last))));
        }
        let changes = batch.picked(&changes);
        if self.sizes.document_bytes + changes.packed().len() as u64 > MAX_COLLECTION_BYTES {
            let limit = MAX_COLLECTION_BYTES >> 30;
            let detail = format!("a collection holds at most {limit} GiB of text; use another one");
            return Err(Error::new(Code::TooLarge, detail));
        }
        Ok((changes, outcome))
    }

    /// The index after `delete` and then `put`, in which the last document of each key wins.
    #[must_use]
    pub fn apply(&self, put: &Batch, delete: &[Key]) -> Self {
        self.changed(put, delete, || self.merged(put, delete))
    }

    /// The index after `put`. A first upload that is in key order, as [`Self::plan`] leaves it, is
    /// kept as it is: a copy would add its size to the peak of memory.
    pub(crate) fn apply_shared(&self, put: &Arc<Batch>) -> Self {
        let is_all = self.sizes.documents == 0 && put.keys.is_sorted_by(|a, b| a < b);
        self.changed(put, &[], || if is_all { Arc::clone(put) } else { self.merged(put, &[]) })
    }

    /// A small change goes into the overlay; for a large one, `all` the documents are counted.
    fn changed(&self, put: &Batch, delete: &[Key], all: impl FnOnce() -> Arc<Batch>) -> Self {
        let held = self.base.documents.packed().len();
        let leaving = delete.len() * held / self.base.documents.len().max(1);
        let bytes = put.packed().len() + leaving;
        let next = if self.overlay.traffic + bytes > SMALLEST_OVERLAY.max(held / OVERLAY_FRACTION) {
            Self::counted(all(), self.rules().clone())
        } else {
            self.overlaid(put, delete)
        };
        let turnover = [put.len() + delete.len(), bytes].map(|it| it as u64);
        Self { stamp: Stamp::after(self, turnover, &next), ..next }
    }

    fn overlaid(&self, put: &Batch, delete: &[Key]) -> Self {
        let mut next = self.clone();
        let put = put.picked(&last_of_each_key(put).map(|(_, position)| position).collect_vec());
        next.take_out(delete.iter().chain(&put.keys).copied());
        next.put_in(&put);
        let occurrences = |word: &str| next.id(word).map_or(0, |id| next.unnamed_uses(id));
        if languages(next.rules(), next.sizes.units, occurrences) == next.languages() {
            next
        } else {
            next.recount(next.rules().clone())
        }
    }

    /// The same documents counted afresh, with no trace of deleted ones.
    #[must_use]
    pub fn recount(&self, rules: Rules) -> Self {
        let same = rules == *self.rules();
        let next = Self::counted(self.all_documents(), rules);
        Self { stamp: if same { self.stamp } else { next.stamp }, ..next }
    }

    /// The tokens of every document, in key order.
    pub(crate) fn tokenised(&self) -> Tokenised {
        Tokenised::of(&self.all_documents())
    }

    fn all_documents(&self) -> Arc<Batch> {
        match self.overlay_len() {
            0 => Arc::clone(&self.base.documents),
            _ => self.merged(&Batch::default(), &[]),
        }
    }

    /// Counts documents that are in key order.
    pub(super) fn counted(documents: Arc<Batch>, rules: Rules) -> Self {
        let text = Tokenised::of(&documents);
        let mut uses = vec![0; text.words.len()];
        for (&word, spelling) in text.word_of.iter().zip(&text.uses) {
            uses[word as usize] += spelling.unnamed();
        }
        let occurrences = |word: &str| text.words.number(word).map_or(0, |at| uses[at as usize]);
        let languages = languages(&rules, text.units.len() as u64, occurrences);
        let stop_list = StopList::new(&rules.stop_words, &languages);
        let table = Table::count(text, &stop_list);
        Self::from_base(Base { rules, languages, stop_list, documents, table })
    }

    /// Every document after the change, in key order.
    fn merged(&self, put: &Batch, delete: &[Key]) -> Arc<Batch> {
        let delete: HashSet<_> = delete.iter().collect();
        let kept = self.keyed_documents().filter(|(key, _)| !delete.contains(key));
        let bytes = self.sizes.document_bytes as usize + put.packed().len();
        let mut merged = Batch::with_capacity(self.sizes.documents as usize + put.len(), bytes);
        for entry in kept.merge_join_by(last_of_each_key(put), |a, b| a.0.cmp(&b.0)) {
            match entry {
                EitherOrBoth::Left((_, (batch, position))) => merged.copy(batch, position),
                EitherOrBoth::Right((_, position)) | EitherOrBoth::Both(_, (_, position)) => {
                    merged.copy(put, position);
                }
            }
        }
        Arc::new(merged)
    }

    fn take_out(&mut self, keys: impl Iterator<Item = Key>) {
        let mut leaving = Batch::default();
        for key in keys {
            if let Some(added) = self.overlay.withdraw(&self.base.table, key) {
                leaving.copy(&added.document, 0);
            } else if let Some(position) = self.base_position(key) {
                self.overlay.removed.insert(position as u32);
                leaving.copy(&self.base.documents, position);
            }
        }
        self.shift(&leaving, -1);
    }

    fn put_in(&mut self, put: &Batch) {
        let (counts, ids) = self.shift(put, 1);
        for (position, &key) in put.keys.iter().enumerate() {
            let mut unit_words = Ragged::default();
            for unit in counts.units_of(position as u32) {
                let words = counts.unit_words[unit].iter().map(|&word| ids[word as usize]);
                unit_words.push_with(|items| items.extend(words));
            }
            let added = Added { document: put.picked(&[position]), unit_words };
            self.overlay.insert(&self.base.table, key, added);
        }
    }

    /// Moves the counts of `batch` in (`sign` 1) or out (`sign` -1). Returns them, and the number
    /// that each of their words has here.
    fn shift(&mut self, batch: &Batch, sign: i32) -> (Table, Vec<WordId>) {
        if batch.is_empty() {
            return Default::default();
        }
        let counts = Table::count(Tokenised::of(batch), self.stop_list());
        let footprint = |index: &Self| {
            let words = counts.words.iter().filter_map(|word| index.id(word));
            words.fold((0, 0), |(words, cells), word| {
                let contexts = u64::from(index.totals(word).contexts);
                (words + u64::from(index.count(word) > 0), cells + contexts)
            })
        };
        let before = footprint(self);
        let ids = self.overlay.shift(&self.base.table, &counts, sign);
        let after = footprint(self);
        let moved = |size: u64, by: usize| size.wrapping_add_signed(by as i64 * i64::from(sign));
        let sizes = &mut self.sizes;
        sizes.words = sizes.words + after.0 - before.0;
        sizes.pairs = (2 * sizes.pairs + after.1 - before.1) / 2;
        sizes.documents = moved(sizes.documents, batch.len());
        sizes.units = moved(sizes.units, counts.unit_words.len());
        sizes.document_bytes = moved(sizes.document_bytes, batch.packed().len());
        // The overlay holds about this much for them, whichever way they go.
        sizes.memory_bytes += (batch.memory_bytes() + counts.memory_bytes()) as u64;
        self.overlay.traffic += batch.packed().len();
        (counts, ids)
    }
}

fn languages(rules: &Rules, units: u64, occurrences: impl Fn(&str) -> u64) -> Vec<Language> {
    rules.languages.clone().unwrap_or_else(|| analysis::detect(units, occurrences))
}

/// Each document's key and position, sorted.
fn key_order(batch: &Batch) -> Vec<(Key, usize)> {
    let mut order: Vec<_> = batch.keys.iter().copied().zip(0..).collect();
    order.par_sort_unstable();
    order
}

fn last_of_each_key(batch: &Batch) -> impl Iterator<Item = (Key, usize)> {
    key_order(batch).into_iter().coalesce(|a, b| if a.0 == b.0 { Ok(b) } else { Err((a, b)) })
}
