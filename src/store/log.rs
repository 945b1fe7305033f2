//! A collection's numbered commits.
//!
//! A commit is an LZ4 frame cut into parts, and then a record with the frame's length and checksum.
//! Parts without a record are the leftovers of a request that was never answered.

use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use lz4_flex::frame::{BlockSize, FrameDecoder, FrameEncoder, FrameInfo};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use super::values::{self, Place, RECORD, VALUE_BYTES, Values};
use super::witness;
use crate::{Code, Error, Result};

/// How much is handed to sled at a time. Other writers can sync in between.
const WINDOW_BYTES: usize = 256 * VALUE_BYTES;
/// sled keeps what it wrote in memory, whatever its cache size, so it is reopened after this much.
const REOPEN_BYTES: u64 = 16 << 20;

/// What a commit's payload is. The order is part of the store format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Put,
    Delete,
    Clear,
    Settings,
    Decide,
    Undo,
}

/// A commit's record, packed with postcard. This is part of the store format.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Commit {
    pub(super) number: u64,
    /// The collection's version once the commit is applied.
    pub version: u64,
    pub kind: Kind,
    pub(super) length: u64,
    pub(super) checksum: u64,
}

/// One thread at a time may stage and commit, while one other syncs.
pub struct Log {
    pub(super) folder: PathBuf,
    pub(super) witness: PathBuf,
    state: Mutex<State>,
}

#[derive(Default)]
pub(super) struct State {
    /// Opened on demand, so that a collection that is only read costs no memory and no files.
    pub values: Option<Values>,
    /// The bytes staged since sled was last reopened.
    pub written: u64,
    pub commits: u64,
    /// The place written last, which must still be there when sled is reopened.
    pub last: Option<Place>,
}

impl Log {
    /// The log in a generation's folder, taken to be empty until it is [recovered](Self::recover).
    pub(super) fn at(generation: &Path) -> Self {
        let (folder, witness) = (generation.join("log"), generation.join("acknowledged"));
        Self { folder, witness, state: Mutex::default() }
    }

    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Writes a payload, which counts for nothing until it is [committed](Self::commit).
    pub fn stage(&self, kind: Kind, payload: &[u8], version: u64) -> Result<Commit> {
        let number = self.drop_leftovers()?;
        let parts = Parts { log: self, next: (number, 0), length: 0, hasher: Xxh3Default::new() };
        let window = BufWriter::with_capacity(WINDOW_BYTES.min(payload.len() + 64), parts);
        let info = FrameInfo::new().block_size(BlockSize::Max64KB);
        let mut encoder = FrameEncoder::with_frame_info(info, window);
        encoder.write_all(payload)?;
        let window = encoder.finish().map_err(io::Error::from)?;
        let Parts { length, hasher, .. } = window.into_inner().map_err(io::Error::from)?;
        let mut state = self.state();
        state.written += length;
        if state.written >= REOPEN_BYTES {
            state.open(&self.folder)?.flush()?.sync_all()?;
            (state.values, state.written) = (None, 0);
            state.open(&self.folder)?;
        }
        Ok(Commit { number, version, kind, length, checksum: hasher.digest() })
    }

    /// Removes what was staged and never committed, and returns the number of the next commit.
    fn drop_leftovers(&self) -> Result<u64> {
        let mut state = self.state();
        let next = state.commits;
        if state.last.is_some_and(|(commit, _)| commit == next) {
            state.open(&self.folder)?.remove_since(next)?;
            state.last = None;
        }
        Ok(next)
    }

    /// Makes the staged payload part of the log. It is durable after the next [sync](Self::sync).
    pub fn commit(&self, staged: Commit) -> Result<()> {
        let record = postcard::to_stdvec(&staged).expect("writing to memory cannot fail");
        let mut state = self.state();
        state.open(&self.folder)?.put_record(staged.number, &record)?;
        state.last = Some((staged.number, RECORD));
        state.commits += 1;
        Ok(())
    }

    /// Makes every commit so far durable.
    pub fn sync(&self) -> Result<()> {
        let mut state = self.state();
        let (file, commits) = (state.open(&self.folder)?.flush()?, state.commits);
        drop(state);
        file.sync_all()?;
        Ok(witness::write(&self.witness, commits)?)
    }

    /// The payload of a commit that [recovery](Self::recover) has checked.
    pub fn read(&self, commit: &Commit) -> Result<Vec<u8>> {
        let mut frame = Vec::with_capacity(commit.length as usize);
        for entry in self.state().open(&self.folder)?.since(commit.number) {
            match entry? {
                ((_, RECORD), _) => break,
                (_, part) => frame.extend_from_slice(&part),
            }
        }
        let mut payload = Vec::new();
        FrameDecoder::new(frame.as_slice()).read_to_end(&mut payload)?;
        Ok(payload)
    }

    /// Gives back sled's memory and files. The next use opens it again.
    pub fn release(&self) {
        self.state().values = None;
    }

    /// The size on disk.
    pub fn bytes(&self) -> u64 {
        values::data_file(&self.folder).metadata().map_or(0, |file| file.len())
    }
}

impl State {
    pub fn open(&mut self, folder: &Path) -> Result<&Values> {
        let values = match self.values.take() {
            Some(values) => values,
            None => {
                let values = Values::open(folder)?;
                if !self.last.map_or(Ok(true), |last| values.contains(last))? {
                    return Err(Error::new(Code::DamagedStore, "the end of the log has vanished"));
                }
                values
            }
        };
        Ok(self.values.insert(values))
    }
}

/// Stores what is written to it as the parts of one commit.
struct Parts<'a> {
    log: &'a Log,
    next: Place,
    length: u64,
    hasher: Xxh3Default,
}

impl Write for Parts<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut state = self.log.state();
        let stored = state.open(&self.log.folder).and_then(|values| values.put(self.next, bytes));
        state.last = Some(self.next);
        self.next = stored.map_err(io::Error::other)?;
        self.length += bytes.len() as u64;
        self.hasher.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
