//! Which format the first lines are in. Titles can begin with anything, so each test asks for more
//! than a first character; but a broken file must still be known, to be refused and not counted.

use serde::de::IgnoredAny;

use super::{Format, ImportOptions, bibtex, table::layout::Layout, tagged::Dialect, unpack};
use crate::Result;

/// How many lines of notes may stand above the first record. `%` comments do not count.
const MAX_NOTES: usize = 30;

const MARKUP: [(&str, &str); 4] = [
    ("<?xml", "an XML file"),
    ("<!doctype ", "an HTML or XML file"),
    ("<html", "an HTML page"),
    ("<svg", "an SVG image"),
];

pub fn format(head: &str, options: &ImportOptions) -> Result<Format> {
    let start = head.trim_start().chars().take(10).collect::<String>().to_lowercase();
    if let Some((_, name)) = MARKUP.iter().find(|(mark, _)| start.starts_with(mark)) {
        return Err(unpack::unsupported(name));
    }
    if is_json(head) {
        return Ok(Format::Json);
    }
    // A cell can hold a BibTeX entry and a record can hold commas: what starts first holds the other.
    let table = Layout::find(head, options)
        .map(|layout| (layout.is_titled(options).then(|| layout.line()), layout.format()));
    Ok(match (first_record(head), table) {
        (Some((record, _)), Some((header, table))) if header.is_some_and(|line| line < record) => {
            table
        }
        (Some((_, format)), _) | (None, Some((_, format))) => format,
        (None, None) if holds_json(head) => Format::Json,
        (None, None) => Format::Text,
    })
}

/// The line and the format of the first bibliographic record.
fn first_record(head: &str) -> Option<(u64, Format)> {
    let starts = std::iter::once(0).chain(head.match_indices('\n').map(|(at, _)| at + 1));
    let rests = (1..).zip(starts.map(|start| &head[start..]));
    let written =
        rests.filter(|(_, rest)| !matches!(first_line(rest).chars().next(), None | Some('%')));
    written.take(MAX_NOTES).find_map(|(number, rest)| {
        let mut lines = rest.lines().filter(|line| !line.trim().is_empty());
        let (line, next) = (lines.next()?, lines.next().unwrap_or_default());
        let tagged = [
            (Dialect::Medline, Format::Medline),
            (Dialect::Ris, Format::Ris),
            (Dialect::WebOfScience, Format::Wos),
        ];
        let tagged = tagged.into_iter().find(|(dialect, _)| dialect.begins(line, next));
        let format =
            tagged.map(|(_, format)| format).or(bibtex::begins(rest).then_some(Format::Bibtex));
        Some((number, format?))
    })
}

fn is_json(head: &str) -> bool {
    let head = head.trim_start();
    opens_object(head) || opens_array(head) || is_string_lines(head)
}

/// Whether JSON stands under a comment, a code fence or a damaged line, which is then the error.
fn holds_json(head: &str) -> bool {
    let is_remark = |line: &&str| {
        line.is_empty() || ["```", "//", "/*", "#"].iter().any(|mark| line.starts_with(mark))
    };
    let mut lines = head.lines().map(str::trim).take(MAX_NOTES);
    let is_item =
        |line: &str| line.starts_with("{\"") && serde_json::from_str::<IgnoredAny>(line).is_ok();
    let below: Vec<_> = lines.clone().skip_while(is_remark).collect();
    is_json(&below.join("\n")) || lines.any(is_item)
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default().trim()
}

/// True of `{"title": …` and of its misspellings, but not of `{\it Ab initio}` or `{X}: a study`.
fn opens_object(text: &str) -> bool {
    let Some(rest) = first_line(text).strip_prefix('{').map(str::trim_start) else { return false };
    let quotes = ['"', '\'', '“', '”'];
    let after_name =
        rest.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_' || quotes.contains(&c));
    let value = after_name.trim_start().strip_prefix(':').map(str::trim_start);
    matches!(rest, "" | "}")
        || rest.strip_prefix('"').is_some_and(|rest| !is_prose(after_string(rest, '"')))
        || value.is_some_and(|value| value.starts_with(quotes) || value.starts_with(['[', '{']))
        || value.is_some() && rest.contains(quotes) && rest.ends_with('}')
}

/// True of `["a", "b"` and `[{`, but not of `[Article in German]` or `["Quoted" words].`
fn opens_array(text: &str) -> bool {
    let line = first_line(text);
    let Some(rest) = line.strip_prefix('[').map(str::trim_start) else { return false };
    match rest.chars().next() {
        None => true,
        Some('{') => opens_object(rest) || rest.starts_with("{}"),
        // PubMed puts a translated title in brackets, with a full stop after them.
        _ if line.ends_with("].") => false,
        Some(quote @ ('"' | '\'')) => !is_prose(after_string(&rest[1..], quote)),
        Some('[') if rest.trim_start_matches(['[', ' ']).starts_with(['"', '{']) => true,
        _ if line.bytes().all(|byte| byte == b'[') => true,
        _ => serde_json::from_str::<IgnoredAny>(text).is_ok(),
    }
}

/// What follows the string that `text` is inside of.
fn after_string(text: &str, quote: char) -> &str {
    let mut escaped = false;
    let closes = |c| {
        let closes = c == quote && !escaped;
        escaped = c == '\\' && !escaped;
        closes
    };
    text.split_once(closes).map_or("", |(_, rest)| rest.trim_start())
}

/// Whether words go on after a quotation, where JSON would have punctuation.
fn is_prose(rest: &str) -> bool {
    let rest = rest.strip_prefix([']', '}']).map_or(rest, str::trim_start);
    !rest.is_empty()
        && !rest.starts_with([',', ':', '=', '"', '[', ']', '{', '}'])
        && !["\"]", "\"}", "\","].iter().any(|end| rest.ends_with(end))
}

/// Titles in quotation marks are JSON strings too, so it takes an object or an escape to tell.
fn is_string_lines(head: &str) -> bool {
    let lines = || head.lines().map(str::trim).filter(|line| !line.is_empty());
    let is_string = |line: &str| serde_json::from_str::<String>(line).is_ok();
    let has_escape =
        |line: &str| line.contains("\\u") || line.contains(" \\\"") || line.starts_with("\"\\\"");
    match lines().position(|line| !is_string(line)) {
        None => lines().any(has_escape),
        Some(other) => lines().nth(other).is_some_and(opens_object),
    }
}
