//! The bytes of an input: gunzipped, bounded, and refused by name when they hold no titles.

use std::io::{self, Cursor, Read};

use flate2::read::MultiGzDecoder;

use super::MAX_INPUT_BYTES;
use crate::{Code, Error, Result};

/// A stream whose first bytes can be looked at.
pub type Bytes<'a> = io::Chain<Cursor<Vec<u8>>, Box<dyn Read + 'a>>;

/// What people send by mistake, by its first bytes.
const REFUSED: &[(&[u8], &str)] = &[
    (b"%PDF-", "a PDF"),
    (b"\x89PNG", "a PNG image"),
    (b"\xff\xd8\xff", "a JPEG image"),
    (b"GIF87a", "a GIF image"),
    (b"GIF89a", "a GIF image"),
    (b"II*\0", "a TIFF image"),
    (b"MM\0*", "a TIFF image"),
    (b"\xd0\xcf\x11\xe0", "an old or encrypted Office file (xls, doc)"),
    (b"{\\rtf1", "an RTF document"),
    (b"SQLite format 3\0", "an SQLite database"),
    (b"PAR1\x15", "a Parquet file"),
    (b"\x28\xb5\x2f\xfd", "a zstd archive"),
    (b"\xfd7zXZ", "an xz archive"),
    (b"7z\xbc\xaf", "a 7z archive"),
    (b"Rar!\x1a", "a RAR archive"),
];

/// The same, for marks that do not stand at the start.
const REFUSED_AT: &[(usize, &[u8], &str)] = &[
    (8, b"WEBPVP8", "a WebP image"),
    (4, b"ftypheic", "a HEIC image"),
    (4, b"ftypavif", "an AVIF image"),
    (6, b"\0\0\0\0\x36\0\0\0", "a BMP image"),
    (4, b"1AY&SY", "a bzip2 archive"),
    (257, b"ustar\0", "a tar archive"),
    (257, b"ustar  \0", "a tar archive"),
];

/// `input`, gunzipped if it is gzipped. Reading fails past `limit` bytes, packed or unpacked.
pub fn gunzip<'a>(input: impl Read + 'a, limit: u64) -> Result<Bytes<'a>> {
    let is_gzip = |bytes: &Bytes<'_>| start(bytes).starts_with(b"\x1f\x8b");
    let mut bytes = peek(Bounded { input, left: limit, fault: Error::from })?;
    if is_gzip(&bytes) {
        let input = MultiGzDecoder::new(bytes);
        bytes = peek(Bounded { input, left: limit, fault: gzip_fault })?;
    }
    if is_gzip(&bytes) {
        return Err(Error::new(Code::UnsupportedFormat, "the input is gzipped twice"));
    }
    Ok(bytes)
}

pub fn open<'a>(input: impl Read + 'a) -> Result<Bytes<'a>> {
    let bytes = gunzip(input, MAX_INPUT_BYTES)?;
    let marks = REFUSED.iter().map(|&(mark, name)| (0, mark, name));
    let found = marks.chain(REFUSED_AT.iter().copied()).find(|(offset, mark, _)| {
        start(&bytes).get(*offset..).is_some_and(|rest| rest.starts_with(mark))
    });
    match found {
        Some((_, _, name)) => Err(unsupported(name)),
        None => Ok(bytes),
    }
}

pub fn unsupported(name: &str) -> Error {
    let formats = "plain text, CSV, TSV, xlsx, JSON, RIS, MEDLINE, Web of Science or BibTeX";
    Error::new(Code::UnsupportedFormat, format!("the input is {name}; send titles as {formats}"))
}

pub fn is_zip(bytes: &Bytes<'_>) -> bool {
    start(bytes).starts_with(b"PK\x03\x04")
}

fn start<'b>(bytes: &'b Bytes<'_>) -> &'b [u8] {
    bytes.get_ref().0.get_ref()
}

fn peek<'a>(mut input: impl Read + 'a) -> Result<Bytes<'a>> {
    let mut start = Vec::new();
    input.by_ref().take(512).read_to_end(&mut start)?;
    Ok(Cursor::new(start).chain(Box::new(input) as Box<dyn Read>))
}

/// Failures of the stream below are ours already, so any other is the decompressor's.
fn gzip_fault(error: io::Error) -> Error {
    error.downcast().unwrap_or_else(|error| {
        Error::new(Code::MalformedInput, format!("the gzip data is damaged or cut short: {error}"))
    })
}

/// Fails past [`MAX_INPUT_BYTES`], where `Take` would end silently.
struct Bounded<R> {
    input: R,
    left: u64,
    fault: fn(io::Error) -> Error,
}

impl<R: Read> Read for Bounded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = loop {
            match self.input.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result.map_err(|error| io::Error::other((self.fault)(error)))?,
            }
        };
        self.left = self.left.checked_sub(count as u64).ok_or_else(|| {
            let limit = MAX_INPUT_BYTES >> 30;
            let detail = format!("the input unpacks to more than {limit} GiB; send it in parts");
            io::Error::other(Error::new(Code::TooLarge, detail).with("limit", MAX_INPUT_BYTES))
        })?;
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_fails_one_byte_past_its_bound() {
        let read = |left| {
            let mut bounded = Bounded { input: &b"12345"[..], left, fault: Error::from };
            bounded.read_to_end(&mut Vec::new()).map_err(|error| Error::from(error).code)
        };
        assert_eq!((read(5), read(4)), (Ok(5), Err(Code::TooLarge)));
    }
}
