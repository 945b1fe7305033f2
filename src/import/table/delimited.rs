//! CSV and TSV.

use std::io::{self, Read};

use super::Columns;
use super::layout::{Layout, Quotes};
use crate::import::sink::{Sink, is_blank};
use crate::import::{MAX_RECORD_BYTES, decode::Text, lines::Lines, malformed, too_long};
use crate::{Error, Result};

pub fn read(text: Text<'_>, head: &str, sink: &mut Sink<'_>) -> Result<()> {
    let mut lines = Lines::new(text);
    let Some(layout) = Layout::find(head, sink.options) else {
        while let Some((number, line)) = lines.next()? {
            if line.chars().any(char::is_alphanumeric) {
                return Err(malformed(
                    number,
                    "the table starts too far down; remove the empty rows",
                ));
            }
        }
        return Ok(());
    };
    let columns = Columns::new(&layout.header, sink.options)?;
    let width = layout.header.cells.len();
    let feed = Feed { lines, row: String::new(), served: 0, first: 0, last: 0, ended: false };
    let mut parser = layout.dialect.parser().from_reader(feed);
    let mut cells = csv::StringRecord::new();
    while parser.read_record(&mut cells).map_err(cause)? {
        let feed = parser.get_mut();
        let line = feed.first;
        // The parser would let a stray quotation mark swallow the rows after it.
        let spans_lines = feed.last > line || feed.ended;
        if spans_lines && Quotes::of(&feed.row, layout.dialect.separator) != Quotes::EncloseCells {
            return Err(malformed(
                line,
                "a cell opens with a quotation mark that does not close at its end",
            ));
        }
        feed.row.clear();
        feed.served = 0;
        if line <= layout.line() || cells.iter().all(is_blank) {
            continue;
        }
        if !cells.iter().skip(width).all(is_blank) {
            let counts = format!("the row has {} cells and the header {width}", cells.len());
            let separator = char::from(layout.dialect.separator);
            return Err(malformed(
                line,
                format!("{counts}; put a cell that holds {separator:?} in double quotes"),
            ));
        }
        columns.read(line, |at| cells.get(at), sink)?;
    }
    Ok(())
}

fn cause(error: csv::Error) -> Error {
    let line = error.position().map_or(1, csv::Position::line);
    let message = error.to_string();
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error.into(),
        _ => malformed(line, message),
    }
}

/// Gives the parser one line at a time, and so knows each row's lines, text and size.
struct Feed<'a> {
    lines: Lines<'a>,
    row: String,
    served: usize,
    first: u64,
    last: u64,
    ended: bool,
}

impl Feed<'_> {
    fn next_line(&mut self) -> Result<()> {
        let Some((number, line)) = self.lines.next()? else {
            self.ended = true;
            return Ok(());
        };
        if self.row.is_empty() {
            self.first = number;
        } else if number > self.last + 1 {
            self.row.push('\n');
        }
        self.last = number;
        if self.row.len() + line.len() > MAX_RECORD_BYTES {
            let what = "the row, in which a quotation mark may be left open,";
            return Err(too_long(self.first, what, MAX_RECORD_BYTES));
        }
        self.row.extend([line, "\n"]);
        Ok(())
    }
}

impl Read for Feed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.served == self.row.len() {
            self.next_line().map_err(io::Error::other)?;
        }
        let count = (&self.row.as_bytes()[self.served..]).read(buffer)?;
        self.served += count;
        Ok(count)
    }
}
