//! sled, used in the one way in which it is durable, quick and small in memory.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use super::folder;
use crate::{Code, Error, Result};

/// sled puts 17 values in a page, and moves a page over a quarter of a segment to `blobs/`, which
/// it never syncs.
pub const VALUE_BYTES: usize = 4096;
const SEGMENT_BYTES: usize = 512 << 10;
/// Nothing is read twice.
const CACHE_BYTES: u64 = 1 << 20;

/// The number of an attempt to commit, and of a part within it.
pub type Place = (u64, u32);
/// The part number of a commit's record, which sorts after the commit's other parts.
pub const RECORD: u32 = u32::MAX;

fn key((attempt, part): Place) -> [u8; 12] {
    let mut key = [0; 12];
    key[..8].copy_from_slice(&attempt.to_be_bytes());
    key[8..].copy_from_slice(&part.to_be_bytes());
    key
}

fn place(key: &[u8]) -> Option<Place> {
    let (attempt, part) = key.split_first_chunk()?;
    Some((u64::from_be_bytes(*attempt), u32::from_be_bytes(part.try_into().ok()?)))
}

/// The file that holds sled's pages.
pub fn data_file(folder: &Path) -> PathBuf {
    folder.join("db")
}

/// An open sled database. It runs no thread of its own, so that it writes only when told to.
pub struct Values {
    db: sled::Db,
    file: Arc<File>,
}

impl Values {
    /// Opens or creates the database. The caller holds the store's lock.
    pub fn open(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder)?;
        let file = File::options().create(true).append(true).open(data_file(folder))?;
        wait_until_released(&file)?;
        // A kill during start-up leaves these, and sled would take them for damage (sled #1527).
        remove_files(folder, |name| name.starts_with("snap.") && name.ends_with(".generating"))?;
        let config = sled::Config::new().path(folder).flush_every_ms(None);
        let db = config.segment_size(SEGMENT_BYTES).cache_capacity(CACHE_BYTES).open()?;
        folder::sync(&folder.join("conf"))?;
        folder::sync(folder)?;
        Ok(Self { db, file: Arc::new(file) })
    }

    /// Stores `bytes` as the parts from `first` on, and returns the place after them.
    pub fn put(&self, (attempt, first): Place, bytes: &[u8]) -> Result<Place> {
        let parts = first..first + bytes.len().div_ceil(VALUE_BYTES) as u32;
        // sled writes a page again when it splits. Splitting pages while their values are still
        // empty writes a third of the bytes. Its batches would take a process-wide lock.
        if parts.len() > 1 {
            for part in parts.clone() {
                self.db.insert(key((attempt, part)), &[])?;
            }
        }
        for (part, value) in parts.clone().zip(bytes.chunks(VALUE_BYTES)) {
            self.db.insert(key((attempt, part)), value)?;
        }
        Ok((attempt, parts.end))
    }

    /// Stores the record that closes a commit.
    pub fn put_record(&self, attempt: u64, record: &[u8]) -> Result<()> {
        self.db.insert(key((attempt, RECORD)), record)?;
        Ok(())
    }

    pub fn contains(&self, place: Place) -> Result<bool> {
        Ok(self.db.contains_key(key(place))?)
    }

    /// The values of `attempt` and of all later ones, in order.
    pub fn since(&self, attempt: u64) -> impl Iterator<Item = Result<(Place, sled::IVec)>> {
        self.db.range(key((attempt, 0))..).map(|entry| {
            let (key, value) = entry?;
            let unknown = || Error::new(Code::DamagedStore, "it holds a key that is not ours");
            Ok((place(&key).ok_or_else(unknown)?, value))
        })
    }

    /// Hands everything to the kernel, and returns the file whose `sync_all` makes it durable:
    /// on Linux sled's flush does not reach the disk (sled #1452).
    pub fn flush(&self) -> Result<Arc<File>> {
        self.db.flush()?;
        Ok(Arc::clone(&self.file))
    }
}

/// sled's I/O threads keep its file locked for a moment after it is dropped.
pub fn wait_until_released(file: &File) -> io::Result<()> {
    for _ in 0..10_000 {
        if file.try_lock().is_ok() {
            return file.unlock();
        }
        thread::sleep(Duration::from_millis(1));
    }
    Err(io::Error::new(ErrorKind::ResourceBusy, "another program has locked the log"))
}

/// Removes the files in `folder` whose names are `unwanted`.
pub fn remove_files(folder: &Path, unwanted: impl Fn(&str) -> bool) -> io::Result<()> {
    for name in folder::entries(folder)? {
        if unwanted(&name) && folder.join(&name).is_file() {
            fs::remove_file(folder.join(name))?;
        }
    }
    Ok(())
}

impl From<sled::Error> for Error {
    fn from(error: sled::Error) -> Self {
        use ErrorKind::{InvalidData, Other, UnexpectedEof};
        match error {
            sled::Error::Io(error)
                if !matches!(error.kind(), InvalidData | Other | UnexpectedEof) =>
            {
                Self::new(Code::Io, error.kind().to_string())
            }
            error => Self::new(Code::DamagedStore, format!("sled reports \"{error}\"")),
        }
    }
}
