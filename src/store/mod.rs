//! The files of a store, which `docs/storage.md` describes. Only this module uses sled.
//!
//! A [`Store`] holds a folder for each collection, and that holds one [`Generation`]: a [`Log`],
//! which is the truth, and a checkpoint, which only saves time at start-up.

mod checkpoint;
mod folder;
mod format;
mod generation;
mod log;
mod name;
mod recovery;
mod values;
mod witness;

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

pub use checkpoint::Checkpoint;
pub use generation::Generation;
pub use log::{Commit, Kind, Log};
pub use name::check_name;

use crate::{Code, Error, Result};
use folder::Trash;

const LOCK: &str = "lock";
const COLLECTIONS: &str = "collections";

/// A data folder, held against other processes.
pub struct Store {
    root: PathBuf,
    lock: File,
    trash: Trash,
}

impl Store {
    /// Opens the store in `root`, or makes one if the folder is missing or empty.
    pub fn open(root: &Path) -> Result<Self> {
        Self::lock_and_migrate(root).map_err(|error| {
            let detail = format!("cannot open the store in {}: {error}", root.display());
            Error { detail, ..error }
        })
    }

    fn lock_and_migrate(root: &Path) -> Result<Self> {
        fs::create_dir_all(root)?;
        // The working directory may change while the store is open.
        let root = root.canonicalize()?;
        // A folder that we refuse does not even get a lock file.
        format::read(&root)?;
        let lock = File::options().create(true).append(true).open(root.join(LOCK))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => Error::new(
                Code::Locked,
                "another process is using it; stop that process, or go through its server",
            ),
            TryLockError::Error(error) => error.into(),
        })?;
        format::migrate(&root)?;
        Ok(Self { trash: Trash::emptied(root.join("trash"))?, root, lock })
    }

    /// Lets another process open the store.
    pub fn unlock(&self) -> Result<()> {
        Ok(self.lock.unlock()?)
    }

    /// The names of the collections that have a folder.
    pub fn names(&self) -> Result<Vec<String>> {
        let folders = folder::entries(&self.root.join(COLLECTIONS))?;
        Ok(folders.iter().filter_map(|folder| name::of_folder(folder)).collect())
    }

    /// The folder of a collection.
    pub fn folder(&self, name: &str) -> PathBuf {
        self.root.join(COLLECTIONS).join(name::to_folder(name))
    }

    /// Removes a collection's files in one step.
    pub fn remove(&self, name: &str) -> Result<()> {
        Ok(self.trash.discard(&self.folder(name))?)
    }
}
