//! HTML, JATS and MathML, as they turn up inside titles.
//!
//! An HTML parser would not do: in `p < 0.05 and n > 30` or `mean <z>`, the brackets are text.

use std::ops::Range;

use foldhash::HashSet;
use memchr::{memchr_iter, memchr2};

use super::rewrite::Editor;

/// The longest name of an entity has 31 letters.
const MAX_ENTITY_BYTES: usize = 32;

/// Decodes `&eacute;` and `&#233;`, even when escaped again as `&amp;eacute;`.
pub(super) fn decode_entities(editor: &mut Editor<'_>) {
    let source = editor.source;
    for at in memchr_iter(b'&', source.as_bytes()) {
        let rest = source[at + 1..].trim_start_matches("amp;");
        let name_start = source.len() - rest.len();
        let name_len = rest
            .bytes()
            .take(MAX_ENTITY_BYTES)
            .take_while(|&b| b.is_ascii_alphanumeric() || b == b'#')
            .count();
        if rest[name_len..].starts_with(';') {
            let entity = format!("&{}", &rest[..=name_len]);
            let decoded = html_escape::decode_html_entities(&entity);
            if decoded != entity {
                editor.replace(at..name_start + name_len + 1, &decoded);
                continue;
            }
        }
        if name_start > at + 1 {
            editor.replace(at..name_start, "&");
        }
    }
}

/// Removes tags. Inline ones leave nothing, so that `CO<sub>2</sub>` is one word.
pub(super) fn remove_tags(editor: &mut Editor<'_>) {
    let source = editor.source;
    let tags = || memchr_iter(b'<', source.as_bytes()).filter_map(|at| Tag::parse(source, at));
    let closed: HashSet<&str> = tags().filter(|tag| tag.closes).map(|tag| tag.name).collect();
    let (mut in_math, mut in_annotation, mut previous_end) = (false, false, 0);
    for tag in tags() {
        let name = tag.name.to_ascii_lowercase();
        if !(tag.is_certain || closed.contains(tag.name) || is_inline(&name) || is_block(&name)) {
            continue;
        }
        // An annotation repeats its formula, and the indentation of MathML is no space.
        let hides_text =
            in_annotation || in_math && source[previous_end..tag.range.start].trim().is_empty();
        let start = if hides_text { previous_end } else { tag.range.start };
        editor.replace(start..tag.range.end, if is_block(&name) { " " } else { "" });
        previous_end = tag.range.end;
        in_annotation = name == "annotation" && !tag.closes && closed.contains(tag.name);
        if name == "math" {
            in_math = !tag.closes;
        }
    }
}

struct Tag<'a> {
    range: Range<usize>,
    /// Without its namespace.
    name: &'a str,
    closes: bool,
    /// Whether its form alone shows that it is a tag, unlike `<z>`.
    is_certain: bool,
}

impl<'a> Tag<'a> {
    fn parse(source: &'a str, at: usize) -> Option<Self> {
        let end = at + 1 + memchr2(b'<', b'>', &source.as_bytes()[at + 1..])?;
        let inside = source[at + 1..=end].strip_suffix('>')?;
        let body = inside.strip_prefix('/').or(inside.strip_suffix('/')).unwrap_or(inside);
        let (full_name, attributes) = body.split_once(char::is_whitespace).unwrap_or((body, ""));
        let has_attributes =
            attributes.trim_start().split_once('=').is_some_and(|(name, _)| is_name(name));
        let name = full_name.rsplit(':').next()?;
        (is_name(full_name) && (has_attributes || attributes.trim().is_empty())).then(|| Self {
            range: at..end + 1,
            name,
            closes: inside.starts_with('/'),
            is_certain: body.len() < inside.len()
                || name.len() < full_name.len()
                || has_attributes && attributes.contains(['"', '\'']),
        })
    }
}

fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.bytes().all(|b| b.is_ascii_alphanumeric() || matches!(b, b':' | b'-'))
}

/// Tags that are known even when a cut title has lost their end.
fn is_inline(name: &str) -> bool {
    matches!(
        name,
        "i" | "b" | "em" | "strong" | "italic" | "bold" | "sub" | "sup" | "inf" | "span" | "scp"
    ) || matches!(
        name,
        "math" | "mrow" | "mi" | "mo" | "mn" | "mtext" | "msub" | "msup" | "msubsup"
    )
}

/// Tags that part words.
fn is_block(name: &str) -> bool {
    matches!(
        name,
        "br" | "p" | "div" | "hr" | "li" | "td" | "th" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6"
    ) || matches!(
        name,
        "title"
            | "subtitle"
            | "sec"
            | "label"
            | "break"
            | "abstracttext"
            | "mspace"
            | "mfrac"
            | "mtd"
    )
}
