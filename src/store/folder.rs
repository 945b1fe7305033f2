//! Changes to folders that survive a crash whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// Makes a file's content or a folder's entries durable.
pub fn sync(path: &Path) -> io::Result<()> {
    File::open(path)?.sync_all()
}

/// Makes it durable that `path` exists, or that it does not.
pub fn sync_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), sync)
}

/// The names in a folder.
pub fn entries(folder: &Path) -> io::Result<Vec<String>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into())).collect()
}

/// Where folders go to be deleted, so that a crash leaves no half-deleted one in its place.
pub struct Trash(PathBuf);

impl Trash {
    /// Takes over `folder`, deleting what a crash left in it.
    pub fn emptied(folder: PathBuf) -> io::Result<Self> {
        fs::create_dir_all(&folder)?;
        for entry in fs::read_dir(&folder)? {
            delete(&entry?.path())?;
        }
        Ok(Self(folder))
    }

    /// Deletes a folder. This needs no free space, since it is how a full disk is relieved.
    pub fn discard(&self, folder: &Path) -> io::Result<()> {
        let hash = xxhash_rust::xxh3::xxh3_64(folder.as_os_str().as_encoded_bytes());
        let place = self.0.join(format!("{hash:016x}"));
        fs::rename(folder, &place)?;
        sync_parent(folder)?;
        delete(&place)
    }
}

fn delete(path: &Path) -> io::Result<()> {
    if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) }
}
