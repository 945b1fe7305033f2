//! Many documents in one buffer.

use super::{Document, Key, Record};
use crate::ragged::Ragged;
use crate::{Code, Error, Result};

/// Documents packed end to end, in the order in which they were pushed.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    pub(crate) keys: Vec<Key>,
    pub(crate) records: Ragged<u8>,
}

impl Batch {
    pub(crate) fn with_capacity(documents: usize, bytes: usize) -> Self {
        Self {
            keys: Vec::with_capacity(documents),
            records: Ragged::with_capacity(documents, bytes),
        }
    }

    /// The documents at `positions`, in that order.
    pub(crate) fn picked(&self, positions: &[usize]) -> Self {
        // Finding every record before copying any lets their cache misses overlap.
        let records: Vec<&[u8]> = positions.iter().map(|&at| &self.records[at]).collect();
        let bytes = records.iter().map(|record| record.len()).sum();
        let mut picked = Self::with_capacity(positions.len(), bytes);
        picked.keys.extend(positions.iter().map(|&at| self.keys[at]));
        records.into_iter().for_each(|record| picked.records.push(record));
        picked
    }

    /// Appends a document.
    pub fn push(&mut self, document: &Document<'_>) {
        let key = document.key();
        // An id that equals the content's hash is left out, so that a dump reads back unchanged.
        let id = document.id.as_deref().filter(|_| key != Key::of_content(document));
        let descriptors = document.descriptors.iter().map(AsRef::as_ref).collect();
        let record = Record { id, title: &document.title, text: &document.text, descriptors };
        self.keys.push(key);
        self.records.push_with(|bytes| {
            postcard::to_io(&record, bytes).expect("writing to memory cannot fail");
        });
    }

    /// Appends the document at `position` of another batch.
    pub(crate) fn copy(&mut self, from: &Self, position: usize) {
        self.keys.push(from.keys[position]);
        self.records.push(&from.records[position]);
    }

    /// Appends the documents in `bytes`, which are whole records as [`Self::packed`] gives them.
    pub fn unpack(&mut self, mut bytes: &[u8]) -> Result<()> {
        while !bytes.is_empty() {
            let (record, rest) =
                postcard::take_from_bytes::<Record<'_>>(bytes).map_err(|error| {
                    Error::new(
                        Code::DamagedStore,
                        format!("a stored document is unreadable: {error}"),
                    )
                })?;
            self.keys.push(Document::from(record).key());
            self.records.push(&bytes[..bytes.len() - rest.len()]);
            bytes = rest;
        }
        Ok(())
    }

    /// Every record, end to end.
    pub fn packed(&self) -> &[u8] {
        self.records.items()
    }

    /// The bytes that its documents take in memory.
    pub fn memory_bytes(&self) -> usize {
        self.records.memory_bytes() + size_of_val(&*self.keys)
    }

    /// The number of documents.
    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// Whether it holds no document.
    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    /// The document at `position`.
    pub fn get(&self, position: usize) -> Document<'_> {
        let record = postcard::from_bytes::<Record<'_>>(&self.records[position]);
        record.expect("records are checked when they enter a batch").into()
    }

    /// The documents in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Document<'_>> {
        (0..self.len()).map(|position| self.get(position))
    }
}

impl<'a, D: Into<Document<'a>>> FromIterator<D> for Batch {
    fn from_iter<I: IntoIterator<Item = D>>(documents: I) -> Self {
        let mut batch = Self::default();
        for document in documents {
            batch.push(&document.into());
        }
        batch
    }
}
