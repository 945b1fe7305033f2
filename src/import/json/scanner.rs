//! Cuts a stream of JSON into values, so that serde_json parses one item at a time from memory and
//! every item has a line and a bounded size.

use std::io::BufRead;

use memchr::{memchr_iter, memchr3};
use serde::de::DeserializeOwned;

use crate::import::{MAX_JSON_DEPTH, MAX_RECORD_BYTES, decode::Text, malformed, too_long};
use crate::{Code, Error, Result};

pub struct Scanner<'a> {
    text: Text<'a>,
    pub line: u64,
    /// The arrays and objects that were entered and not yet left.
    depth: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: Text<'a>) -> Self {
        Self { text, line: 1, depth: 0 }
    }

    /// The next byte that is not white space.
    pub fn peek(&mut self) -> Result<Option<u8>> {
        loop {
            let unread = self.text.fill_buf()?;
            let space = match unread {
                [0xef, 0xbb, 0xbf, ..] if self.depth == 0 => 3,
                _ => unread.iter().take_while(|byte| byte.is_ascii_whitespace()).count(),
            };
            if space == 0 {
                return Ok(unread.first().copied());
            }
            self.pass(space);
        }
    }

    /// Consumes `length` bytes.
    pub fn pass(&mut self, length: usize) {
        self.line += memchr_iter(b'\n', &self.text.unread()[..length]).count() as u64;
        self.text.consume(length);
    }

    /// Consumes the next byte if it is `byte`.
    pub fn accept(&mut self, byte: u8) -> Result<bool> {
        let found = self.peek()? == Some(byte);
        self.text.consume(usize::from(found));
        Ok(found)
    }

    /// Calls `each` before every element of the array or object that comes next and ends with `close`.
    pub fn elements(
        &mut self,
        close: u8,
        mut each: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.depth += 1;
        self.check_depth(0)?;
        self.text.consume(1);
        let mut more = !self.accept(close)?;
        while more {
            each(self)?;
            more = self.accept(b',')?;
            if !more && !self.accept(close)? {
                return Err(self.expected(&format!("`,` or `{}`", close as char)));
            }
        }
        self.depth -= 1;
        Ok(())
    }

    /// The name of an object's member, up to its value.
    pub fn name(&mut self) -> Result<String> {
        if self.peek()? != Some(b'"') {
            return Err(self.expected("a name in double quotes"));
        }
        let name = self.parse()?;
        if self.accept(b':')? { Ok(name) } else { Err(self.expected("`:`")) }
    }

    pub fn parse<T: DeserializeOwned>(&mut self) -> Result<T> {
        let (line, json) = self.value()?;
        serde_json::from_str(json).map_err(|error| invalid(line, &error))
    }

    /// Consumes the next value, and returns its line and its text.
    pub fn value(&mut self) -> Result<(u64, &str)> {
        let length = self.measure()?;
        let length =
            length.ok_or_else(|| too_long(self.line, "the JSON item", MAX_RECORD_BYTES))?;
        let (line, json) = (self.line, self.text.advance(length));
        self.line += memchr_iter(b'\n', json.as_bytes()).count() as u64;
        Ok((line, json))
    }

    /// The text of the next value, left unread, unless it is longer than a record may be.
    pub fn look(&mut self) -> Result<Option<&str>> {
        let length = self.measure()?;
        Ok(length.and_then(|length| str::from_utf8(&self.text.unread()[..length]).ok()))
    }

    /// The length of the next value. A broken one ends anywhere past its fault, for the parser to name.
    fn measure(&mut self) -> Result<Option<usize>> {
        if matches!(self.peek()?, None | Some(b',' | b']' | b'}')) {
            return Err(self.expected("a value"));
        }
        let (mut at, mut depth, mut quoted) = (0, 0, false);
        let length = loop {
            let unread = self.text.unread();
            if at > MAX_RECORD_BYTES {
                break at;
            }
            let Some(&byte) = unread.get(at) else {
                if self.text.extend()? {
                    continue;
                }
                break self.text.unread().len();
            };
            at += 1;
            match (quoted, byte) {
                (true, b'\\') => at += 1,
                (true, b'\n') => break at,
                (true, b'"') if depth == 0 => break at,
                (_, b'"') => quoted = !quoted,
                (true, _) => {
                    let rest = &unread[at..];
                    at += memchr3(b'"', b'\\', b'\n', rest).unwrap_or(rest.len());
                }
                (_, b'[' | b'{') => {
                    depth += 1;
                    self.check_depth(depth)?;
                }
                (_, b',' | b']' | b'}' | b' ' | b'\n') if depth == 0 => break at - 1,
                (_, b']' | b'}') if depth == 1 => break at,
                (_, b']' | b'}') => depth -= 1,
                _ => {}
            }
        };
        Ok((length <= MAX_RECORD_BYTES).then_some(length))
    }

    fn check_depth(&self, further: usize) -> Result<()> {
        if self.depth + further <= MAX_JSON_DEPTH {
            return Ok(());
        }
        let detail = format!("line {}: JSON nests more than {MAX_JSON_DEPTH} deep", self.line);
        Err(Error::new(Code::TooLarge, detail)
            .with("line", self.line)
            .with("limit", MAX_JSON_DEPTH))
    }

    fn expected(&self, what: &str) -> Error {
        let end = if self.text.unread().is_empty() { ", but the input ends" } else { "" };
        malformed(self.line, format!("invalid JSON: expected {what}{end}"))
    }
}

/// The parser's complaint about a value that starts on `line`.
pub fn invalid(line: u64, error: &serde_json::Error) -> Error {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    // Column 0 means that the fault is the line end before it.
    let further = error.line().saturating_sub(1 + usize::from(error.column() == 0));
    malformed(line + further as u64, format!("invalid JSON: {cause}"))
}
