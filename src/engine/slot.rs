//! One collection's state, and the way of a write from its log to its readers.
//!
//! A writer appends to the log and moves the `head`, then lets the next writer in before it syncs.
//! Whoever syncs first does so for all that are waiting, and publishes the head that it covered.
//!
//! Locks are taken in this order: `files`, `writer`, `syncing`.

use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use arc_swap::{ArcSwap, ArcSwapOption};

use super::change::Change;
use super::derived::Derived;
use super::export::KeptRules;
use super::signals::Signals;
use super::{Snapshot, pool, replay};
use crate::counts::Index;
use crate::store::{Generation, Log, Store};
use crate::{Code, Error, Result};

/// What these locks guard is replaced whole, so a panic leaves it sound.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub enum Access {
    ReadWrite,
    ReadOnly,
    /// Its files could not be loaded.
    Unavailable(Error),
}

pub struct Slot {
    pub name: String,
    pub access: Access,
    /// What readers see: durable writes only.
    pub published: ArcSwap<Snapshot>,
    /// What writers build on: every write in the log, synced or not.
    pub head: ArcSwap<Snapshot>,
    pub signals: Arc<Signals>,
    pub derived: Arc<Derived>,
    pub rules: KeptRules,
    /// `None` in memory, and before the first write.
    pub generation: ArcSwapOption<Generation>,
    /// Why writes are refused. After one error sled keeps failing, or hangs.
    pub failure: ArcSwapOption<Error>,
    /// The last index that was counted afresh, with its version, until it is checkpointed.
    pub unsaved: Mutex<Option<(u64, Index)>>,
    /// The size that the log must reach before automatic compaction is tried again.
    pub compaction_floor: AtomicU64,
    /// Held while the generation gets a checkpoint, is replaced or is removed.
    pub files: Mutex<()>,
    pub writer: Mutex<Writer>,
    syncing: Mutex<()>,
}

#[derive(Default)]
pub struct Writer {
    /// The slot has left the registry; whoever waited for it must look again.
    pub retired: bool,
}

impl Slot {
    pub fn new(name: &str, access: Access, snapshot: Arc<Snapshot>) -> Self {
        Self {
            name: name.to_owned(),
            access,
            published: Arc::clone(&snapshot).into(),
            head: snapshot.into(),
            signals: Arc::default(),
            derived: Arc::default(),
            rules: KeptRules::default(),
            generation: ArcSwapOption::empty(),
            failure: ArcSwapOption::empty(),
            unsaved: Mutex::default(),
            compaction_floor: AtomicU64::new(0),
            files: Mutex::default(),
            writer: Mutex::default(),
            syncing: Mutex::default(),
        }
    }

    /// The stored collection of that name, if there is one. If it is damaged, the slot says so.
    pub fn load(store: &Store, name: &str, empty: &Arc<Snapshot>) -> Option<Self> {
        let load = || {
            let Some(generation) = store.current(name)? else { return Ok(None) };
            let (snapshot, rebuilt) = replay::load(&generation, empty)?;
            store.keep_only(name, &generation)?;
            let unsaved = rebuilt.then(|| (snapshot.version, snapshot.index.clone()));
            Ok(Some(Self {
                generation: ArcSwapOption::from_pointee(generation),
                unsaved: unsaved.into(),
                ..Self::new(name, Access::ReadWrite, Arc::new(snapshot))
            }))
        };
        load().unwrap_or_else(|cause: Error| {
            let folder = store.folder(name);
            let folder = folder.display();
            let detail = match cause.code {
                Code::DamagedStore => format!(
                    "the log of collection `{name}` is damaged: {cause}. Its files in {folder} are \
                     left as found. Copy them to a safe place, remove the collection with `force`, \
                     and restore it from a backup or add its documents again"
                ),
                _ => format!(
                    "cannot load collection `{name}` from {folder}: {cause}. Remove the cause and \
                     start again"
                ),
            };
            tracing::error!("{detail}");
            let error = Error::new(cause.code, detail).with("collection", name);
            Some(Self::new(name, Access::Unavailable(error), Arc::clone(empty)))
        })
    }

    /// Whether users can know of it, which they cannot while its first write is under way.
    pub fn exists(&self) -> bool {
        self.published.load().version > 0 || !matches!(self.access, Access::ReadWrite)
    }

    pub fn check_readable(&self) -> Result<()> {
        match &self.access {
            Access::Unavailable(error) => Err(error.clone()),
            _ => Ok(()),
        }
    }

    pub fn check_changeable(&self) -> Result<()> {
        if matches!(self.access, Access::ReadOnly) {
            let detail = format!("collection `{}` is read-only; name another one", self.name);
            return Err(Error::new(Code::ReadOnly, detail));
        }
        self.check_readable()
    }

    pub fn check_not_failed(&self) -> Result<()> {
        self.failure.load().as_deref().cloned().map_or(Ok(()), Err)
    }

    /// Makes `change` the head. It is durable, and seen, once it is [settled](Self::settle).
    pub fn append(&self, _: &mut Writer, store: Option<&Store>, change: &Change) -> Result<()> {
        let before = self.head.load_full();
        let weight = change.weight(&before.index);
        let logged = |log: &Log| -> Result<Snapshot> {
            let stage = || change.stage(log, before.version + 1);
            let (after, staged) = pool::beside(weight, || change.apply(&before), stage);
            // Only now: a change that cannot be applied must not be there at the next start.
            log.commit(staged?)?;
            Ok(after)
        };
        let after = match (store, self.generation.load_full()) {
            (None, _) => pool::run(weight, || change.apply(&before)),
            (_, Some(generation)) => logged(&generation.log).map_err(|cause| self.fail(&cause))?,
            (Some(store), None) => self.next_generation(store, logged)?,
        };
        if store.is_some() && !after.index.shares_table(&before.index) {
            *lock(&self.unsaved) = Some((after.version, after.index.clone()));
        }
        if before.version == 0 {
            // Nothing is left to sync, and the collection must exist before the lock is released.
            self.publish(after);
        } else {
            self.head.store(Arc::new(after));
        }
        Ok(())
    }

    /// Switches to a new generation with what `fill` commits. If that fails, nothing has changed.
    pub fn next_generation(
        &self,
        store: &Store,
        fill: impl FnOnce(&Log) -> Result<Snapshot>,
    ) -> Result<Snapshot> {
        let written = store.draft(&self.name).and_then(|draft| {
            let snapshot = fill(draft.log())?;
            Ok((draft.finish()?, snapshot))
        });
        let (generation, snapshot) = written.map_err(|cause| self.write_error(&cause, ""))?;
        let _syncing = lock(&self.syncing);
        self.generation.store(Some(Arc::new(generation)));
        self.failure.store(None);
        Ok(snapshot)
    }

    /// Shows writers and readers a snapshot that is durable already.
    pub fn publish(&self, snapshot: Snapshot) {
        let snapshot = Arc::new(snapshot);
        let _syncing = lock(&self.syncing);
        self.head.store(Arc::clone(&snapshot));
        self.published.store(snapshot);
    }

    /// Returns once `version` is durable and readers see it.
    pub fn settle(&self, version: u64) -> Result<()> {
        let settled = || self.published.load().version >= version;
        if settled() {
            return Ok(());
        }
        let _syncing = lock(&self.syncing);
        if settled() {
            return Ok(());
        }
        self.check_not_failed()?;
        let head = self.head.load_full();
        if let Some(generation) = self.generation.load_full() {
            generation.log.sync().map_err(|cause| self.fail(&cause))?;
        }
        self.published.store(head);
        Ok(())
    }

    /// Answers the writers that are still waiting for their sync. If it fails, they are told.
    pub fn drain(&self, _: &mut Writer) {
        let _ = self.settle(self.head.load().version);
    }

    /// Refuses writes from now on.
    fn fail(&self, cause: &Error) -> Error {
        let remedy = ". It still answers reads, and takes writes again once the cause is removed \
                      and it is compacted or the program restarted";
        let error = self.write_error(cause, remedy);
        tracing::error!("{error}");
        self.failure.store(Some(Arc::new(error.clone())));
        error
    }

    fn write_error(&self, cause: &Error, remedy: &str) -> Error {
        let detail = format!("cannot write collection `{}` to disk: {cause}{remedy}", self.name);
        Error::new(Code::WriteFailed, detail).with("collection", self.name.as_str())
    }
}
