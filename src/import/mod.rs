//! Files to documents. The content decides the format, and the input is read once, as a stream.
//!
//! ```
//! use synonymy::{Batch, import};
//!
//! let file = "Beta decay of tritium\nNeutron capture in gold\n";
//! let mut batch = Batch::default();
//! let source = import::read(file.as_bytes(), &Default::default(), &mut batch)?;
//! assert_eq!((source.format, batch.len()), (import::Format::Text, 2));
//! # Ok::<(), synonymy::Error>(())
//! ```

mod bibtex;
mod decode;
mod detect;
mod fields;
mod identity;
mod json;
mod lines;
mod sink;
mod table;
mod tagged;
mod unpack;
pub mod vocabulary;

use std::io::{BufRead, Read};

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::{Batch, Error, Result};
use decode::Text;
use sink::Sink;
use tagged::Dialect;

/// The most bytes in one input, after decompression.
pub const MAX_INPUT_BYTES: u64 = 4 << 30;
/// The most records in one input.
pub const MAX_RECORDS: u64 = 50_000_000;
/// The most bytes in one line, table row, JSON item or bibliographic record.
pub const MAX_RECORD_BYTES: usize = 8 << 20;
/// The most bytes in an id.
pub const MAX_ID_BYTES: usize = 1024;
/// How deep arrays and objects may nest in JSON.
pub const MAX_JSON_DEPTH: usize = 64;
/// The most bytes in an xlsx workbook, packed or unpacked. A workbook is held in memory.
pub const MAX_WORKBOOK_BYTES: u64 = 256 << 20;
/// How many [`Problem`]s a [`Source`] lists.
pub const MAX_PROBLEMS: usize = 20;

/// A kind of file that holds titles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// One title a line.
    #[default]
    #[serde(alias = "txt", alias = "plain", alias = "lines")]
    Text,
    /// One item, an array of items, or an object that holds the array. CSL-JSON is such an array.
    #[serde(alias = "csl", alias = "csl-json", alias = "csljson")]
    Json,
    /// One JSON item a line.
    #[serde(alias = "ndjson")]
    Jsonl,
    /// A table with commas, semicolons, bars or tabs between its cells.
    Csv,
    /// A table with tabs between its cells.
    Tsv,
    /// An Excel workbook.
    Xlsx,
    /// RIS, which most reference managers and databases export.
    Ris,
    /// PubMed's tagged text.
    #[serde(alias = "nbib", alias = "pubmed")]
    Medline,
    /// Web of Science's tagged text.
    Wos,
    /// BibTeX or BibLaTeX.
    #[serde(alias = "bib", alias = "biblatex")]
    Bibtex,
}

/// How to read an input. By default its content decides.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema, IntoParams)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub struct ImportOptions {
    /// The format, where the content should not decide.
    #[param(inline)]
    pub format: Option<Format>,
    /// The column, member or tag that holds the title.
    pub field: Option<String>,
    /// The column, member or tag that holds the id, in place of the DOI or accession number.
    pub id_field: Option<String>,
    /// The encoding of text that has no byte-order mark, such as `windows-1252`. UTF-8 by default.
    pub charset: Option<String>,
    /// Whether a record's abstract counts beside its title.
    pub abstracts: bool,
    /// The sender declared a JSON media type, so that without a `format` nothing else is read.
    #[serde(skip)]
    pub declared_json: bool,
}

/// What was read from one input.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Source {
    /// The format that it was read as.
    pub format: Format,
    /// The column, member or tag that gave the first title. A list of bare titles has none.
    pub field: Option<String>,
    /// The records that became documents.
    pub records: u64,
    /// The records that were left out.
    pub skipped: u64,
    /// The first of the records that were left out, and the sheets that were.
    pub problems: Vec<Problem>,
}

/// A record that was left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Problem {
    /// The line on which it starts, or its row in a workbook, from 1.
    pub line: u64,
    /// Its place among the records of the input, from 1. A sheet has none.
    pub record: Option<u64>,
    /// Why it was left out.
    pub reason: String,
}

/// Appends the documents of `input` to `into`.
///
/// After an error `into` holds the documents that came before it, so drop the batch.
pub fn read(input: impl Read, options: &ImportOptions, into: &mut Batch) -> Result<Source> {
    read_within(input, options, into, &|_| Ok(()))
}

/// [`read`], which asks `admit` as `into` grows whether it may take that many bytes of memory.
pub fn read_within(
    input: impl Read,
    options: &ImportOptions,
    into: &mut Batch,
    admit: &dyn Fn(u64) -> Result<()>,
) -> Result<Source> {
    let mut sink = Sink::new(options, into, admit);
    let bytes = unpack::open(input)?;
    let is_open = options.format.is_none() && !options.declared_json;
    if options.format == Some(Format::Xlsx) || is_open && unpack::is_zip(&bytes) {
        table::workbook::read(bytes, &mut sink)?;
        return sink.finish(Format::Xlsx);
    }
    let mut text = Text::new(bytes, options.charset.as_deref())?;
    let head = text.head()?;
    let mut format = match options.format {
        Some(format) => format,
        None if options.declared_json => Format::Json,
        None => detect::format(&head, options)?,
    };
    match format {
        Format::Text => lines::read(text, &mut sink)?,
        Format::Json | Format::Jsonl => format = json::read(text, &mut sink)?,
        Format::Csv | Format::Tsv => table::delimited::read(text, &head, &mut sink)?,
        Format::Xlsx => unreachable!("a workbook is not text"),
        Format::Ris => tagged::read(text, Dialect::Ris, &mut sink)?,
        Format::Medline => tagged::read(text, Dialect::Medline, &mut sink)?,
        Format::Wos => tagged::read(text, Dialect::WebOfScience, &mut sink)?,
        Format::Bibtex => bibtex::read(text, &mut sink)?,
    }
    sink.finish(format)
}

/// The text of `input` as UTF-8: gunzipped, decoded, without a byte-order mark, and with `\n` for
/// every kind of line end. Reading fails, with an [`Error`] that names the line, on bytes that are
/// not text in `charset`.
pub fn text<'a, R: Read + 'a>(
    input: R,
    charset: Option<&str>,
) -> Result<impl BufRead + use<'a, R>> {
    Text::new(unpack::open(input)?, charset)
}

/// The bytes of `input`, gunzipped if it is gzipped, and with no limit on their number.
pub fn gunzipped<'a>(input: impl Read + 'a) -> Result<impl Read + 'a> {
    unpack::gunzip(input, u64::MAX)
}

fn malformed(line: u64, cause: impl std::fmt::Display) -> Error {
    Error::new(crate::Code::MalformedInput, format!("line {line}: {cause}")).with("line", line)
}

fn too_long(line: u64, what: &str, limit: usize) -> Error {
    let detail = format!("line {line}: {what} is longer than the limit of {limit} bytes");
    Error::new(crate::Code::TooLarge, detail).with("line", line).with("limit", limit)
}
