//! The memory that uploads hold before they are stored, bounded for each and for all together.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytesize::ByteSize;
use flate2::read::MultiGzDecoder;

use crate::document::Key;
use crate::{Code, Error, Result};

/// The start of each upload is not counted, so that large ones cannot lock small ones out.
const FREE_BYTES: u64 = 256 << 10;
/// The least that a document counts for: the key by which a batch holds it.
const DOCUMENT_BYTES: usize = size_of::<Key>();

pub struct Pool {
    max_upload: ByteSize,
    held: AtomicU64,
}

impl Pool {
    pub fn new(max_upload: ByteSize) -> Self {
        Self { max_upload, held: AtomicU64::new(0) }
    }

    pub fn held(&self) -> u64 {
        self.held.load(Relaxed)
    }

    /// Refuses an upload of `bytes` that could never fit.
    pub fn check_size(&self, bytes: u64) -> Result<()> {
        let limit = self.max_upload;
        if bytes <= limit.0 {
            return Ok(());
        }
        let detail = format!(
            "the upload takes more than {limit} to hold; send it in parts, or raise --max-upload"
        );
        Err(Error::new(Code::TooLarge, detail).with("limit", limit.0))
    }
}

/// One upload's share of the [`Pool`], returned on drop.
pub struct Share {
    pool: Arc<Pool>,
    bytes: AtomicU64,
    unpacked: AtomicU64,
}

impl Share {
    pub fn new(pool: &Arc<Pool>) -> Self {
        Self { pool: pool.clone(), bytes: AtomicU64::new(0), unpacked: AtomicU64::new(0) }
    }

    /// Raises the share to `bytes`. An upload counts for the most that it has received or unpacked.
    pub fn grow_to(&self, bytes: u64) -> Result<()> {
        self.pool.check_size(bytes)?;
        let more = bytes.saturating_sub(FREE_BYTES + self.bytes.load(Relaxed));
        let capacity = self.pool.max_upload.0.saturating_mul(2);
        let take = |held| Some(held + more).filter(|&held| held <= capacity);
        self.pool.held.fetch_update(Relaxed, Relaxed, take).map_err(|_| {
            let detail = "other uploads hold all the memory set aside for them; try again soon";
            Error::new(Code::Overloaded, detail)
        })?;
        self.bytes.fetch_add(more, Relaxed);
        Ok(())
    }

    /// The content of `file`, gunzipped here and not by its parser, so that its real size counts.
    pub fn unpack<'a>(self: Arc<Self>, file: impl Read + 'a) -> Result<impl Read + 'a> {
        let (gzipped, file) = is_gzip(file)?;
        let file: Box<dyn Read> =
            if gzipped { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
        match is_gzip(Counted { file, share: self })? {
            (true, _) => Err(Error::new(Code::UnsupportedFormat, "the input is gzipped twice")),
            (false, content) => Ok(content),
        }
    }
}

fn is_gzip(mut file: impl Read) -> Result<(bool, impl Read)> {
    let mut start = Vec::new();
    file.by_ref().take(2).read_to_end(&mut start)?;
    Ok((start == b"\x1f\x8b", io::Cursor::new(start).chain(file)))
}

/// What holding the documents in `text` takes, to within a factor of two, even if they are tiny.
fn cost(text: &[u8]) -> u64 {
    let count = |byte| memchr::memchr_iter(byte, text).count();
    // In every format of text, a document has a line or a quoted string of its own.
    let documents = count(b'\n').max(count(b'\r')).max(count(b'"') / 2);
    text.len().max(documents * DOCUMENT_BYTES) as u64
}

struct Counted<'a> {
    file: Box<dyn Read + 'a>,
    share: Arc<Share>,
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // The upload's own failures are ours already, so any other is the decompressor's.
        let count = self.file.read(buffer).map_err(|error| {
            io::Error::other(error.downcast().unwrap_or_else(|error| {
                let detail = format!("the gzip data is damaged or cut short: {error}");
                Error::new(Code::MalformedInput, detail)
            }))
        })?;
        let cost = cost(&buffer[..count]);
        let total = self.share.unpacked.fetch_add(cost, Relaxed) + cost;
        self.share.grow_to(total).map_err(io::Error::other)?;
        Ok(count)
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.pool.held.fetch_sub(*self.bytes.get_mut(), Relaxed);
    }
}
