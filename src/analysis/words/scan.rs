//! Cuts plain text at spaces and punctuation, except for the signs that belong to a word.

use std::sync::LazyLock;

use icu_segmenter::options::WordBreakInvariantOptions;
use icu_segmenter::{WordSegmenter, WordSegmenterBorrowed};

use super::{Shape, Word, is_among, is_minor};
use crate::analysis::markup::is_mark;
use crate::analysis::token::{Case, Gap};

const LOWER: u8 = 1;
const UPPER: u8 = 2;
const DIGIT: u8 = 4;
const CASELESS: u8 = 8;

/// The kind of each ASCII letter and digit; 0 for every other byte.
static KINDS: [u8; 256] = {
    let mut kinds = [0; 256];
    let mut byte = 0;
    while byte < 128 {
        kinds[byte] = match byte as u8 {
            b'a'..=b'z' => LOWER,
            b'A'..=b'Z' => UPPER,
            b'0'..=b'9' => DIGIT,
            _ => 0,
        };
        byte += 1;
    }
    kinds
};

/// The segmenter's time grows faster than its input, so it gets a run without punctuation in pieces of this size.
const MAX_UNSPACED_BYTES: usize = 1024;

static SEGMENTER: LazyLock<WordSegmenterBorrowed<'static>> =
    LazyLock::new(|| WordSegmenter::new_dictionary(WordBreakInvariantOptions::default()));

/// Appends the words of `text`, with every hyphenated compound still in parts.
pub(super) fn scan(text: &str, words: &mut Vec<Word>) {
    let bytes = text.as_bytes();
    let mut next = Word {
        start: 0,
        end: 0,
        gap: Gap::Break,
        opens_clause: true,
        shape: Shape::Caseless,
        case: Case::Free,
    };
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        let first = match KINDS[usize::from(byte)] {
            0 => other_start(text, at),
            kind => kind,
        };
        if first != 0 {
            let (end, shape) = read_word(text, at, first);
            words.push(Word { start: at, end, shape, ..next });
            (next.gap, next.opens_clause) = (Gap::Space, false);
            at = end + usize::from(bytes.get(end) == Some(&b' '));
        } else if !byte.is_ascii() && text[at..].starts_with(is_unspaced) {
            at = segment(text, at, &mut next, words);
        } else {
            at = read_sign(text, at, words.last().is_some_and(|last| last.end == at), &mut next);
        }
    }
}

/// The kind of a word's first character, if a word starts at something other than an ASCII letter or digit.
fn other_start(text: &str, at: usize) -> u8 {
    let rest = &text[at..];
    match rest.strip_prefix('.') {
        Some(name)
            if is_domain(name)
                && !text[..at].ends_with(|c: char| !c.is_whitespace() && !"(/,\"".contains(c)) =>
        {
            CASELESS
        }
        _ => rest.chars().next().filter(|&c| !is_mark(c)).map_or(0, kind),
    }
}

/// The kind of a character within a word, or 0.
fn kind(c: char) -> u8 {
    match c {
        _ if c.is_ascii() => KINDS[c as usize],
        _ if c.is_lowercase() => LOWER,
        _ if c.is_uppercase() => UPPER,
        _ if is_unspaced(c) => 0,
        _ if c.is_numeric() => DIGIT,
        _ if c.is_alphabetic() || is_mark(c) => CASELESS,
        _ => 0,
    }
}

/// The end and the shape of the word whose first character, of kind `first`, is at `start`.
#[inline]
fn read_word(text: &str, start: usize, first: u8) -> (usize, Shape) {
    let bytes = text.as_bytes();
    let mut at =
        if bytes[start].is_ascii() { start + 1 } else { text.ceil_char_boundary(start + 1) };
    let lower = bytes[at..].first_chunk().map_or(0, leading_lower_case);
    let mut rest = if lower > 0 { LOWER } else { 0 };
    at += lower;
    loop {
        while let Some(kind @ 1..) = bytes.get(at).map(|&byte| KINDS[usize::from(byte)]) {
            rest |= kind;
            at += 1;
        }
        match bytes.get(at) {
            None | Some(b' ' | b'-') => break,
            Some(0x80..) => match text[at..].chars().next().map(|c| (kind(c), c.len_utf8())) {
                Some((kind @ 1.., len)) => (rest, at) = (rest | kind, at + len),
                _ => break,
            },
            Some(b'\'') if is_elided(&text[start..at], &text[at + 1..]) => {
                return (at + 1, Shape::Caseless);
            }
            Some(_) if is_inner_sign(&text[start..at], &text[at..], first | rest == DIGIT) => {
                at += 1
            }
            Some(_) => {
                at += if first | rest == DIGIT {
                    0
                } else {
                    suffix_len(&text[start..at], &text[at..])
                };
                break;
            }
        }
    }
    (at, SHAPES[usize::from(first & 3) << 3 | usize::from(rest & 7)])
}

/// How many of these bytes are `a` to `z` before any other. Counting them all at once spares most words a loop, whose
/// end the processor cannot predict.
#[inline]
fn leading_lower_case(bytes: &[u8; 16]) -> usize {
    let each = |byte| u128::from_le_bytes([byte; 16]);
    let bytes = u128::from_le_bytes(*bytes);
    // Adding `0x80 - limit` sets the top bit of the bytes that have reached `limit`.
    let at_least = |limit: u8| (bytes & each(0x7F)) + each(0x80 - limit);
    let is_lower = at_least(b'a') & !at_least(b'z' + 1) & !bytes;
    (!is_lower & each(0x80)).trailing_zeros() as usize / 8
}

/// The shape for each kind of first character (without case, lower, upper) and the kinds of the others.
static SHAPES: [Shape; 32] = {
    let mut shapes = [Shape::Caseless; 32];
    let mut index = 0;
    while index < 32 {
        let (first, rest) = (index as u8 >> 3, index as u8 & 7);
        let has_lower = (first | rest) & LOWER != 0;
        shapes[index] = match (first == UPPER, rest & UPPER != 0) {
            (_, true) if has_lower => Shape::Mixed,
            (true, true) if rest == UPPER => Shape::Upper,
            (true, false) if has_lower => Shape::Capitalised,
            (true, false) if rest == 0 => Shape::Initial,
            (true, _) | (_, true) => Shape::Code,
            _ if has_lower => Shape::Lower,
            _ => Shape::Caseless,
        };
        index += 1;
    }
    shapes
};

/// Whether the ASCII sign that `rest` starts with lies inside a word that has got as far as `word`.
fn is_inner_sign(word: &str, rest: &str, is_number: bool) -> bool {
    let after = &rest[1..];
    let is_digit = |c: char| c.is_ascii_digit();
    match rest.as_bytes()[0] {
        // Alzheimer's, O'Brien, 5'-UTR
        b'\'' => {
            after.starts_with(|c| kind(c) & (LOWER | UPPER) != 0)
                || is_number && after.starts_with('-')
        }
        // 0.05, PM2.5
        b'.' if word.ends_with(is_digit) && after.starts_with(is_digit) => true,
        // U.S., e.g., Node.js
        b'.' => {
            word.rsplit('.').next().is_some_and(is_one_letter) && is_one_letter(head(after))
                || is_domain(after)
        }
        // 10,000, 1,25-dihydroxy, spin-1/2
        b',' | b'/' => is_number && after.starts_with(is_digit),
        // R&D
        b'&' => word.len() <= 2 && matches!(head(after).len(), 1..=2),
        _ => false,
    }
}

/// The length of the signs that end a name: `C++`, `CD4+`, `C#`. In `Au+Au` the plus is no part of either word.
fn suffix_len(word: &str, rest: &str) -> usize {
    if let Some(inside) = rest.strip_prefix('(') {
        return index_len(word, inside).map_or(0, |len| len + "()".len());
    }
    let pluses = rest.bytes().take(3).take_while(|&byte| byte == b'+').count();
    let len = if rest.starts_with('#') && is_one_letter(word) { 1 } else { pluses };
    let is_operator = len == 1 && rest[1..].starts_with(|c| kind(c) != 0);
    if is_operator { 0 } else { len }
}

/// The length of the number in brackets that tells one short symbol from another: `SU(2)`, `SO(3,1)`, `ψ(3770)`.
/// After a longer word it is a footnote or a year.
fn index_len(word: &str, inside: &str) -> Option<usize> {
    let len = inside.bytes().take(5).take_while(|byte| matches!(byte, b'0'..=b'9' | b',')).count();
    let is_symbol = word.len() <= 3 && word.chars().all(char::is_alphabetic);
    let is_index =
        inside.starts_with(|c: char| c.is_ascii_digit()) && inside[len..].starts_with(')');
    (is_symbol && is_index && !is_minor(word)).then_some(len)
}

/// Whether `word` is a French or Italian function word that lost its vowel to the next word: `l'analyse`.
fn is_elided(word: &str, after: &str) -> bool {
    after.starts_with(|c: char| "aeiouyhàâéèêîïôœ".contains(c.to_lowercase().next().unwrap_or(c)))
        && is_among!(word, "l" "d" "j" "m" "n" "s" "t" "c" "qu" "jusqu" "lorsqu" "puisqu" "un" "all"
            "dall" "dell" "nell" "sull" "quest" "quell")
}

/// Whether `text` starts with an ending that keeps its dot: `.NET`, `Node.js`, `ClinicalTrials.gov`.
fn is_domain(text: &str) -> bool {
    is_among!(head(text), "net" "com" "org" "gov" "edu" "io" "js")
}

/// The letters and digits that `text` starts with.
fn head(text: &str) -> &str {
    &text[..text.find(|c| kind(c) == 0).unwrap_or(text.len())]
}

fn is_one_letter(text: &str) -> bool {
    matches!(text.as_bytes(), [letter] if letter.is_ascii_alphabetic())
}

/// Notes in `next` what the sign at `at` means for the next word, and returns where to go on.
fn read_sign(text: &str, at: usize, follows_word: bool, next: &mut Word) -> usize {
    let mut chars = text[at..].chars();
    let (Some(sign), after) = (chars.next(), chars.as_str()) else { return text.len() };
    let (gap, opens_clause) = match sign {
        _ if sign.is_whitespace() => (Gap::Space, false),
        '-' if follows_word && after.starts_with(|c| kind(c) != 0 || is_unspaced(c)) => {
            (Gap::Hyphen, false)
        }
        // The possessive of a bracket or a formula, `(WHO)'s`, is no word.
        '\'' if head(after) == "s" && text[..at].ends_with(|c: char| !c.is_whitespace()) => {
            return at + 2;
        }
        // Nor does a phrase end at that of a plural.
        '\'' if follows_word && text[..at].ends_with(['s', 'S']) => (Gap::Space, false),
        '(' | '[' => (Gap::Open, true),
        ')' | ']' => (Gap::Close, false),
        ',' | '/' | '+' | '=' | '*' | '&' | '%' | '<' | '>' | '→' => (Gap::Break, false),
        _ => (Gap::Break, true),
    };
    // A bracket outweighs other signs, so that `(QCD), and` shows where the bracket ends.
    if matches!(gap, Gap::Open | Gap::Close) || matches!(next.gap, Gap::Space | Gap::Hyphen) {
        next.gap = gap;
    }
    next.opens_clause |= opens_clause;
    at + sign.len_utf8()
}

/// Whether `c` is a letter of a script that is written without spaces: Thai, Lao, Burmese, Khmer, kana or Han.
fn is_unspaced(c: char) -> bool {
    matches!(u32::from(c), 0xE00..=0xEFF | 0x1000..=0x109F | 0x1780..=0x17FF | 0x3005..=0x3007 | 0x3040..=0x30FF
        | 0x31F0..=0x31FF | 0x3400..=0x9FFF | 0xF900..=0xFAFF | 0x20000..=0x3FFFF)
        && (c.is_alphabetic() || is_mark(c))
}

/// Appends the dictionary's words for the run of unspaced letters at `start`, and returns its end.
fn segment(text: &str, start: usize, next: &mut Word, words: &mut Vec<Word>) -> usize {
    let window = &text[start..text.floor_char_boundary(start + MAX_UNSPACED_BYTES)];
    let run = &window[..window.find(|c| !is_unspaced(c)).unwrap_or(window.len())];
    let mut from = start;
    for end in SEGMENTER.segment_str(run).skip(1).map(|offset| start + offset) {
        // The window may have cut its last word: the next window starts with it.
        let is_cut = end == start + window.len() && end < text.len() && from > start;
        if is_cut {
            return from;
        }
        words.push(Word { start: from, end, ..*next });
        (next.gap, next.opens_clause) = (Gap::Space, false);
        from = end;
    }
    start + run.len()
}
