//! The collections by name, and how they come and go.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, OnceLock};

use arc_swap::ArcSwap;
use imbl::OrdMap;
use rayon::prelude::*;

use super::slot::{Access, Slot, Writer, lock};
use super::{DEFAULT_COLLECTION, MAX_COLLECTIONS, Snapshot};
use crate::store::Store;
use crate::suggest::Model;
use crate::{Code, Error, Result};

pub struct Registry {
    /// `None` keeps everything in memory.
    pub store: Option<Store>,
    /// What a collection holds before its first write.
    pub empty: Arc<Snapshot>,
    pub model: OnceLock<Model>,
    slots: ArcSwap<OrdMap<String, Arc<Slot>>>,
    /// Held to change `slots` or `closed`.
    editing: Mutex<()>,
    closed: AtomicBool,
}

/// Whether a write may replace the collection's generation.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Log,
    Files,
}

impl Registry {
    pub fn in_memory() -> Self {
        Self {
            store: None,
            empty: Arc::new(Snapshot::empty()),
            model: OnceLock::new(),
            slots: ArcSwap::default(),
            editing: Mutex::default(),
            closed: AtomicBool::new(false),
        }
    }

    pub fn load(store: Store) -> Result<Self> {
        let registry = Self::in_memory();
        let load = |name: String| Slot::load(&store, &name, &registry.empty).map(|it| (name, it));
        let loaded: Vec<_> = store.names()?.into_par_iter().filter_map(load).collect();
        let slots = loaded.into_iter().map(|(name, slot)| (name, Arc::new(slot))).collect();
        Ok(Self { store: Some(store), slots: ArcSwap::from_pointee(slots), ..registry })
    }

    /// The collection of that name, if it exists.
    pub fn get(&self, name: &str) -> Option<Arc<Slot>> {
        self.slots.load().get(name).filter(|slot| slot.exists()).cloned()
    }

    /// The collections that exist, by name.
    pub fn slots(&self) -> Vec<Arc<Slot>> {
        self.slots.load().values().filter(|slot| slot.exists()).cloned().collect()
    }

    /// Refuses if adding those of `names` that are new would pass the limit.
    pub fn check_room<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Result<()> {
        let slots = self.slots.load();
        let is_new = |name: &&str| *name != DEFAULT_COLLECTION && !slots.contains_key(*name);
        let new = names.into_iter().filter(is_new).count();
        let held = slots.len() - usize::from(slots.contains_key(DEFAULT_COLLECTION));
        if new > 0 && held + new > MAX_COLLECTIONS {
            let detail = format!(
                "a store holds at most {MAX_COLLECTIONS} collections beside \
                 `{DEFAULT_COLLECTION}`; remove one first"
            );
            return Err(Error::new(Code::TooManyCollections, detail).with("limit", MAX_COLLECTIONS));
        }
        Ok(())
    }

    /// The slot of that name, which is `new` if there was none.
    pub fn get_or_insert(&self, name: &str, new: impl FnOnce() -> Arc<Slot>) -> Result<Arc<Slot>> {
        let _editing = lock(&self.editing);
        self.check_open()?;
        let slots = self.slots.load();
        if let Some(slot) = slots.get(name) {
            return Ok(Arc::clone(slot));
        }
        self.check_room([name])?;
        let slot = new();
        self.slots.store(Arc::new(slots.update(name.to_owned(), Arc::clone(&slot))));
        Ok(slot)
    }

    /// Runs `work` as the only writer of a collection. A new one stays only if `work` writes to it.
    pub fn as_writer<T>(
        &self,
        name: &str,
        reach: Reach,
        work: impl FnOnce(&Arc<Slot>, &mut Writer) -> Result<T>,
    ) -> Result<T> {
        loop {
            let new = || Arc::new(Slot::new(name, Access::ReadWrite, Arc::clone(&self.empty)));
            let slot = self.get_or_insert(name, new)?;
            let _files = (reach == Reach::Files).then(|| lock(&slot.files));
            let mut writer = lock(&slot.writer);
            if writer.retired {
                continue;
            }
            let result = self.check_open().and_then(|()| work(&slot, &mut writer));
            if !slot.exists() {
                self.retire(&slot, &mut writer);
            }
            return result;
        }
    }

    pub fn retire(&self, slot: &Slot, writer: &mut Writer) {
        if !std::mem::replace(&mut writer.retired, true) {
            let _editing = lock(&self.editing);
            self.slots.store(Arc::new(self.slots.load().without(&slot.name)));
        }
    }

    pub fn is_closed(&self) -> bool {
        self.closed.load(SeqCst)
    }

    fn check_open(&self) -> Result<()> {
        if self.is_closed() {
            return Err(Error::new(Code::Closed, "the store has been closed"));
        }
        Ok(())
    }

    /// Refuses new writes, finishes those under way and the upkeep that is due, and lets go of
    /// the files.
    pub fn close(&self) {
        let editing = lock(&self.editing);
        if self.closed.swap(true, SeqCst) {
            return;
        }
        drop(editing);
        let Some(store) = &self.store else { return };
        for slot in self.slots.load_full().values() {
            slot.drain(&mut lock(&slot.writer));
            slot.compact_if_due(store);
            slot.checkpoint_if_due();
            if let Some(generation) = slot.generation.load_full() {
                generation.log.release();
            }
        }
        if let Err(error) = store.unlock() {
            tracing::warn!(%error, "the store stays locked until the process ends");
        }
    }
}
