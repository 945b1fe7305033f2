//! Reads and checks a whole backup before any of it is stored.

use std::borrow::Cow;
use std::collections::HashSet;
use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;
use serde::Deserialize;

use super::{Counts, FORMAT, Line};
use crate::engine::Settings;
use crate::review::Decisions;
use crate::store::check_name;
use crate::{Batch, Code, Document, Error, Result};

/// Versions stay exact as JSON numbers in every language.
const MAX_VERSION: u64 = 1 << 53;

/// One collection of a backup.
pub struct Saved {
    pub name: String,
    pub version: u64,
    pub settings: Settings,
    pub decisions: Decisions,
    pub documents: Batch,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Item<'a> {
    #[serde(borrow)]
    id: Cow<'a, str>,
    #[serde(borrow, default)]
    title: Cow<'a, str>,
    #[serde(borrow, default)]
    text: Cow<'a, str>,
    #[serde(default)]
    descriptors: Vec<Cow<'a, str>>,
}

/// The collections of a backup, or just the one named `only`.
pub fn read(input: impl Read, only: Option<&str>) -> Result<Vec<Saved>> {
    let mut input = BufReader::with_capacity(64 << 10, DecodeReaderBytes::new(input));
    let mut reader = Reader { only, ..Reader::default() };
    let mut line = Vec::new();
    let mut number = 0_u64;
    while input.read_until(b'\n', &mut line)? > 0 {
        number += 1;
        if !line.trim_ascii().is_empty() {
            reader.take(line.trim_ascii_end()).map_err(|cause| {
                let newer = cause.code == Code::NewerStore;
                let code = if newer { cause.code } else { Code::MalformedInput };
                let detail = format!("line {number} of the backup: {cause}; nothing was restored");
                Error::new(code, detail).with("line", number)
            })?;
        }
        line.clear();
    }
    if !reader.ended {
        return Err(malformed("the backup is cut short: it has no end line; nothing was restored"));
    }
    Ok(reader.saved)
}

fn malformed(detail: impl Into<String>) -> Error {
    Error::new(Code::MalformedInput, detail)
}

#[derive(Default)]
struct Reader<'a> {
    only: Option<&'a str>,
    started: bool,
    ended: bool,
    names: HashSet<String>,
    /// Whether the lines belong to a collection that is not wanted.
    skipping: bool,
    counts: Counts,
    saved: Vec<Saved>,
}

impl Reader<'_> {
    fn take(&mut self, line: &[u8]) -> Result<()> {
        let line = serde_json::from_slice::<Line<Item<'_>>>(line);
        if !self.started {
            self.started = true;
            return check_header(line.ok());
        }
        match line.map_err(|error| malformed(error.to_string()))? {
            _ if self.ended => return Err(malformed("it follows the end line")),
            Line::SynonymyBackup { .. } => return Err(malformed("a second backup starts here")),
            Line::Collection { name, version, settings } => self.begin(name, version, settings)?,
            Line::Decision(decision) => {
                decision.check()?;
                self.counts.decisions += 1;
                if let Some(saved) = self.current()? {
                    saved.decisions.extend([decision]);
                }
            }
            Line::Document(Item { id, title, text, descriptors }) => {
                self.counts.documents += 1;
                if let Some(saved) = self.current()? {
                    saved.documents.push(&Document { id: Some(id), title, text, descriptors });
                }
            }
            Line::End(counts) if counts == self.counts => self.ended = true,
            Line::End(_) => {
                let found = serde_json::json!(self.counts);
                return Err(malformed(format!("its counts differ from the lines read, {found}")));
            }
        }
        Ok(())
    }

    fn begin(&mut self, name: String, version: u64, settings: Settings) -> Result<()> {
        check_name(&name)?;
        let settings = settings.checked()?;
        if version > MAX_VERSION {
            return Err(malformed(format!("`version` must be at most {MAX_VERSION}")));
        }
        if !self.names.insert(name.clone()) {
            return Err(malformed(format!("collection `{name}` comes a second time")));
        }
        self.counts.collections += 1;
        self.skipping = self.only.is_some_and(|only| only != name);
        if !self.skipping {
            let (decisions, documents) = Default::default();
            self.saved.push(Saved { name, version, settings, decisions, documents });
        }
        Ok(())
    }

    /// The collection that the line belongs to, if it is wanted.
    fn current(&mut self) -> Result<Option<&mut Saved>> {
        if self.names.is_empty() {
            return Err(malformed("no collection line comes before it"));
        }
        Ok(self.saved.last_mut().filter(|_| !self.skipping))
    }
}

fn check_header(line: Option<Line<Item<'_>>>) -> Result<()> {
    match line {
        Some(Line::SynonymyBackup { format: FORMAT }) => Ok(()),
        Some(Line::SynonymyBackup { format }) if format > FORMAT => Err(Error::new(
            Code::NewerStore,
            format!("format {format} needs a newer synonymy, as this one knows format {FORMAT}"),
        )),
        _ => Err(malformed("this is not the start of an uncompressed synonymy backup")),
    }
}
