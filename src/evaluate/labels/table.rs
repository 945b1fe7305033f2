//! A table of pairs: its separator, its header if it has one, and what each column holds.

use std::cmp::Reverse;

use itertools::Itertools;

use super::cell::{self, Role};
use super::{LabelledPair, MAX_PAIR_BYTES, MAX_PAIRS, too_many_pairs};
use crate::{Code, Error, Result};

/// How much of a table decides its layout.
const SAMPLE_ROWS: usize = 200;
const SAMPLE_BYTES: usize = 256 << 10;
/// Cells further to the right are not read.
const MAX_COLUMNS: usize = 64;

struct Row {
    line: u64,
    cells: Vec<String>,
}

impl Row {
    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    /// The column, other than those `taken`, that this row names for `role`.
    fn names(&self, role: Role, taken: &[usize]) -> Option<usize> {
        let free = (0..self.cells.len()).filter(|column| !taken.contains(column));
        let ranked = free.filter_map(|column| Some((role.rank(self.cell(column))?, column)));
        ranked.min().map(|(_, column)| column)
    }

    fn malformed(&self, cause: impl std::fmt::Display) -> Error {
        let line = self.line;
        Error::new(Code::MalformedInput, format!("line {line}: {cause}")).with("line", line)
    }
}

/// The rows that are neither blank nor a comment.
fn rows(text: &[u8], separator: u8) -> impl Iterator<Item = Row> {
    let mut parser = csv::ReaderBuilder::new();
    parser.delimiter(separator).has_headers(false).flexible(true);
    let records = parser.from_reader(text).into_byte_records().map_while(Result::ok);
    let rows = records.map(|record| {
        let cells = record.iter().take(MAX_COLUMNS).map(String::from_utf8_lossy);
        // A record's position is before the empty lines that precede it.
        let line = record.position().map_or(1, |at| {
            let empty = text[at.byte() as usize..].iter().take_while(|&&byte| byte == b'\n');
            at.line() + empty.count() as u64
        });
        Row { line, cells: cells.map(|it| it.trim().trim_matches('"').to_owned()).collect() }
    });
    rows.filter(|row| row.filled() > 0 && !(row.cell(0).starts_with('#') && row.filled() < 3))
}

/// What a file looks like.
pub enum Likeness {
    Pairs,
    Unclear,
    Other,
}

pub struct Table<'a> {
    text: &'a [u8],
    separator: u8,
    sample: Vec<Row>,
}

impl<'a> Table<'a> {
    /// Reads `text` with the separator that makes it most like a table of pairs.
    pub fn of(text: &'a [u8]) -> Self {
        let start = &text[..text.len().min(SAMPLE_BYTES)];
        let tables = b"\t,;|".map(|separator| Self {
            text,
            separator,
            sample: rows(start, separator).take(SAMPLE_ROWS).collect(),
        });
        let fit =
            |table: &Self| (table.most(is_answer), table.most(is_value), table.wide().count());
        tables.into_iter().min_by_key(|table| Reverse(fit(table))).expect("there are separators")
    }

    /// A vocabulary has no column of answers or numbers.
    pub fn likeness(&self) -> Likeness {
        let (values, rows) = (self.most(is_value), self.sample.len());
        let headed = self.sample.iter().take(10).any(|row| {
            [Role::First, Role::Second].iter().all(|&role| row.names(role, &[]).is_some())
                && self.wide().next().is_some_and(|first| first.line == row.line)
                && row.names(Role::Answer, &[0, 1]).is_some()
        });
        if headed || values >= 2 && values * 2 > self.wide().count() && values * 4 > rows {
            Likeness::Pairs
        } else if values * 4 > rows {
            Likeness::Unclear
        } else {
            Likeness::Other
        }
    }

    pub fn pairs(&self) -> Result<Vec<LabelledPair>> {
        if self.text.len() > MAX_PAIR_BYTES {
            return Err(too_many_pairs());
        }
        let header = self.header();
        let columns = self.columns(header)?;
        let body = rows(self.text, self.separator).filter(|row| {
            header.is_none_or(|header| row.line > header.line && row.cells != header.cells)
        });
        // A header of unknown names could be a pair with a mistyped answer, so it is reported.
        let doubtful =
            header.filter(|row| Role::ALL.iter().all(|&role| row.names(role, &[]).is_none()));
        let above =
            self.wide().filter(|row| doubtful.is_some_and(|header| row.line <= header.line));
        let rows =
            above.map(|row| Ok(columns.unanswered(row))).chain(body.map(|row| columns.read(&row)));
        let pairs: Vec<_> = rows.take(MAX_PAIRS + 1).try_collect()?;
        if pairs.len() > MAX_PAIRS { Err(too_many_pairs()) } else { Ok(pairs) }
    }

    /// The rows with room for two words and an answer.
    fn wide(&self) -> impl Iterator<Item = &Row> {
        self.sample.iter().filter(|row| row.filled() >= 3)
    }

    fn count(&self, column: usize, test: fn(&str) -> bool) -> usize {
        self.wide().filter(|row| test(row.cell(column))).count()
    }

    /// The most cells of one column that pass `test`.
    fn most(&self, test: fn(&str) -> bool) -> usize {
        (0..self.width()).map(|column| self.count(column, test)).max().unwrap_or(0)
    }

    fn width(&self) -> usize {
        self.wide().map(|row| row.cells.len()).max().unwrap_or(0)
    }

    /// The last row above the first answer, or above the first number if few rows have an answer.
    /// `synonym` is no answer if it heads a column of others.
    fn header(&self) -> Option<&Row> {
        let is_graded = self.most(is_answer) * 2 <= self.wide().count();
        let is_data = |row: &&Row| {
            row.cells.iter().enumerate().any(|(column, cell)| {
                let is_name = || {
                    Role::Answer.rank(cell).is_some()
                        && (self.count(column, is_answer) <= 1
                            || self.count(column, |it| cell::plain_answer(it).is_some()) > 1)
                };
                is_answer(cell) && !is_name() || is_graded && is_number(cell)
            })
        };
        let names_words = |row: &Row| {
            row.names(Role::First, &[]).is_some() && row.names(Role::Second, &[]).is_some()
        };
        let first = self.wide().next().filter(|row| names_words(row));
        first.or_else(|| self.wide().take_while(|row| !is_data(row)).last())
    }

    fn columns(&self, header: Option<&Row>) -> Result<Columns> {
        let named = |role, taken: &[usize]| header?.names(role, taken);
        let all = || 0..self.width();
        let body = self.wide().filter(|row| header.is_none_or(|it| row.line > it.line)).count();
        let mostly = |column, test| self.count(column, test) * 2 > body;

        // A scale from 0 to 4 may be mostly 0 and 1.
        let graded = named(Role::Rating, &[]).filter(|&it| self.count(it, is_grade) > 0);
        let (answers, others): (Vec<_>, Vec<_>) =
            all().partition(|&it| mostly(it, is_answer) && Some(it) != graded);
        let answer = named(Role::Answer, &others)
            .or_else(|| answers.into_iter().min_by_key(|&it| Reverse(self.count(it, is_answer))))
            .or_else(|| named(Role::Answer, &[0, 1]).filter(|&it| !mostly(it, is_number)));
        let taken = answer.as_slice();
        let by_name = named(Role::First, taken)
            .and_then(|first| Some([first, named(Role::Second, &[taken, &[first]].concat())?]));
        let is_word = |cell: &str| !cell.is_empty() && !is_number(cell);
        let by_place =
            || all().filter(|&it| Some(it) != answer && mostly(it, is_word)).next_array();
        let Some(words) = by_name.or_else(by_place) else {
            let detail = "the table needs two columns of words beside its answers or ratings";
            return Err(Error::new(Code::MalformedInput, detail));
        };
        // Numbers before the words only count the rows.
        let numeric =
            (words[1]..self.width()).filter(|&it| Some(it) != answer && mostly(it, is_number));
        let rating = named(Role::Rating, taken).or_else(|| numeric.exactly_one().ok());
        if answer.or(rating).is_none() {
            let detail = "no column says whether, or how far, each pair is synonymous; give each \
                          line two words and then yes or no, head one column of numbers `rating`, \
                          or set `labels` to `vocabulary`";
            return Err(Error::new(Code::MalformedInput, detail));
        }
        Ok(Columns { words, answer, rating })
    }
}

fn is_answer(cell: &str) -> bool {
    cell::answer(cell).is_some()
}

fn is_number(cell: &str) -> bool {
    cell::number(cell).is_some()
}

fn is_grade(cell: &str) -> bool {
    is_number(cell) && !is_answer(cell)
}

fn is_value(cell: &str) -> bool {
    is_answer(cell) || is_number(cell)
}

struct Columns {
    words: [usize; 2],
    answer: Option<usize>,
    rating: Option<usize>,
}

impl Columns {
    fn unanswered(&self, row: &Row) -> LabelledPair {
        let [a, b] = self.words.map(|column| row.cell(column).to_owned());
        LabelledPair { a, b, line: row.line, ..LabelledPair::default() }
    }

    fn read(&self, row: &Row) -> Result<LabelledPair> {
        let pair = self.unanswered(row);
        let swallows_rows = |cell: &String| {
            let is_label = if self.answer.is_some() { is_answer } else { is_number };
            cell.lines().skip(1).any(|line| line.split(['\t', ',', ';', '|']).skip(2).any(is_label))
        };
        if pair.a.contains('\n') || pair.b.contains('\n') || row.cells.iter().any(swallows_rows) {
            return Err(
                row.malformed("a word spans several lines; a quotation mark may be left open")
            );
        }
        let rating = self.rating.map(|column| row.cell(column)).filter(|&cell| cell != "-");
        let answers = "yes or no; write yes, no, 1, 0, true or false";
        Ok(LabelledPair {
            positive: parsed(
                row,
                self.answer.map_or("", |it| row.cell(it)),
                cell::answer,
                answers,
            )?,
            rating: parsed(row, rating.unwrap_or(""), cell::number, "a rating; write a number")?,
            ..pair
        })
    }
}

fn parsed<T>(row: &Row, text: &str, parse: fn(&str) -> Option<T>, what: &str) -> Result<Option<T>> {
    match parse(text) {
        None if !cell::is_missing(text) => {
            Err(row.malformed(format!("`{text:.60}` is not {what}")))
        }
        value => Ok(value),
    }
}
