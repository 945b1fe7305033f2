//! What one commit does to a collection, and its bytes in the log.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Serialize, de::DeserializeOwned};

use super::{Settings, Snapshot};
use crate::counts::Index;
use crate::document::Key;
use crate::review::{Decision, TermPair};
use crate::store::{Commit, Kind, Log};
use crate::{Batch, Code, Error, Result};

pub enum Change {
    Put(Arc<Batch>),
    Delete(Vec<Key>),
    Clear,
    Settings(Settings),
    Decide(Vec<Decision>),
    Undo(Vec<TermPair>),
}

impl Change {
    /// Writes it to the log as the step to `version`, short of committing it.
    pub fn stage(&self, log: &Log, version: u64) -> Result<Commit> {
        let (kind, payload) = match self {
            Self::Put(batch) => (Kind::Put, batch.packed().into()),
            Self::Delete(keys) => (Kind::Delete, to_json(keys)),
            Self::Clear => (Kind::Clear, Cow::default()),
            Self::Settings(settings) => (Kind::Settings, to_json(settings)),
            Self::Decide(decisions) => (Kind::Decide, to_json(decisions)),
            Self::Undo(pairs) => (Kind::Undo, to_json(pairs)),
        };
        log.stage(kind, &payload, version)
    }

    pub fn read(log: &Log, commit: &Commit) -> Result<Self> {
        let payload = log.read(commit)?;
        Ok(match commit.kind {
            Kind::Put => {
                let mut batch = Batch::default();
                batch.unpack(&payload)?;
                Self::Put(batch.into())
            }
            Kind::Delete => Self::Delete(from_json(&payload)?),
            Kind::Clear => Self::Clear,
            Kind::Settings => Self::Settings(from_json(&payload)?),
            Kind::Decide => Self::Decide(from_json(&payload)?),
            Kind::Undo => Self::Undo(from_json(&payload)?),
        })
    }

    /// The snapshot that follows `before`.
    pub fn apply(&self, before: &Snapshot) -> Snapshot {
        let index = &before.index;
        let mut after = Snapshot { version: before.version + 1, ..before.clone() };
        self.apply_beside_index(&mut after);
        after.index = match self {
            Self::Put(batch) => index.apply_shared(batch),
            Self::Delete(keys) => index.apply(&Batch::default(), keys),
            Self::Clear => Index::new(index.rules().clone()),
            Self::Settings(new) if self.recounts(index) => index.recount(new.rules()),
            Self::Settings(_) | Self::Decide(_) | Self::Undo(_) => return after,
        };
        after
    }

    /// Its effect on the settings and decisions.
    pub fn apply_beside_index(&self, snapshot: &mut Snapshot) {
        match self {
            Self::Put(_) | Self::Delete(_) | Self::Clear => {}
            Self::Settings(settings) => snapshot.settings = Arc::new(settings.clone()),
            Self::Decide(decisions) => snapshot.decisions.extend(decisions.iter().cloned()),
            Self::Undo(pairs) => {
                for pair in pairs {
                    snapshot.decisions.remove(pair);
                }
            }
        }
    }

    fn recounts(&self, index: &Index) -> bool {
        matches!(self, Self::Settings(new) if new.rules() != *index.rules())
    }

    /// The bytes of the documents that applying it has to count at least.
    pub fn weight(&self, index: &Index) -> usize {
        match self {
            Self::Put(batch) => batch.packed().len(),
            _ if self.recounts(index) => index.sizes().document_bytes as usize,
            _ => 0,
        }
    }
}

fn to_json(value: &impl Serialize) -> Cow<'static, [u8]> {
    serde_json::to_vec(value).expect("these types have string keys").into()
}

fn from_json<T: DeserializeOwned>(payload: &[u8]) -> Result<T> {
    serde_json::from_slice(payload)
        .map_err(|error| Error::new(Code::DamagedStore, format!("a commit is unreadable: {error}")))
}
