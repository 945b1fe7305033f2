//! A copy of the index that saves recounting at start-up.
//!
//! The file holds a stamp, the version that it covers, the index, and a checksum of all three. It is
//! not synced: if a power cut tears it, the checksum fails and the log rebuilds it.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use crate::counts::Index;
use crate::{Code, Error, Result};

/// Raise this when `Index::write_to` writes other bytes, or text gives other tokens.
const LAYOUT: u32 = 2;
/// Bytes are hashed in pieces of this size, while they are still in the processor's cache.
const PIECE_BYTES: usize = 256 << 10;

/// Another release may count differently, so its checkpoints are not trusted either.
fn stamp() -> u64 {
    xxh3_64(format!("{} {LAYOUT}", env!("CARGO_PKG_VERSION")).as_bytes())
}

/// The place of a generation's checkpoint.
pub struct Checkpoint {
    path: PathBuf,
    unfinished: PathBuf,
}

impl Checkpoint {
    pub(super) fn at(generation: &Path) -> Self {
        Self { path: generation.join("checkpoint"), unfinished: generation.join("checkpoint.new") }
    }

    /// Replaces the checkpoint. `version` must be durable in the log.
    pub fn write(&self, version: u64, index: &Index) -> Result<()> {
        let write = || {
            let mut out = Hashed::new(BufWriter::new(File::create(&self.unfinished)?));
            out.write_all(&stamp().to_le_bytes())?;
            out.write_all(&version.to_le_bytes())?;
            index.write_to(&mut out)?;
            out.write_all(&out.hasher.digest().to_le_bytes())?;
            out.flush()?;
            fs::rename(&self.unfinished, &self.path)
        };
        let written = write();
        self.remove_unfinished();
        Ok(written?)
    }

    /// The version that the checkpoint covers and its index, unless it is missing or unfit for use.
    pub fn read(&self) -> Option<(u64, Index)> {
        self.remove_unfinished();
        let read = match File::open(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return None,
            file => file.map_err(Error::from).and_then(read_checked),
        };
        let path = self.path.display();
        read.inspect_err(|error| tracing::warn!(%path, %error, "rebuilding a checkpoint")).ok()
    }

    /// Deletes the checkpoint, if it can. One that stays is old, but not wrong.
    pub fn remove(&self) {
        let _ = fs::remove_file(&self.path);
    }

    fn remove_unfinished(&self) {
        // There is usually none.
        let _ = fs::remove_file(&self.unfinished);
    }

    /// The size on disk.
    pub fn bytes(&self) -> u64 {
        self.path.metadata().map_or(0, |file| file.len())
    }
}

fn read_checked(file: File) -> Result<(u64, Index)> {
    let mut input = Hashed::new(BufReader::new(file));
    if read_number(&mut input)? != stamp() {
        return Err(Error::new(Code::DamagedStore, "another release wrote it"));
    }
    let version = read_number(&mut input)?;
    let index = Index::read_from(&mut input)?;
    if input.hasher.digest() != read_number(&mut input)? {
        return Err(Error::new(Code::DamagedStore, "its checksum is wrong"));
    }
    Ok((version, index))
}

fn read_number(input: &mut impl Read) -> io::Result<u64> {
    let mut bytes = [0; 8];
    input.read_exact(&mut bytes)?;
    Ok(u64::from_le_bytes(bytes))
}

/// A reader or writer that hashes what passes through it.
struct Hashed<T> {
    inner: T,
    hasher: Xxh3Default,
}

impl<T> Hashed<T> {
    fn new(inner: T) -> Self {
        Self { inner, hasher: Xxh3Default::new() }
    }
}

impl<R: Read> Read for Hashed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let piece = buffer.len().min(PIECE_BYTES);
        let read = self.inner.read(&mut buffer[..piece])?;
        self.hasher.update(&buffer[..read]);
        Ok(read)
    }
}

impl<W: Write> Write for Hashed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.inner.write(&bytes[..bytes.len().min(PIECE_BYTES)])?;
        self.hasher.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
