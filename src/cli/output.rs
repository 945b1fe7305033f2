//! Printing: readable or JSON, with no control characters, and quiet about a closed pipe.

use std::io::{self, Write};

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::http::ProblemDetails;
use crate::{Error, Result};

#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

impl Output {
    /// Prints `reply` as one line of JSON, or as `describe` writes it.
    pub fn show<T: Serialize>(self, reply: &T, describe: impl FnOnce(&T, &mut Text)) -> Result<()> {
        let mut text = Text::default();
        if self.json {
            text.line(serde_json::to_string(reply).expect("replies have string keys"));
        } else {
            describe(reply, &mut text);
        }
        print(text.0.as_bytes())
    }

    pub fn error(self, error: &Error) {
        let line = if self.json {
            serde_json::to_string(&ProblemDetails::from(error.clone())).expect("facts are JSON")
        } else {
            format!("error: {error}")
        };
        // There is nowhere left to report a failure of standard error.
        let _ = writeln!(io::stderr(), "{}", printable(&line));
    }
}

pub fn print(bytes: &[u8]) -> Result<()> {
    to_stdout(|out| Ok(out.write_all(bytes)?))
}

/// Lends standard output to `write`. A reader that has had enough, such as `head`, is no failure.
pub fn to_stdout(write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = Stdout { closed: false };
    let outcome = write(&mut out).and_then(|()| Ok(out.flush()?));
    if out.closed { Ok(()) } else { outcome }
}

struct Stdout {
    closed: bool,
}

impl Stdout {
    fn note<T>(&mut self, outcome: io::Result<T>) -> io::Result<T> {
        outcome.inspect_err(|error| self.closed = error.kind() == io::ErrorKind::BrokenPipe)
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.note(io::stdout().write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.note(io::stdout().flush())
    }
}

/// Escapes what a terminal would obey, in JSON's notation, so that JSON keeps its meaning.
pub fn printable(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || reorders(c) {
            safe += &format!("\\u{:04x}", u32::from(c));
        } else {
            safe.push(c);
        }
    }
    safe
}

/// Readable output. Everything in it has been through [`printable`].
#[derive(Default)]
pub struct Text(String);

impl Text {
    pub fn line(&mut self, line: impl AsRef<str>) {
        self.0.extend([&printable(line.as_ref()), "\n"]);
    }

    /// Rows under `headings`. A column of numbers is aligned to the right; an empty one is left out.
    pub fn table<const N: usize>(
        &mut self,
        headings: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        let rows: Vec<_> = rows.into_iter().map(|row| row.map(|cell| printable(&cell))).collect();
        let mut lines = vec![String::new(); rows.len() + 1];
        for (column, heading) in headings.into_iter().enumerate() {
            let cells = || rows.iter().map(|row| row[column].as_str());
            if cells().all(str::is_empty) {
                continue;
            }
            let numeric =
                cells().all(|cell| cell.starts_with(|c: char| c == '-' || c.is_numeric()));
            let width = cells().chain([heading]).map(str::width).max().unwrap_or_default();
            for (line, cell) in lines.iter_mut().zip([heading].into_iter().chain(cells())) {
                let padding = " ".repeat(width - cell.width());
                line.extend(if numeric { [&padding, cell, "  "] } else { [cell, &padding, "  "] });
            }
        }
        if !rows.is_empty() {
            lines.iter().for_each(|line| self.line(line.trim_end()));
        }
    }
}

/// The name that the API gives to a variant.
pub fn name_of(variant: &impl Serialize) -> String {
    let value = serde_json::to_value(variant).unwrap_or_default();
    value.as_str().unwrap_or_default().to_owned()
}
