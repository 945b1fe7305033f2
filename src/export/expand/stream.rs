//! Many texts in, and a line of JSON out for each, in memory that does not grow with their number.

use std::io::{self, BufRead, BufReader, Read, Write};

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::{Expander, Expansion, MAX_TEXT_BYTES, too_long};
use crate::{Code, Error, Result};

const BUFFER_BYTES: usize = 64 << 10;
/// One JSON value, which may be an array of texts, is held whole.
const MAX_JSON_BYTES: usize = 16 << 20;

/// How texts are written down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum TextFormat {
    /// One text a line.
    #[serde(alias = "txt")]
    Text,
    /// A string or an object with `text` and perhaps `id`, one a line.
    #[serde(alias = "ndjson")]
    Jsonl,
    /// One such string or object, or an array of them.
    Json,
}

/// The reply to one text of a stream.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Answer<'a> {
    /// The `id` that came with the text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<Value>,
    /// Its expansion, or why it has none.
    #[serde(flatten)]
    pub outcome: Outcome<'a>,
}

/// What became of one text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(untagged)]
#[schema(as = ExpandOutcome)]
pub enum Outcome<'a> {
    /// It was expanded.
    Expanded(Expansion<'a>),
    /// It could not be read.
    Failed {
        /// The cause.
        error: Failure,
    },
}

/// Why one text of a stream has no expansion.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = ExpandFailure)]
pub struct Failure {
    /// The kind of failure.
    pub code: Code,
    /// The cause.
    pub detail: String,
}

impl Expander<'_> {
    /// Writes an [`Answer`] for each text of `input`, in order, and returns how many.
    ///
    /// Without a `format`, the first line decides. `out` is flushed before every wait for more
    /// input, so a caller may send a text and wait for its answer.
    pub fn expand_all(
        &mut self,
        input: impl Read,
        format: Option<TextFormat>,
        mut out: impl Write,
    ) -> Result<u64> {
        let mut decoder = DecodeReaderBytesBuilder::new();
        let decoded = decoder.utf8_passthru(true).strip_bom(true).build(input);
        let mut input = BufReader::with_capacity(BUFFER_BYTES, decoded);
        let mut line = Vec::new();
        while format != Some(TextFormat::Text) && line.trim_ascii().is_empty() {
            // Blank lines say nothing of the format, and stay in `line` in case they are texts.
            if line.len() > MAX_TEXT_BYTES || read_line(&mut input, &mut line)? == 0 {
                break;
            }
        }
        let format = format.map_or_else(|| detect(&line), Ok)?;
        let mut input = io::Cursor::new(std::mem::take(&mut line)).chain(input);
        if format == TextFormat::Json {
            return self.expand_json(input, &mut out);
        }
        let (mut number, mut answers, mut json) = (0, 0, Vec::new());
        loop {
            if !input.get_ref().1.buffer().contains(&b'\n') {
                out.flush()?;
            }
            line.clear();
            if read_line(&mut input, &mut line)? == 0 {
                return Ok(answers);
            }
            number += 1;
            let is_cut = line.len() > MAX_TEXT_BYTES && !line.ends_with(b"\n");
            if is_cut {
                input.skip_until(b'\n')?;
            }
            let place = |error: Error| Error::new(error.code, format!("line {number}: {error}"));
            match (format, line.trim_ascii_end()) {
                _ if is_cut => self.answer(None, Err(place(too_long())), &mut json),
                (TextFormat::Text, line) => {
                    let text = str::from_utf8(line).map_err(|_| malformed("the text is not UTF-8"));
                    self.answer(None, text.map_err(place), &mut json);
                }
                (_, []) => continue,
                (_, line) => match serde_json::from_slice::<Value>(line) {
                    Ok(item) => {
                        self.answer(item.get("id"), text_of(&item).map_err(place), &mut json)
                    }
                    Err(error) => self.answer(None, Err(place(invalid(error))), &mut json),
                },
            }
            out.write_all(&json)?;
            answers += 1;
        }
    }

    fn expand_json(&mut self, input: impl Read, out: &mut impl Write) -> Result<u64> {
        let mut json = Vec::new();
        if input.take(MAX_JSON_BYTES as u64 + 1).read_to_end(&mut json)? > MAX_JSON_BYTES {
            let detail = format!("the JSON is over {} MiB; send JSON Lines", MAX_JSON_BYTES >> 20);
            return Err(Error::new(Code::TooLarge, detail).with("limit", MAX_JSON_BYTES));
        }
        let values = serde_json::Deserializer::from_slice(&json).into_iter();
        let mut items: Vec<Value> = values.collect::<Result<_, _>>().map_err(invalid)?;
        match &mut items[..] {
            [Value::Array(inner)] => items = std::mem::take(inner),
            // With one text, its failure is that of the whole request.
            [item] if text_of(item)?.len() > MAX_TEXT_BYTES => return Err(too_long()),
            _ => {}
        }
        for item in &items {
            self.answer(item.get("id"), text_of(item), &mut json);
            out.write_all(&json)?;
        }
        out.flush()?;
        Ok(items.len() as u64)
    }

    /// Replaces `line` with the answer to `text`.
    fn answer(&mut self, id: Option<&Value>, text: Result<&str>, line: &mut Vec<u8>) {
        let outcome = match text.and_then(|text| self.expand(text)) {
            Ok(expansion) => Outcome::Expanded(expansion),
            Err(Error { code, detail, .. }) => Outcome::Failed { error: Failure { code, detail } },
        };
        line.clear();
        let answer = Answer { id: id.cloned(), outcome };
        serde_json::to_writer(&mut *line, &answer).expect("answers have string keys");
        line.push(b'\n');
    }
}

/// Appends one line, or as much of it as shows that it is too long.
fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<usize> {
    input.take(MAX_TEXT_BYTES as u64 + 2).read_until(b'\n', line)
}

/// A title may begin with a bracket or a quote, but not as JSON does.
fn detect(first_line: &[u8]) -> Result<TextFormat> {
    let marks = first_line.iter().copied().filter(|byte| !byte.is_ascii_whitespace());
    let begins_json =
        || serde_json::from_slice::<IgnoredAny>(first_line).err().is_none_or(|it| it.is_eof());
    Ok(match marks.take(2).collect::<Vec<_>>()[..] {
        [0x1f, 0x8b] => return Err(Error::new(Code::UnsupportedFormat, "unzip the texts first")),
        [b'{', b'"'] if first_line.trim_ascii_end().ends_with(b"}") => TextFormat::Jsonl,
        [b'{'] | [b'{', b'"'] => TextFormat::Json,
        [b'['] | [b'[', b'"' | b'{' | b']'] if begins_json() => TextFormat::Json,
        _ => TextFormat::Text,
    })
}

fn invalid(error: serde_json::Error) -> Error {
    malformed(format!("invalid JSON: {error}"))
}

fn text_of(item: &Value) -> Result<&str> {
    let text = item.get("text").or(item.get("title")).unwrap_or(item);
    text.as_str().ok_or_else(|| malformed("a text must be a string, or an object with a `text`"))
}

fn malformed(detail: impl Into<String>) -> Error {
    Error::new(Code::MalformedInput, detail)
}
