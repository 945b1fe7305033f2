//! A collection's log and checkpoint, in a numbered folder.
//!
//! sled never gives space back, so compaction writes the next generation. A generation is marked
//! while it is written, and removing the mark is the switch: the highest unmarked one counts.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::{Checkpoint, Log, Store, folder};
use crate::Result;

const UNFINISHED: &str = "unfinished";

/// The files of one collection.
pub struct Generation {
    folder: PathBuf,
    pub log: Log,
    pub checkpoint: Checkpoint,
}

impl Generation {
    fn at(folder: PathBuf) -> Self {
        Self { log: Log::at(&folder), checkpoint: Checkpoint::at(&folder), folder }
    }

    /// The size on disk.
    pub fn bytes(&self) -> u64 {
        self.log.bytes() + self.checkpoint.bytes()
    }
}

/// The generations in a collection's folder, oldest first.
fn numbers(collection: &Path) -> Result<Vec<u64>> {
    let names = folder::entries(collection)?;
    let mut numbers: Vec<u64> = names.iter().filter_map(|name| name.parse().ok()).collect();
    numbers.sort_unstable();
    Ok(numbers)
}

impl Store {
    /// The generation that counts. A collection whose first write never finished is removed.
    pub fn current(&self, name: &str) -> Result<Option<Generation>> {
        let collection = self.folder(name);
        for number in numbers(&collection)?.into_iter().rev() {
            let folder = collection.join(number.to_string());
            let files = folder::entries(&folder)?;
            if !files.is_empty() && files.iter().all(|file| file != UNFINISHED) {
                return Ok(Some(Generation::at(folder)));
            }
            self.trash.discard(&folder)?;
        }
        if folder::entries(&collection)?.is_empty() {
            fs::remove_dir(collection)?;
        }
        Ok(None)
    }

    /// Deletes every generation of a collection but this one.
    pub fn keep_only(&self, name: &str, generation: &Generation) -> Result<()> {
        let collection = self.folder(name);
        for number in numbers(&collection)? {
            let folder = collection.join(number.to_string());
            if folder != generation.folder {
                self.trash.discard(&folder)?;
            }
        }
        Ok(())
    }

    /// Starts a collection's first or next generation.
    pub fn draft(&self, name: &str) -> Result<Draft<'_>> {
        let collection = self.folder(name);
        fs::create_dir_all(&collection)?;
        let number = numbers(&collection)?.last().map_or(1, |last| last + 1);
        let folder = collection.join(number.to_string());
        let draft = Draft { store: self, generation: Some(Generation::at(folder.clone())) };
        fs::create_dir(&folder)?;
        File::create(folder.join(UNFINISHED))?;
        folder::sync(&folder)?;
        Ok(draft)
    }
}

/// A generation that does not count yet. Dropping it deletes it.
pub struct Draft<'a> {
    store: &'a Store,
    generation: Option<Generation>,
}

impl Draft<'_> {
    fn generation(&self) -> &Generation {
        self.generation.as_ref().expect("only `finish` takes it")
    }

    pub fn log(&self) -> &Log {
        &self.generation().log
    }

    /// Makes it durable, and then the generation that counts.
    pub fn finish(mut self) -> Result<Generation> {
        let Generation { folder, log, .. } = self.generation();
        log.sync()?;
        folder::sync(&log.witness)?;
        // The generation, its collection, and the list of collections.
        folder.ancestors().take(3).try_for_each(folder::sync)?;
        fs::remove_file(folder.join(UNFINISHED))?;
        folder::sync(folder)?;
        Ok(self.generation.take().expect("only `finish` takes it"))
    }
}

impl Drop for Draft<'_> {
    fn drop(&mut self) {
        let Some(Generation { folder, log, .. }) = self.generation.take() else { return };
        drop(log);
        if let Err(error) = self.store.trash.discard(&folder) {
            tracing::warn!(folder = %folder.display(), %error, "left an unfinished generation");
        }
        // This succeeds only if the draft was the collection's first generation.
        let _ = folder.parent().map(fs::remove_dir);
    }
}
