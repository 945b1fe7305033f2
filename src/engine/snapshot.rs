//! A collection at one version.

use std::sync::Arc;

use super::Settings;
use crate::counts::{Index, Rules};
use crate::review::Decisions;
use crate::suggest::{Advisor, Thesaurus};

/// Everything that a collection holds at one version. Later writes do not change it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Snapshot {
    /// Rises with each write that changes something. It is 0 before the first.
    pub version: u64,
    /// The documents and their counts.
    pub index: Index,
    /// The settings as they were set.
    pub settings: Arc<Settings>,
    /// The decisions about pairs.
    pub decisions: Decisions,
}

impl Snapshot {
    /// Joins signals, which may be older, to these documents and counts.
    pub fn advisor<'a>(&'a self, thesaurus: &'a Thesaurus) -> Advisor<'a> {
        Advisor { thesaurus, index: &self.index, version: self.version }
    }

    pub(super) fn empty() -> Self {
        let index = Index::new(Rules::default());
        Self { version: 0, index, settings: Arc::default(), decisions: Decisions::default() }
    }

    /// Whether nothing would be lost with it.
    pub(super) fn holds_nothing(&self) -> bool {
        self.index.sizes().documents == 0
            && self.decisions.is_empty()
            && *self.settings == Settings::default()
    }
}
