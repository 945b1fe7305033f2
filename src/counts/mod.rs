//! Documents and their counts: vocabulary, postings and co-occurrence rows.
//!
//! An [`Index`] is a packed table, counted from all documents in key order, and a small overlay of
//! the writes since. When the overlay outgrows its share, the table is counted again.

mod image;
mod lookup;
mod overlay;
mod read;
mod row;
mod spelling;
mod stamp;
mod strings;
mod table;
mod tokenised;
mod unit;
mod write;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use lookup::WordCount;
pub(crate) use overlay::Revision;
pub use read::Example;
pub(crate) use read::Posting;
pub(crate) use row::{Cell, Counter, Head, Totals, count_in};
pub(crate) use spelling::usual as usual_spelling;
pub(crate) use stamp::Stamp;
pub(crate) use strings::Strings;
pub(crate) use tokenised::Tokenised;
pub use write::{MAX_COLLECTION_BYTES, Outcome};

use self::overlay::Overlay;
use self::table::Table;
use crate::Batch;
use crate::analysis::{Language, StopList, StopWords};

/// A word's number in one [`Index`].
pub(crate) type WordId = u32;

/// The settings that decide which words count.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    /// Whose function words are dropped; `None` follows the documents.
    pub languages: Option<Vec<Language>>,
    /// The stop list and the user's changes to it.
    pub stop_words: StopWords,
}

/// How large a collection is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Sizes {
    /// Stored documents.
    pub documents: u64,
    /// Titles, sentences and descriptor lists: the `n` of the method.
    pub units: u64,
    /// Distinct words that count.
    pub words: u64,
    /// Distinct pairs of words that share a unit.
    pub pairs: u64,
    /// The bytes of the documents themselves.
    pub document_bytes: u64,
    /// The bytes of the documents and counts in memory; those of the overlay are estimated.
    pub memory_bytes: u64,
}

/// An immutable snapshot of a collection's documents and counts. Clones share their data.
#[derive(Clone)]
pub struct Index {
    base: Arc<Base>,
    overlay: Overlay,
    sizes: Sizes,
    stamp: Stamp,
}

/// Everything as of the last full count.
struct Base {
    rules: Rules,
    languages: Vec<Language>,
    stop_list: StopList,
    /// Ordered by key, so that the order of arrival leaves no trace.
    documents: Arc<Batch>,
    table: Table,
}

impl Index {
    /// An index without documents.
    pub fn new(rules: Rules) -> Self {
        Self::counted(Arc::default(), rules)
    }

    /// The settings that it was counted with.
    pub fn rules(&self) -> &Rules {
        &self.base.rules
    }

    /// The languages in effect: those set, or else those found in the documents.
    pub fn languages(&self) -> &[Language] {
        &self.base.languages
    }

    /// The stop list in effect.
    pub fn stop_list(&self) -> &StopList {
        &self.base.stop_list
    }

    /// How large it is.
    pub fn sizes(&self) -> Sizes {
        self.sizes
    }

    /// How many documents were added or removed since the last full count.
    pub fn overlay_len(&self) -> usize {
        self.overlay.added.len() + self.overlay.removed.len()
    }

    /// Whether both rest on the same full count, so that at most their overlays differ.
    pub(crate) fn shares_table(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.base, &other.base)
    }

    pub(crate) fn stamp(&self) -> Stamp {
        self.stamp
    }

    fn from_base(base: Base) -> Self {
        let Base { documents, table, .. } = &base;
        let sizes = Sizes {
            documents: documents.len() as u64,
            units: table.unit_words.len() as u64,
            words: table.words_in_at_least(1) as u64,
            pairs: table.totals.iter().map(|row| u64::from(row.contexts)).sum::<u64>() / 2,
            document_bytes: documents.packed().len() as u64,
            memory_bytes: (documents.memory_bytes() + table.memory_bytes()) as u64,
        };
        Self {
            base: Arc::new(base),
            overlay: Overlay::default(),
            sizes,
            stamp: Stamp::first(sizes),
        }
    }
}

impl std::fmt::Debug for Index {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Index").field(&self.sizes).finish()
    }
}
