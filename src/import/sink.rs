//! Where every reader's records go: tidied, held to the limits, and counted.

use std::borrow::Cow;

use icu_normalizer::ComposingNormalizerBorrowed;

use super::{Format, ImportOptions, MAX_ID_BYTES, MAX_PROBLEMS, MAX_RECORDS};
use super::{Problem, Source, too_long};
use crate::analysis::MAX_UNIT_BYTES;
use crate::{Batch, Code, Document, Error, Result};

static NFC: ComposingNormalizerBorrowed<'_> = ComposingNormalizerBorrowed::new_nfc();
/// `admit` is asked each time the batch has grown by this much.
const STEP_BYTES: usize = 16 << 10;

pub struct Sink<'a> {
    pub options: &'a ImportOptions,
    batch: &'a mut Batch,
    admit: &'a dyn Fn(u64) -> Result<()>,
    admitted: usize,
    source: Source,
    /// Whether any record had a value in the field that `id_field` names.
    pub found_id_field: bool,
}

impl<'a> Sink<'a> {
    pub fn new(
        options: &'a ImportOptions,
        batch: &'a mut Batch,
        admit: &'a dyn Fn(u64) -> Result<()>,
    ) -> Self {
        Self {
            options,
            batch,
            admit,
            admitted: 0,
            source: Source::default(),
            found_id_field: false,
        }
    }

    /// Adds the record that starts on `line`, or skips it when nothing in it can be counted.
    pub fn push(&mut self, line: u64, mut document: Document<'_>) -> Result<()> {
        tidy(&mut document.title);
        if !document.text.is_empty() {
            document.text = NFC.normalize(&paragraphs(&document.text)).into_owned().into();
        }
        document.descriptors.iter_mut().for_each(tidy);
        document.descriptors.retain(|descriptor| !descriptor.is_empty());
        if document.title.is_empty() && document.text.is_empty() && document.descriptors.is_empty()
        {
            self.skip(line, "the record has no title");
            return Ok(());
        }
        if document.title.len() > MAX_UNIT_BYTES {
            let mut error = too_long(line, "the title", MAX_UNIT_BYTES);
            error.detail += "; send running text as the `text` of a JSON item";
            return Err(error);
        }
        if document.descriptors.iter().any(|descriptor| descriptor.len() > MAX_UNIT_BYTES) {
            return Err(too_long(line, "a descriptor", MAX_UNIT_BYTES));
        }
        if document.id.as_ref().is_some_and(|id| id.len() > MAX_ID_BYTES) {
            return Err(too_long(line, "the id", MAX_ID_BYTES));
        }
        if self.source.records == MAX_RECORDS {
            let detail =
                format!("line {line}: more than {MAX_RECORDS} records; send them in parts");
            let error = Error::new(Code::TooLarge, detail);
            return Err(error.with("line", line).with("limit", MAX_RECORDS));
        }
        self.batch.push(&document);
        self.source.records += 1;
        if self.batch.memory_bytes() >= self.admitted + STEP_BYTES {
            self.admitted = self.batch.memory_bytes();
            (self.admit)(self.admitted as u64)?;
        }
        Ok(())
    }

    pub fn skip(&mut self, line: u64, reason: &str) {
        self.source.skipped += 1;
        self.report(line, Some(self.source.records + self.source.skipped), reason);
    }

    pub fn report(&mut self, line: u64, record: Option<u64>, reason: &str) {
        if self.source.problems.len() < MAX_PROBLEMS {
            self.source.problems.push(Problem { line, record, reason: reason.to_owned() });
        }
    }

    /// Notes where titles come from. The first field stands.
    pub fn titles_from(&mut self, field: &str) {
        self.source.field.get_or_insert_with(|| field.to_owned());
    }

    /// Fails if an option names a field, since `what` has none.
    pub fn refuse_fields(&self, what: &str) -> Result<()> {
        let options = [("field", &self.options.field), ("id_field", &self.options.id_field)];
        match options.iter().find(|(_, value)| value.is_some()) {
            Some((name, _)) => Err(Error::parameter(name, format!("does not apply to {what}"))),
            None => Ok(()),
        }
    }

    pub fn finish(self, format: Format) -> Result<Source> {
        match &self.options.id_field {
            Some(name) if self.source.records > 0 && !self.found_id_field => {
                Err(Error::parameter("id_field", format!("is `{name}`, which no record has")))
            }
            _ => Ok(Source { format, ..self.source }),
        }
    }
}

pub fn is_space(c: char) -> bool {
    c.is_whitespace() || c.is_ascii_control() || c == '\u{feff}'
}

pub fn is_blank(text: &str) -> bool {
    text.chars().all(is_space)
}

/// Trims, leaves one space for each run of white space, and composes accents, so that copies of a
/// title are one document. Tidy text is not copied.
fn tidy(text: &mut Cow<'_, str>) {
    if let Cow::Borrowed(borrowed) = text {
        *borrowed = borrowed.trim_matches(is_space);
        if is_plain(borrowed.as_bytes()) {
            return;
        }
    }
    if text.split(' ').any(|word| word.is_empty() || word.contains(is_space)) {
        let words: Vec<_> = text.split(is_space).filter(|word| !word.is_empty()).collect();
        *text = words.join(" ").into();
    }
    if let Cow::Owned(composed) = NFC.normalize(text) {
        *text = composed.into();
    }
}

/// Whether trimmed text is printable ASCII with single spaces.
fn is_plain(bytes: &[u8]) -> bool {
    // Without an early exit this compiles to vector instructions.
    let pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
    pairs.fold(true, |plain, (&a, &b)| {
        plain & (b' '..=b'~').contains(&a) & ((a != b' ') | (b != b' '))
    })
}

/// Joins wrapped lines, and keeps the empty line between paragraphs, which ends a sentence.
fn paragraphs(text: &str) -> String {
    let mut joined = String::with_capacity(text.len());
    let mut gap = "";
    for line in text.lines() {
        if is_blank(line) && !joined.is_empty() {
            gap = "\n\n";
        }
        for word in line.split(is_space).filter(|word| !word.is_empty()) {
            joined.extend([gap, word]);
            gap = " ";
        }
    }
    joined
}
