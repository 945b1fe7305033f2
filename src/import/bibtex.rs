//! BibTeX and BibLaTeX. The parser gets one entry at a time, so that a broken one costs only itself.
//! Titles keep their LaTeX, which is the tokenizer's to read.

use std::collections::HashMap;

use biblatex::{EntryType, Pair, RawBibliography, RawChunk};

use super::fields::{Names, Record, Role, is_named};
use super::sink::{Sink, is_blank};
use super::{MAX_RECORD_BYTES, decode::Text, lines::Lines, malformed, too_long};
use crate::Result;

/// The entry type after the `@` with which `text` begins, and what follows it.
fn split_type(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('@')?.trim_start();
    let (kind, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    (!kind.is_empty()).then(|| (kind, rest.trim_start()))
}

fn is_known(kind: &str) -> bool {
    !matches!(EntryType::new(kind), EntryType::Unknown(_))
}

/// Whether an entry opens at the start of `text`. Its bracket may stand on the next line.
fn opens_entry(text: &str) -> bool {
    split_type(text).is_some_and(|(kind, rest)| rest.starts_with(['{', '(']) || is_known(kind))
}

/// Whether `text` begins with an entry, and not with a title such as "@home (a study)".
pub fn begins(text: &str) -> bool {
    let Some((kind, rest)) = split_type(text.trim_start_matches([' ', '\t'])) else { return false };
    let Some(body) = rest.strip_prefix(['{', '(']) else { return false };
    let before_value = body.split_once('=').map(|(before, _)| before);
    let is_word = |text: &str| text.split_whitespace().count() <= 1;
    match kind.to_lowercase().as_str() {
        "comment" | "preamble" => rest.starts_with('{'),
        "string" => before_value.is_some_and(is_word),
        _ if is_known(kind) && rest.starts_with('{') => {
            before_value.is_some() || body.lines().next().is_some_and(is_word)
        }
        _ => before_value
            .and_then(|text| text.split_once(','))
            .is_some_and(|(key, name)| is_word(key) && is_word(name)),
    }
}

/// An entry as far as it has been read, with braces for every kind of delimiter.
#[derive(Default)]
struct Entry {
    line: u64,
    text: String,
    is_comment: bool,
    depth: usize,
    quoted: bool,
    parenthesised: bool,
}

impl Entry {
    /// Takes characters until the entry closes, and then returns the rest of the line.
    fn take<'a>(&mut self, line: &'a str) -> Option<&'a str> {
        let mut escaped = false;
        for (at, c) in line.char_indices() {
            let c = match (c, self.depth) {
                _ if escaped => c,
                ('%', 1) if !self.is_comment => break,
                ('(', 0) => {
                    self.parenthesised = true;
                    '{'
                }
                (')', 1) if self.parenthesised => '}',
                // The parser would end a quoted value at a quotation mark inside its braces.
                ('"', 1 | 2) if !self.is_comment && self.quoted == (self.depth == 2) => {
                    self.quoted = !self.quoted;
                    if self.quoted { '{' } else { '}' }
                }
                _ => c,
            };
            self.text.push(c);
            match c {
                _ if escaped => {}
                '{' => self.depth += 1,
                '}' if self.depth <= 1 => return Some(&line[at + 1..]),
                '}' => self.depth -= 1,
                _ => {}
            }
            escaped = c == '\\' && !escaped;
        }
        self.text.push('\n');
        None
    }
}

pub fn read(text: Text<'_>, sink: &mut Sink<'_>) -> Result<()> {
    let mut lines = Lines::new(text);
    let mut reader = Reader::default();
    let mut open: Option<Entry> = None;
    let (mut any_entry, mut first_prose) = (false, None);
    while let Some((number, mut rest)) = lines.next()? {
        if opens_entry(rest.trim_start())
            && let Some(entry) = open.take_if(|entry| !entry.is_comment)
        {
            sink.skip(entry.line, UNCLOSED);
        }
        loop {
            if open.is_none() {
                rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
                let Some((kind, _)) = split_type(rest).filter(|_| opens_entry(rest)) else {
                    first_prose = first_prose
                        .or((!is_blank(rest) && !rest.starts_with('%')).then_some(number));
                    break;
                };
                let is_comment = ["comment", "preamble"].contains(&&*kind.to_lowercase());
                open =
                    Some(Entry { line: number, is_comment, text: "@".into(), ..Entry::default() });
                rest = rest[1..].trim_start();
                any_entry = true;
            }
            let Some(entry) = &mut open else { break };
            let after = entry.take(rest);
            if entry.text.len() > MAX_RECORD_BYTES {
                return Err(too_long(entry.line, "the entry", MAX_RECORD_BYTES));
            }
            let Some(after) = after else { break };
            if !entry.is_comment {
                reader.entry(entry, sink)?;
            }
            (open, rest) = (None, after);
        }
    }
    match (open, first_prose) {
        (Some(entry), _) if entry.is_comment => {
            return Err(malformed(entry.line, "the comment is never closed"));
        }
        (Some(entry), _) => sink.skip(entry.line, UNCLOSED),
        (None, Some(line)) if !any_entry => {
            return Err(malformed(line, "expected an entry such as `@article{`"));
        }
        _ => {}
    }
    reader.names.check(sink.options)
}

const UNCLOSED: &str = "the entry is broken: a brace or quotation mark is never closed";

#[derive(Default)]
struct Reader {
    names: Names,
    /// What `@string` has defined, by lower-case name.
    strings: HashMap<String, String>,
    /// The bytes that definitions have been expanded to, less the bytes of the entries that use them.
    growth: usize,
}

impl Reader {
    fn entry(&mut self, entry: &Entry, sink: &mut Sink<'_>) -> Result<()> {
        let (line, options) = (entry.line, sink.options);
        let parsed = match RawBibliography::parse(&entry.text) {
            Ok(parsed) => parsed,
            Err(error) => {
                sink.skip(line, &format!("the entry is broken: {}", error.kind));
                return Ok(());
            }
        };
        self.growth = self.growth.saturating_sub(4 * entry.text.len());
        for pair in &parsed.abbreviations {
            if let Some(value) = self.value(line, pair)? {
                self.strings.insert(pair.key.v.to_lowercase(), value);
            }
        }
        let Some(parsed) = parsed.entries.first() else { return Ok(()) };

        let mut fields = vec![(Role::Other, "key", parsed.v.key.v.to_owned())];
        for pair in &parsed.v.fields {
            let name = pair.key.v;
            let role = Role::of_name(name).under(options, name);
            self.names.note(name, options.field.is_none() || is_named(&options.field, name));
            if role == Role::Other && !is_named(&options.id_field, name) {
                continue;
            }
            match self.value(line, pair)? {
                Some(value) => fields.push((role, name, value)),
                None if matches!(role, Role::Title(_)) => {
                    sink.skip(line, "the title uses a name that no `@string` defines");
                    return Ok(());
                }
                None => {}
            }
        }
        let mut record = Record::default();
        for (role, name, value) in &fields {
            record.add(options, *role, name, unbraced(value));
        }
        let document = record.document(sink);
        sink.push(line, document)
    }

    /// A field's text, unless it uses a name that is not defined.
    fn value(&mut self, line: u64, pair: &Pair<'_>) -> Result<Option<String>> {
        let mut value = String::new();
        for chunk in &pair.value.v {
            match chunk.v {
                RawChunk::Normal(text) => value += text,
                RawChunk::Abbreviation(name) => {
                    let Some(text) = self.strings.get(&name.to_lowercase()) else {
                        return Ok(None);
                    };
                    // Definitions that use each other can double at every step.
                    self.growth += text.len();
                    if self.growth > MAX_RECORD_BYTES {
                        return Err(too_long(
                            line,
                            "the text that `@string` expands to",
                            MAX_RECORD_BYTES,
                        ));
                    }
                    value += text;
                }
            }
        }
        Ok(Some(value))
    }
}

/// A value without the pair of braces that keeps the case of all of it.
fn unbraced(value: &str) -> &str {
    let value = value.trim();
    let Some(inner) = value.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) else {
        return value;
    };
    let balance = inner.bytes().try_fold(0usize, |depth, byte| match byte {
        b'{' => Some(depth + 1),
        b'}' => depth.checked_sub(1),
        _ => Some(depth),
    });
    if balance == Some(0) { inner } else { value }
}
