//! Whether the first lines are a table, and how it is written. A list of titles has commas too, so
//! it takes a header, or rows that agree, to make one.

use super::{Row, SAMPLE_ROWS, find_header};
use crate::import::{Format, ImportOptions};

/// The separator of a table with one column. No text holds it.
const NO_SEPARATOR: u8 = 0;

#[derive(Clone, Copy)]
pub struct Dialect {
    pub separator: u8,
    /// Whether quotation marks enclose cells.
    pub quoting: bool,
}

pub struct Layout {
    pub dialect: Dialect,
    /// The header or, in a table without one, the first row.
    pub(super) header: Row,
}

/// What the quotation marks at the start of cells do.
#[derive(PartialEq)]
pub enum Quotes {
    EncloseCells,
    StayOpen,
    CloseInMidCell,
}

impl Quotes {
    pub fn of(text: &str, separator: u8) -> Self {
        let (mut open, mut closed, mut starting) = (false, false, true);
        for byte in text.bytes() {
            let ends_cell = byte == separator || byte == b'\n';
            match byte {
                b'"' if open => (open, closed) = (false, true),
                b'"' if starting || closed => (open, closed) = (true, false),
                _ if closed && !ends_cell && byte != b' ' => return Self::CloseInMidCell,
                _ => closed &= !ends_cell,
            }
            starting = ends_cell && !open;
        }
        if open { Self::StayOpen } else { Self::EncloseCells }
    }
}

impl Dialect {
    pub fn parser(self) -> csv::ReaderBuilder {
        let mut parser = csv::ReaderBuilder::new();
        parser.has_headers(false).flexible(true).terminator(csv::Terminator::Any(b'\n'));
        parser.delimiter(self.separator).quoting(self.quoting);
        parser
    }

    /// The first rows that hold anything.
    fn sample(self, head: &str) -> Vec<Row> {
        let records = self.parser().from_reader(head.as_bytes()).into_records();
        let rows = records.map_while(Result::ok).filter_map(|record| {
            // The parser's position lies before the empty lines that it skipped.
            let position = record.position()?;
            let skipped =
                head.bytes().skip(position.byte() as usize).take_while(|&byte| byte == b'\n');
            let line = position.line() + skipped.count() as u64;
            Some(Row { line, cells: record.iter().map(str::to_owned).collect() })
        });
        rows.filter(|row| row.width() > 0).take(SAMPLE_ROWS).collect()
    }
}

impl Layout {
    /// The table in `head`. When the options call for one, this is the likeliest, however unlikely.
    pub fn find(head: &str, options: &ImportOptions) -> Option<Self> {
        let required = options.format.is_some() || options.field.is_some();
        let separators: &[u8] = match options.format {
            Some(Format::Tsv) => &[b'\t', NO_SEPARATOR],
            _ => &[b'\t', b',', b';', b'|', NO_SEPARATOR],
        };
        let layouts = separators.iter().filter_map(|&separator| {
            // Where no comma needs them, many programs write quotation marks as they are.
            let optional = matches!(separator, b'\t' | NO_SEPARATOR);
            let quoting = !optional || Quotes::of(head, separator) != Quotes::CloseInMidCell;
            let mut dialect = Dialect { separator, quoting };
            let mut rows = dialect.sample(head);
            let titled = find_header(&rows, options).filter(|&at| match separator {
                NO_SEPARATOR => required || at == 0,
                _ => {
                    rows[at].cells.len() > 1 && (required || is_header(&rows[at], &rows[at + 1..]))
                }
            });
            let untitled = || (0..rows.len()).find(|&at| starts_table(&rows, at, separator));
            let (evidence, at) = match titled {
                Some(at) => (3, at),
                None => untitled()
                    .map(|at| (2, at))
                    .or((required && !rows.is_empty()).then_some((1, 0)))?,
            };
            let header = rows.swap_remove(at);
            // Web of Science never quotes, and its titles may open a quotation and not close it.
            dialect.quoting &=
                !(separator == b'\t' && header.is_tagged() && !head.contains("\"\t"));
            Some(((evidence, header.cells.len()), Self { dialect, header }))
        });
        layouts.rev().max_by_key(|(merit, _)| *merit).map(|(_, layout)| layout)
    }

    pub fn is_titled(&self, options: &ImportOptions) -> bool {
        self.header.names_title(options)
    }

    pub fn line(&self) -> u64 {
        self.header.line
    }

    pub fn format(&self) -> Format {
        if self.dialect.separator == b'\t' { Format::Tsv } else { Format::Csv }
    }
}

/// Whether no space follows the separators, as one does in prose.
fn is_tight(row: &Row) -> bool {
    !row.cells.iter().skip(1).any(|cell| cell.starts_with(' '))
}

fn agree(row: &Row, below: &[Row]) -> bool {
    // Some programs end every row with a separator.
    let fits = |other: &&Row| other.cells.len() >= row.width() && other.width() <= row.cells.len();
    let same = below.iter().filter(fits).count();
    same > 0 && same * 4 >= below.len() * 3
}

/// Whether a row with a cell such as "Title" is a header, and no title that has the word in it.
fn is_header(row: &Row, below: &[Row]) -> bool {
    let terse = row.cells.iter().all(|cell| cell.split_whitespace().count() <= 2);
    is_tight(row) || agree(row, below) && (terse || below.len() >= 5)
}

/// Whether a table that names no title column starts at this row.
fn starts_table(rows: &[Row], at: usize, separator: u8) -> bool {
    let (above, row, below) = (&rows[..at], &rows[at], &rows[at + 1..]);
    let is_notes = at == 0
        || at < 10 && below.len() >= 2 && above.iter().all(|note| note.width() < row.width());
    if row.filled().count() < 2 || !is_notes || !agree(row, below) {
        return false;
    }
    let is_name = |cell: &String| {
        // A few rows agree by chance, as in "Levels of Pt-194,Pt-196".
        cell.split_whitespace().count() <= if below.len() < 3 { 3 } else { 5 }
            && !cell.starts_with(|c: char| c.is_ascii_digit() && below.len() < 3)
            && cell.matches('(').count() == cell.matches(')').count()
            && cell.chars().all(|c| c.is_alphanumeric() || " _-./#()%:?".contains(c))
    };
    let is_number = |cell: &String| cell.trim().parse::<u64>().is_ok();
    let has_numbers = (0..row.cells.len())
        .any(|column| below.iter().all(|row| row.cells.get(column).is_some_and(is_number)));
    let named = row.cells.iter().all(is_name) && !row.cells.iter().any(is_number);
    let tight = |row: &&Row| is_tight(row);
    match separator {
        b'\t' => true,
        _ if named && has_numbers && (below.len() >= 2 || is_tight(row)) => true,
        _ if named => is_tight(row) && below.iter().filter(tight).count() * 2 > below.len(),
        _ => has_numbers && below.len() >= 2 && below.iter().all(is_tight),
    }
}
