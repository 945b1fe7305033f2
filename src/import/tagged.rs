//! RIS, MEDLINE and Web of Science: records of lines that begin with a tag.

use std::ops::Range;

use super::fields::{Names, Record, Role, is_named};
use super::identity::Register;
use super::sink::{Sink, is_blank};
use super::{MAX_RECORD_BYTES, decode::Text, lines::Lines, malformed, too_long};
use crate::Result;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// `TI  - A title`, from `TY` to `ER`.
    Ris,
    /// `TI  - A title`, from one `PMID` to the next.
    Medline,
    /// `TI A title`, from `PT` to `ER`.
    WebOfScience,
}

impl Dialect {
    /// The tag and the value on a line that begins a field.
    fn split(self, line: &str) -> Option<(&str, &str)> {
        let line = if self == Self::Ris { line.trim_start() } else { line };
        let length = line
            .bytes()
            .take_while(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit())
            .count();
        let (tag, rest) = line.split_at(length);
        let value = match (self, length) {
            (Self::WebOfScience, 2) => rest,
            (Self::Ris, 2) if tag == "ER" && is_blank(rest) => rest,
            (Self::Ris, 2) if rest.starts_with(char::is_whitespace) => {
                rest.trim_start().strip_prefix(['-', '–'])?
            }
            (Self::Medline, 2..=4) => rest.trim_start().strip_prefix(['-', '–'])?,
            _ => return None,
        };
        let sound = !tag.starts_with(|c: char| c.is_ascii_digit())
            && (value.is_empty() || value.starts_with(char::is_whitespace));
        sound.then(|| (tag, value.trim()))
    }

    fn first_tag(self) -> &'static str {
        match self {
            Self::Ris => "TY",
            Self::Medline => "PMID",
            Self::WebOfScience => "PT",
        }
    }

    /// Whether a file in this dialect can begin with these two lines.
    pub fn begins(self, line: &str, next: &str) -> bool {
        let Some((tag, value)) = self.split(line) else { return false };
        match (self, tag, self.split(next)) {
            (Self::Ris, "TY", next) => next.is_some() || line.starts_with("TY  - "),
            (Self::Ris, _, Some(_)) => {
                [line, next].iter().all(|line| line.get(2..6) == Some("  - "))
            }
            (Self::Medline, "PMID", _) => value.parse::<u64>().is_ok(),
            (Self::WebOfScience, "FN", Some(("VR", version))) => version.parse::<f32>().is_ok(),
            (Self::WebOfScience, "PT", Some(_)) => value.len() == 1,
            _ => false,
        }
    }

    /// `database` is the record's `DB`, in lower case: RIS has no tag for a PMID, so each picks its own.
    fn role(self, tag: &str, value: &str, database: &str) -> Role {
        match (self, tag) {
            (Self::WebOfScience, _) => Role::of_science_tag(tag),
            (_, "TI") => Role::Title(0),
            (_, "AB") | (Self::Ris, "N2") | (Self::Medline, "OAB") => Role::Abstract,
            (Self::Ris, "T1") | (Self::Medline, "BTI") => Role::Title(1),
            (Self::Ris, "CT" | "BT") | (Self::Medline, "TT") => Role::Title(2),
            (Self::Ris, "DO") => Role::Number(Register::Doi),
            (Self::Ris, "AN" | "ID" | "L2" | "L3" | "M3" | "UR")
                if !value.bytes().all(|b| b.is_ascii_digit()) =>
            {
                Role::Link
            }
            (Self::Ris, _) => match (database, tag) {
                ("scopus", "C2") | ("embase", "C5") | ("pubmed" | "medline", "AN") => {
                    Role::Number(Register::Pubmed)
                }
                _ => Role::Other,
            },
            (Self::Medline, "PMID") => Role::Number(Register::Pubmed),
            (Self::Medline, "AID" | "LID") if value.ends_with("[doi]") => {
                Role::Number(Register::Doi)
            }
            (Self::Medline, _) => Role::Other,
        }
    }
}

/// The fields of the record being read.
#[derive(Default)]
struct Entry {
    line: u64,
    text: String,
    /// Where each tag and its value lie in `text`.
    fields: Vec<(Range<usize>, Range<usize>)>,
}

impl Entry {
    fn add(&mut self, line: u64, tag: &str, value: &str) {
        if self.fields.is_empty() {
            self.line = line;
        }
        let (start, middle) = (self.text.len(), self.text.len() + tag.len());
        self.text.extend([tag, value]);
        self.fields.push((start..middle, middle..self.text.len()));
    }

    fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        self.fields.iter().map(|(tag, value)| (&self.text[tag.clone()], &self.text[value.clone()]))
    }

    fn has(&self, tag: &str) -> bool {
        self.fields().any(|field| field.0 == tag)
    }

    fn finish(&mut self, dialect: Dialect, names: &mut Names, sink: &mut Sink<'_>) -> Result<()> {
        if self.fields.is_empty() {
            return Ok(());
        }
        let database =
            self.fields().find(|field| field.0 == "DB").unwrap_or_default().1.to_lowercase();
        let mut record = Record::default();
        for (tag, value) in self.fields() {
            let role = dialect.role(tag, value, &database).under(sink.options, tag);
            names.note(tag, sink.options.field.is_none() || is_named(&sink.options.field, tag));
            record.add(sink.options, role, tag, value);
        }
        let document = record.document(sink);
        sink.push(self.line, document)?;
        self.text.clear();
        self.fields.clear();
        Ok(())
    }
}

pub fn read(text: Text<'_>, dialect: Dialect, sink: &mut Sink<'_>) -> Result<()> {
    let mut lines = Lines::new(text);
    let (mut entry, mut names) = (Entry::default(), Names::default());
    // Whether the open record has had its first tag, which some programs do not write first.
    let mut begun = false;
    let (mut any_tag, mut first_stray) = (false, None);
    while let Some((number, line)) = lines.next()? {
        let field = dialect.split(line);
        any_tag |= field.is_some();
        match (field, entry.fields.last_mut()) {
            (Some(("FN" | "VR" | "EF", _)), None) => {}
            (Some(("ER", _)), _) => {
                entry.finish(dialect, &mut names, sink)?;
                begun = false;
            }
            (Some((tag, value)), _) => {
                if tag == dialect.first_tag() && std::mem::replace(&mut begun, true) {
                    entry.finish(dialect, &mut names, sink)?;
                }
                if dialect == Dialect::Medline && tag == "TI" && entry.has(tag) {
                    return Err(malformed(
                        number,
                        "a second title in one record; is a `PMID` line missing?",
                    ));
                }
                entry.add(number, tag, value);
            }
            (None, _) if is_blank(line) => {}
            (None, Some((_, value))) => {
                entry.text.extend([" ", line.trim()]);
                value.end = entry.text.len();
            }
            // Databases write their name, a count or a link between records.
            (None, None) => first_stray = first_stray.or(Some(number)),
        }
        if entry.text.len() > MAX_RECORD_BYTES {
            return Err(too_long(entry.line, "the record", MAX_RECORD_BYTES));
        }
    }
    if let (false, Some(line)) = (any_tag, first_stray) {
        return Err(malformed(
            line,
            format!("expected a record that begins with `{}`", dialect.first_tag()),
        ));
    }
    if dialect != Dialect::Medline && !entry.fields.is_empty() {
        return Err(malformed(
            entry.line,
            "the record has no closing `ER` line; the file may be cut short",
        ));
    }
    entry.finish(dialect, &mut names, sink)?;
    names.check(sink.options)
}
