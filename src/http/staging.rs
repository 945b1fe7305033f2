//! The memory that uploads hold before they are stored, bounded for each and for all together.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytesize::ByteSize;

use crate::{Code, Error, Result, import};

/// The start of each upload is not counted, so that large ones cannot lock small ones out.
const FREE_BYTES: u64 = 256 << 10;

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

    /// Raises the share to `bytes`. An upload counts for the largest of three sizes: as received,
    /// as gunzipped, and that of its documents in memory.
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
        Ok(Counted { file: import::gunzipped(file)?, share: self })
    }
}

struct Counted<R> {
    file: R,
    share: Arc<Share>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        let total = self.share.unpacked.fetch_add(count as u64, Relaxed) + count as u64;
        self.share.grow_to(total).map_err(io::Error::other)?;
        Ok(count)
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.pool.held.fetch_sub(*self.bytes.get_mut(), Relaxed);
    }
}
