//! The library's front: an [`Engine`] holds a store, and a [`Collection`] is one corpus in it.
//!
//! Every call blocks. Both types are cheap to clone and can be shared between threads.

mod backup;
mod change;
mod collection;
mod derived;
mod evaluate;
mod export;
mod pool;
mod query;
mod registry;
mod replay;
mod report;
mod review;
mod settings;
mod signals;
mod slot;
mod snapshot;
mod upkeep;

use std::fmt;
use std::path::Path;
use std::sync::{Arc, Mutex};

pub use collection::Collection;
pub use query::{MAX_BATCH_ROWS, MAX_BATCH_WORDS, SMALL_BATCH_WORDS};
pub use report::{Added, Decided, Deleted, Fault, Health, Stats};
pub use settings::Settings;
pub use snapshot::Snapshot;

use self::change::Change;
use self::registry::{Reach, Registry};
use self::slot::{Access, Slot, lock};
use self::upkeep::Upkeep;
use crate::store::{Store, check_name};
use crate::suggest::Model;
use crate::{Batch, Code, Error, Result};

/// The collection that always answers, as an empty one before its first write.
pub const DEFAULT_COLLECTION: &str = "default";
/// The most collections in a store, beside the default one.
pub const MAX_COLLECTIONS: usize = 256;

/// A folder of collections, which one process at a time can open.
///
/// It [closes](Self::close) when it and its collections are dropped.
#[derive(Clone)]
pub struct Engine(Arc<Shared>);

struct Shared {
    registry: Arc<Registry>,
    upkeep: Mutex<Option<Upkeep>>,
    /// Makes a second `close` wait for the first.
    closing: Mutex<()>,
}

impl Engine {
    /// Opens the store in `folder`, or makes one if the folder is missing or empty.
    ///
    /// A damaged collection does not stop it: [`Self::health`] and each use of that one report it.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        let registry = Arc::new(Registry::load(Store::open(folder.as_ref())?)?);
        let upkeep = Upkeep::start(Arc::clone(&registry))?;
        Ok(Self::new(registry, Some(upkeep)))
    }

    /// An engine that stores nothing.
    pub fn in_memory() -> Self {
        Self::new(Arc::new(Registry::in_memory()), None)
    }

    fn new(registry: Arc<Registry>, upkeep: Option<Upkeep>) -> Self {
        Self(Arc::new(Shared { registry, upkeep: upkeep.into(), closing: Mutex::default() }))
    }

    /// Has suggestions made with other weights than the built-in ones. It must come before the
    /// first suggestion, and only once.
    pub fn use_model(&self, model: Model) -> Result<()> {
        let late =
            |_| Error::parameter("model", "must be chosen once, before the first suggestion");
        self.registry().model.set(model).map_err(late)
    }

    /// A collection that exists, or the default one.
    pub fn collection(&self, name: &str) -> Result<Collection> {
        let collection = self.create(name)?;
        if name != DEFAULT_COLLECTION && self.registry().get(name).is_none() {
            return Err(unknown_collection(name));
        }
        Ok(collection)
    }

    /// A collection that need not exist. It appears, on disk and in lists, with its first write.
    pub fn create(&self, name: &str) -> Result<Collection> {
        check_name(name)?;
        if let Some(slot) = self.registry().get(name) {
            slot.check_readable()?;
        }
        Ok(Collection { engine: self.clone(), name: name.into() })
    }

    /// Every collection, by name.
    pub fn collections(&self) -> Vec<Stats> {
        self.registry().slots().iter().map(|slot| slot.stats()).collect()
    }

    /// Removes a collection and its files. One that has decisions, or is damaged, needs `force`.
    pub fn remove(&self, name: &str, force: bool) -> Result<()> {
        check_name(name)?;
        let registry = self.registry();
        if registry.get(name).is_none() {
            return if name == DEFAULT_COLLECTION { Ok(()) } else { Err(unknown_collection(name)) };
        }
        registry.as_writer(name, Reach::Files, |slot, writer| {
            if !slot.exists() {
                return Err(unknown_collection(name));
            }
            slot.drain(writer);
            check_removable(slot, force)?;
            if let Some(store) = &registry.store {
                let removed = store.remove(name);
                if removed.is_err() && store.folder(name).exists() {
                    return removed;
                }
            }
            slot.generation.store(None);
            registry.retire(slot, writer);
            Ok(())
        })
    }

    /// Adds a collection that lives in memory and takes no writes.
    pub fn add_read_only(&self, name: &str, documents: Batch) -> Result<()> {
        check_name(name)?;
        let registry = self.registry();
        let (put, _) = registry.empty.index.plan(documents)?;
        let snapshot = Arc::new(Change::Put(put.into()).apply(&registry.empty));
        let slot = Arc::new(Slot::new(name, Access::ReadOnly, snapshot));
        if !Arc::ptr_eq(&registry.get_or_insert(name, || Arc::clone(&slot))?, &slot) {
            let detail = format!("the store already has a collection named `{name}`");
            return Err(Error::new(Code::CollectionExists, detail).with("collection", name));
        }
        Ok(())
    }

    /// Whether every collection works. It never waits.
    pub fn health(&self) -> Health {
        let registry = self.registry();
        let faults: Vec<_> = registry.slots().iter().filter_map(|slot| slot.fault()).collect();
        Health { writable: faults.is_empty() && !registry.is_closed(), faults }
    }

    /// Waits for writes and checkpoints, and frees the folder. Reads go on; writes are refused.
    /// No acknowledged write depends on it.
    pub fn close(&self) {
        self.0.close();
    }

    fn registry(&self) -> &Registry {
        &self.0.registry
    }

    fn wake_upkeep(&self) {
        if let Some(upkeep) = &*lock(&self.0.upkeep) {
            upkeep.wake();
        }
    }
}

fn unknown_collection(name: &str) -> Error {
    let detail = format!("there is no collection `{name}`; adding documents creates one");
    Error::new(Code::UnknownCollection, detail).with("collection", name)
}

fn check_removable(slot: &Slot, force: bool) -> Result<()> {
    let decisions = slot.head.load().decisions.len();
    let reason = match &slot.access {
        Access::ReadOnly => return slot.check_changeable(),
        Access::Unavailable(_) if !force => "cannot be loaded, and may hold decisions".to_owned(),
        Access::ReadWrite if decisions > 0 && !force => format!("holds decisions ({decisions})"),
        _ => return Ok(()),
    };
    let detail = format!("collection `{}` {reason}; set `force` to remove it anyway", slot.name);
    Err(Error::new(Code::NeedsForce, detail).with("collection", slot.name.as_str()))
}

impl Shared {
    fn close(&self) {
        let _closing = lock(&self.closing);
        let upkeep = lock(&self.upkeep).take();
        if let Some(upkeep) = upkeep {
            upkeep.stop();
        }
        self.registry.close();
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        self.close();
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").finish_non_exhaustive()
    }
}
