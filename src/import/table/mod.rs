//! Tables: which row is the header, and what its columns give.

pub mod delimited;
pub mod layout;
pub mod workbook;

use super::fields::{self, Record, Role, is_named};
use super::sink::{Sink, is_blank};
use super::{ImportOptions, malformed};
use crate::{Code, Error, Result};

/// How many rows may stand above the header, with those that show it to be one.
const SAMPLE_ROWS: usize = 100;

struct Row {
    line: u64,
    cells: Vec<String>,
}

impl Row {
    /// The number of cells up to the last that holds anything.
    fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !is_blank(cell)).map_or(0, |last| last + 1)
    }

    fn filled(&self) -> impl Iterator<Item = &String> {
        self.cells.iter().filter(|cell| !is_blank(cell))
    }

    /// Whether these are Web of Science's two-letter names. In any other row `TI` is titanium.
    fn is_tagged(&self) -> bool {
        let names = || self.filled().map(|cell| cell.trim());
        let has = |tag: &str| names().any(|name| name.eq_ignore_ascii_case(tag));
        has("TI")
            && ["AB", "AU", "DI", "PT", "PY", "SO", "UT"].into_iter().any(has)
            && !names().any(|name| name.contains(' '))
    }

    fn roles(&self, options: &ImportOptions) -> impl Iterator<Item = Role> {
        let role_of = if self.is_tagged() { Role::of_science_tag } else { Role::of_name };
        self.cells.iter().map(move |name| role_of(name.trim()).under(options, name))
    }

    fn names_title(&self, options: &ImportOptions) -> bool {
        self.roles(options).any(|role| matches!(role, Role::Title(_)))
    }
}

/// The position of the row that names a title column. A note above the table, such as
/// "Title: my search", is told from it by being narrower than the rows below.
fn find_header(rows: &[Row], options: &ImportOptions) -> Option<usize> {
    let mut named = (0..rows.len()).filter(|&at| rows[at].names_title(options));
    let spans_table = |&at: &usize| {
        let below = &rows[at + 1..];
        below.iter().filter(|row| row.width() > rows[at].width()).count() * 2 <= below.len()
    };
    named.clone().find(spans_table).or_else(|| named.next())
}

/// The columns that matter.
struct Columns {
    used: Vec<(usize, Role, String)>,
}

impl Columns {
    fn new(header: &Row, options: &ImportOptions) -> Result<Self> {
        let named = header.roles(options).zip(&header.cells).enumerate();
        let used: Vec<_> = named
            .filter(|(_, (role, name))| *role != Role::Other || is_named(&options.id_field, name))
            .map(|(at, (role, name))| (at, role, name.trim().to_owned()))
            .collect();
        let rank = |role: Role| if let Role::Title(rank) = role { Some(rank) } else { None };
        let Some(best) = used.iter().filter_map(|(_, role, _)| rank(*role)).min() else {
            return Err(fields::no_title(options, "column", &header.cells));
        };
        if let [(_, _, name), _, ..] =
            &used.iter().filter(|column| rank(column.1) == Some(best)).collect::<Vec<_>>()[..]
        {
            let error =
                malformed(header.line, format!("two columns are named `{name}`; rename one"));
            return Err(Error { code: Code::NoTitleField, ..error }
                .with("columns", fields::listed(&header.cells)));
        }
        if options.id_field.is_some()
            && !used.iter().any(|(.., name)| is_named(&options.id_field, name))
        {
            let names = fields::listed(&header.cells);
            let rule = format!("must be one of the columns: {}", names.join(", "));
            return Err(Error::parameter("id_field", rule).with("columns", names));
        }
        Ok(Self { used })
    }

    /// Reads a row that is not blank.
    fn read<'a>(
        &'a self,
        line: u64,
        cell: impl Fn(usize) -> Option<&'a str>,
        sink: &mut Sink<'_>,
    ) -> Result<()> {
        let cells =
            self.used.iter().map(|(at, role, name)| (*role, name, cell(*at).unwrap_or_default()));
        // Exports that were joined end to end repeat their header.
        if cells.clone().all(|(_, name, value)| name == value.trim()) {
            return Ok(());
        }
        let mut record = Record::default();
        for (role, name, value) in cells {
            record.add(sink.options, role, name, value);
        }
        let document = record.document(sink);
        sink.push(line, document)
    }
}
