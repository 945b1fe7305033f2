//! What the engine says about itself and about its writes.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::slot::{Access, Slot};
use crate::Code;
use crate::counts::Sizes;

/// What adding documents did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Added {
    /// Documents with a new id.
    pub added: u64,
    /// Documents that took the place of a different one with the same id.
    pub replaced: u64,
    /// Documents that were there already.
    pub duplicates: u64,
    /// The collection's version afterwards.
    pub version: u64,
}

/// What deleting documents did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Deleted {
    /// Documents that are gone.
    pub deleted: u64,
    /// The collection's version afterwards.
    pub version: u64,
}

/// What making or undoing decisions did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Decided {
    /// Pairs whose decision is new, different or gone.
    pub changed: u64,
    /// The collection's version afterwards.
    pub version: u64,
}

/// How large a collection is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Stats {
    /// Its name.
    pub collection: String,
    /// Rises with each write that changes something.
    pub version: u64,
    /// Stored documents.
    pub documents: u64,
    /// Titles, sentences and descriptor lists: the `n` of the method.
    pub units: u64,
    /// Distinct words that count.
    pub words: u64,
    /// Distinct pairs of words that share a unit.
    pub pairs: u64,
    /// Accepted and rejected pairs.
    pub decisions: u64,
    /// The bytes of the documents themselves.
    pub document_bytes: u64,
    /// About the bytes of the documents and counts in memory, without the signals for suggestions.
    pub memory_bytes: u64,
    /// The bytes of its log and checkpoint.
    pub disk_bytes: u64,
    /// Whether it is held in memory and takes no writes.
    pub read_only: bool,
    /// Why it takes no writes, or cannot be read at all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
}

/// Whether every collection works.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Health {
    /// Whether every durable collection takes writes.
    pub writable: bool,
    /// The collections that do not.
    pub faults: Vec<Fault>,
}

/// A collection that does not work.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Fault {
    /// Its name.
    pub collection: String,
    /// `write_failed` if it still answers reads; otherwise why it could not be loaded.
    pub code: Code,
    /// The cause and the remedy.
    pub detail: String,
}

impl Slot {
    pub fn stats(&self) -> Stats {
        let snapshot = self.published.load();
        let Sizes { documents, units, words, pairs, document_bytes, memory_bytes } =
            snapshot.index.sizes();
        Stats {
            collection: self.name.clone(),
            version: snapshot.version,
            documents,
            units,
            words,
            pairs,
            decisions: snapshot.decisions.len() as u64,
            document_bytes,
            memory_bytes,
            disk_bytes: self.generation.load().as_ref().map_or(0, |files| files.bytes()),
            read_only: matches!(self.access, Access::ReadOnly),
            fault: self.fault().map(|fault| fault.detail),
        }
    }

    pub fn fault(&self) -> Option<Fault> {
        let error = self.check_readable().and_then(|()| self.check_not_failed()).err()?;
        Some(Fault { collection: self.name.clone(), code: error.code, detail: error.detail })
    }
}
