//! xlsx workbooks: every visible sheet that has a title column.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::{Columns, Row, SAMPLE_ROWS, find_header};
use crate::import::sink::{Sink, is_blank};
use crate::import::{MAX_RECORD_BYTES, MAX_WORKBOOK_BYTES, fields, too_long, unpack};
use crate::{Code, Document, Error, Result};

/// The last column of a sheet is XFD.
const MAX_COLUMNS: usize = 16_384;
/// What a gap in a row counts against the limit. It takes no room in the file, but time to fill.
const EMPTY_CELL_BYTES: usize = 4;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub fn read(input: impl Read, sink: &mut Sink<'_>) -> Result<()> {
    let mut bytes = Vec::new();
    input.take(MAX_WORKBOOK_BYTES + 1).read_to_end(&mut bytes)?;
    check_archive(&bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(&bytes[..])).map_err(damaged)?;
    let sheets = workbook.sheets_metadata().iter();
    let sheets = sheets.filter(|sheet| {
        sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible
    });
    let names: Vec<_> = sheets.map(|sheet| sheet.name.clone()).collect();

    let mut room = MAX_WORKBOOK_BYTES;
    let (mut titled, mut untitled) = (false, Vec::new());
    for name in &names {
        let mut sample = Vec::new();
        rows(&mut workbook, name, &mut room, |row| {
            sample.push(row);
            Ok(sample.len() < SAMPLE_ROWS)
        })?;
        let Some(at) = find_header(&sample, sink.options) else {
            untitled.extend(Untitled::new(name, sample));
            continue;
        };
        titled = true;
        let columns = Columns::new(&sample[at], sink.options)?;
        rows(&mut workbook, name, &mut room, |row| {
            if row.line > sample[at].line {
                columns.read(row.line, |at| row.cells.get(at).map(String::as_str), sink)?;
            }
            Ok(true)
        })?;
    }
    match &untitled[..] {
        [] => Ok(()),
        _ if titled => {
            for sheet in untitled {
                sink.report(
                    1,
                    None,
                    &format!("the sheet `{}` has no title column and was not read", sheet.name),
                );
            }
            Ok(())
        }
        [sheet] if sheet.is_list && sink.options.field.is_none() => {
            sink.refuse_fields("a sheet without a header")?;
            rows(&mut workbook, sheet.name, &mut room, |row| {
                if row.filled().count() > 1 {
                    return Err(fields::no_title(sink.options, "column", &row.cells));
                }
                row.filled().try_for_each(|title| sink.push(row.line, Document::titled(title)))?;
                Ok(true)
            })
        }
        sheets => {
            let names: Vec<_> = sheets.iter().flat_map(|sheet| sheet.names.clone()).collect();
            Err(fields::no_title(sink.options, "column", &names))
        }
    }
}

/// A sheet with rows and no title column.
struct Untitled<'a> {
    name: &'a str,
    /// The likeliest header: the first of the fullest rows.
    names: Vec<String>,
    /// Whether it has one column, which is then a plain list.
    is_list: bool,
}

impl<'a> Untitled<'a> {
    fn new(name: &'a str, sample: Vec<Row>) -> Option<Self> {
        let fullest = sample.into_iter().rev().max_by_key(|row| row.filled().count())?;
        let names: Vec<_> = fields::listed(&fullest.cells).into_iter().map(str::to_owned).collect();
        Some(Self { name, is_list: names.len() == 1, names })
    }
}

/// Calls `each` on the rows that hold anything, while it returns true. A shared string counts
/// against `room` at every use, since a small workbook can repeat a long one without end.
fn rows(
    workbook: &mut Workbook<'_>,
    sheet: &str,
    room: &mut u64,
    mut each: impl FnMut(Row) -> Result<bool>,
) -> Result<()> {
    let mut each = |row| each(row).map_err(|error: Error| error.with("sheet", sheet));
    let mut spend = |bytes: usize| -> Result<()> {
        *room = room.checked_sub(bytes as u64).ok_or_else(too_large)?;
        Ok(())
    };
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    let (mut row, mut row_bytes) = (Row { line: 0, cells: Vec::new() }, 0);
    while let Some(cell) = cells.next_cell().map_err(damaged)? {
        let text = match cell.get_value() {
            DataRef::Error(_) => String::new(),
            value => calamine::Data::from(value.clone()).to_string(),
        };
        let (line, column) = (u64::from(cell.get_position().0) + 1, cell.get_position().1 as usize);
        if column >= MAX_COLUMNS {
            return Err(damaged(format!("row {line} has a cell past the last column")));
        }
        spend(text.len() + 1)?;
        if is_blank(&text) {
            continue;
        }
        if line != row.line {
            let full = std::mem::replace(&mut row, Row { line, cells: Vec::new() });
            row_bytes = 0;
            if !full.cells.is_empty() && !each(full)? {
                return Ok(());
            }
        }
        row_bytes += text.len();
        if row_bytes > MAX_RECORD_BYTES {
            return Err(too_long(line, "the row", MAX_RECORD_BYTES));
        }
        spend(column.saturating_sub(row.cells.len()) * EMPTY_CELL_BYTES)?;
        row.cells.resize(row.cells.len().max(column + 1), String::new());
        row.cells[column] = text;
    }
    if !row.cells.is_empty() {
        each(row)?;
    }
    Ok(())
}

/// Refuses other archives by name, and a workbook that unpacks past the limit. The sizes that an
/// archive states can be false, so it is also unpacked once to nowhere.
fn check_archive(bytes: &[u8]) -> Result<()> {
    if bytes.len() as u64 > MAX_WORKBOOK_BYTES {
        return Err(too_large());
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let has =
        |part: &str| archive.file_names().flatten().any(|name| name.to_lowercase().ends_with(part));
    if !has("workbook.xml") {
        let kinds =
            [("word/document.xml", "a Word document"), ("content.xml", "an OpenDocument file")];
        let kind = kinds.iter().find(|(part, _)| has(part));
        return Err(unpack::unsupported(kind.map_or("a zip archive", |(_, name)| name)));
    }
    if archive.decompressed_size().is_some_and(|size| size > MAX_WORKBOOK_BYTES.into()) {
        return Err(too_large());
    }
    let mut room = MAX_WORKBOOK_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}

fn too_large() -> Error {
    let detail = format!(
        "the workbook unpacks to more than {} MiB; save it as CSV",
        MAX_WORKBOOK_BYTES >> 20
    );
    Error::new(Code::TooLarge, detail).with("limit", MAX_WORKBOOK_BYTES)
}

fn damaged(cause: impl Display) -> Error {
    Error::new(Code::MalformedInput, format!("the input is no readable xlsx workbook: {cause}"))
}
