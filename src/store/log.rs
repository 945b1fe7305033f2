//! A collection's numbered commits.
//!
//! A commit is an LZ4 frame cut into parts, and then a record with the frame's length and checksum.
//! Parts without a record are the leftovers of a request that was never answered. They are skipped
//! until the next compaction: removing them takes as much space again, and the disk may be full.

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
    /// Where its parts are.
    #[serde(skip)]
    pub(super) attempt: u64,
    /// How many commits come before it.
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
    /// The highest place in use, which must still be there when sled is reopened.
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
        let attempt = self.state().last.map_or(0, |(attempt, _)| attempt + 1);
        let parts = Parts { log: self, next: (attempt, 0), length: 0, hasher: Xxh3Default::new() };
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
        Ok(Commit {
            attempt,
            number: state.commits,
            version,
            kind,
            length,
            checksum: hasher.digest(),
        })
    }

    /// Makes the staged payload part of the log. It is durable after the next [sync](Self::sync).
    pub fn commit(&self, staged: Commit) -> Result<()> {
        let record = postcard::to_stdvec(&staged).expect("writing to memory cannot fail");
        let mut state = self.state();
        state.open(&self.folder)?.put_record(staged.attempt, &record)?;
        state.last = Some((staged.attempt, RECORD));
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
        for entry in self.state().open(&self.folder)?.since(commit.attempt) {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_was_staged_but_not_committed_is_skipped() {
        let folder = tempfile::tempdir().unwrap();
        let mut rng = fastrand::Rng::with_seed(1);
        let noise: Vec<u8> = (0..3 * WINDOW_BYTES / 2).map(|_| rng.u8(..)).collect();
        let mut log = Log::at(folder.path());
        for version in 1..=3 {
            log.commit(log.stage(Kind::Put, &noise[version..], version as u64).unwrap()).unwrap();
            log.stage(Kind::Put, &noise, 99).unwrap();
            log.sync().unwrap();
            drop(log);

            log = Log::at(folder.path());
            let commits = log.recover().unwrap();
            assert!(commits.iter().map(|commit| commit.version).eq(1..=version as u64));
            assert!(log.read(&commits[version - 1]).unwrap() == noise[version..]);
        }
    }
}
