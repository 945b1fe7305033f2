//! Which format the first lines are in. Titles can begin with anything, so each test asks for more
//! than a first character; but a broken file must still be known, to be refused and not counted.

use serde::de::IgnoredAny;

pub fn is_json(head: &str) -> bool {
    let head = head.trim_start();
    opens_object(head) || opens_array(head) || is_string_lines(head)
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
    !rest.is_empty() && !rest.starts_with([',', ':', '"', '[', ']', '{', '}'])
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
