//! Bytes to UTF-8 text, strictly: what cannot be decoded is an error, never a replacement character.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8};
use memchr::{memchr, memchr_iter, memrchr};

use super::{malformed, unpack::Bytes};
use crate::{Code, Error, Result};

const CHUNK_BYTES: usize = 64 << 10;
/// How much text the choice of format may look at.
const HEAD_BYTES: usize = 256 << 10;

/// A window on decoded text, in which every line ends with `\n`.
pub struct Text<'a> {
    bytes: BufReader<Bytes<'a>>,
    decoder: Decoder,
    window: Vec<u8>,
    consumed: usize,
    /// The line on which the window ends.
    line: u64,
    after_return: bool,
    ended: bool,
}

impl<'a> Text<'a> {
    pub fn new(bytes: Bytes<'a>, charset: Option<&str>) -> Result<Self> {
        let encoding = charset.map_or(Ok(UTF_8), |label| {
            Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
                let examples = "utf-8, utf-16le, windows-1252, macintosh, shift_jis or gbk";
                Error::parameter("charset", format!("must name an encoding, such as {examples}"))
            })
        })?;
        Ok(Self {
            bytes: BufReader::with_capacity(CHUNK_BYTES, bytes),
            // This decoder lets a byte-order mark overrule the charset.
            decoder: encoding.new_decoder(),
            window: Vec::new(),
            consumed: 0,
            line: 1,
            after_return: false,
            ended: false,
        })
    }

    /// The first whole lines, left unread. They do not depend on how the bytes arrive.
    pub fn head(&mut self) -> Result<String> {
        while self.unread().len() <= HEAD_BYTES && self.extend()? {}
        let mut head = self.unread();
        if head.len() > HEAD_BYTES {
            let lines = memrchr(b'\n', head[..HEAD_BYTES].trim_ascii_end());
            head = &head[..lines.filter(|&end| end > HEAD_BYTES / 2).unwrap_or(HEAD_BYTES)];
        }
        Ok(head.utf8_chunks().next().map_or("", |chunk| chunk.valid()).to_owned())
    }

    /// The text that is decoded and not yet consumed.
    pub fn unread(&self) -> &[u8] {
        &self.window[self.consumed..]
    }

    /// Consumes `count` bytes, which end between two characters, and returns them.
    pub fn advance(&mut self, count: usize) -> &str {
        self.consumed += count;
        let bytes = &self.window[self.consumed - count..self.consumed];
        str::from_utf8(bytes).expect("the decoder writes UTF-8, and readers cut it at ASCII")
    }

    /// Adds to the unread text. Returns false when the input has ended.
    pub fn extend(&mut self) -> Result<bool> {
        self.window.drain(..self.consumed);
        self.consumed = 0;
        let start = self.window.len();
        while self.window.len() == start && !self.ended {
            self.decode_chunk().map_err(|error| match error.code {
                Code::TooLarge => {
                    let detail = format!("line {}: {error}", self.line);
                    Error { detail, ..error }.with("line", self.line)
                }
                _ => error,
            })?;
        }
        Ok(self.window.len() > start)
    }

    fn decode_chunk(&mut self) -> Result<()> {
        let chunk = self.bytes.fill_buf()?;
        let (start, last) = (self.window.len(), chunk.is_empty());
        // Room for a few characters at least; what does not fit waits for the next call.
        self.window.resize(start + chunk.len() + 32, 0);
        let (result, read, written) =
            self.decoder.decode_to_utf8_without_replacement(chunk, &mut self.window[start..], last);
        self.bytes.consume(read);
        self.ended = last;
        self.window.truncate(start + written);
        self.unify_line_ends(start);

        let decoded = &self.window[start..];
        let nul = memchr(0, decoded);
        self.line += memchr_iter(b'\n', &decoded[..nul.unwrap_or(decoded.len())]).count() as u64;
        let cause = if nul.is_some() {
            "a NUL byte: this is no text, or is UTF-16 without a byte-order mark; \
             save it as UTF-8, or set `charset` to utf-16le"
                .to_owned()
        } else if let DecoderResult::Malformed(..) = result {
            format!(
                "the text is not valid {}; save it as UTF-8, or name its encoding with `charset`, \
                 such as windows-1252",
                self.decoder.encoding().name()
            )
        } else {
            return Ok(());
        };
        self.window.truncate(start);
        Err(malformed(self.line, cause))
    }

    /// Turns `\r\n` and a lone `\r` into `\n`, from `start` on.
    fn unify_line_ends(&mut self, start: usize) {
        let (mut from, mut to) = (start, start);
        while from < self.window.len() {
            if std::mem::take(&mut self.after_return) && self.window[from] == b'\n' {
                from += 1;
            }
            let found = memchr(b'\r', &self.window[from..]);
            let end = found.map_or(self.window.len(), |at| from + at + 1);
            if found.is_some() {
                self.window[end - 1] = b'\n';
                self.after_return = true;
            }
            self.window.copy_within(from..end, to);
            (from, to) = (end, to + end - from);
        }
        self.window.truncate(to);
    }
}

impl BufRead for Text<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.unread().is_empty() {
            self.extend().map_err(io::Error::other)?;
        }
        Ok(self.unread())
    }

    fn consume(&mut self, count: usize) {
        self.consumed += count;
    }
}

impl Read for Text<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}
