//! Numbered lines of bounded length, and the plain list that is nothing more.

use std::io::BufRead;

use memchr::memchr;

use super::{
    MAX_RECORD_BYTES,
    decode::Text,
    sink::{Sink, is_blank},
    too_long,
};
use crate::{Document, Result};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub struct Lines<'a> {
    text: Text<'a>,
    number: u64,
}

impl<'a> Lines<'a> {
    pub fn new(text: Text<'a>) -> Self {
        Self { text, number: 0 }
    }

    /// The next line that is not empty, with its number.
    pub fn next(&mut self) -> Result<Option<(u64, &str)>> {
        let mut searched = 0;
        loop {
            let empty = self.text.unread().iter().take_while(|&&byte| byte == b'\n').count();
            self.text.consume(empty);
            self.number += empty as u64;
            // Files that were joined end to end keep their byte-order marks.
            if self.text.unread().starts_with(BYTE_ORDER_MARK) {
                self.text.consume(BYTE_ORDER_MARK.len());
                continue;
            }
            let unread = self.text.unread();
            let end = memchr(b'\n', &unread[searched..]).map(|at| searched + at);
            searched = end.unwrap_or(unread.len());
            if searched > MAX_RECORD_BYTES {
                return Err(too_long(self.number + 1, "the line", MAX_RECORD_BYTES));
            }
            if end.is_some() || !self.text.extend()? {
                self.number += 1;
                let line = &self.text.advance(searched + usize::from(end.is_some()))[..searched];
                return Ok((searched > 0).then_some((self.number, line)));
            }
        }
    }
}

/// Reads one title a line.
pub fn read(text: Text<'_>, sink: &mut Sink<'_>) -> Result<()> {
    sink.refuse_fields("a plain list of titles")?;
    let mut lines = Lines::new(text);
    while let Some((number, line)) = lines.next()? {
        if !is_blank(line) {
            sink.push(number, Document::titled(line))?;
        }
    }
    Ok(())
}
