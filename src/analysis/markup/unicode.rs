//! Gives one form to characters that people take for the same.

use icu_normalizer::ComposingNormalizer;
use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};

use super::rewrite::Editor;

/// Applies NFKC and [`substitute`], a letter with its marks at a time so that positions stay exact.
pub(super) fn normalize(editor: &mut Editor<'_>) {
    let source = editor.source;
    let nfkc = ComposingNormalizer::new_nfkc();
    let (mut visible, mut normal) = (String::new(), String::new());
    let mut done = 0;
    while let Some(offset) = source.as_bytes()[done..].iter().position(|byte| !byte.is_ascii()) {
        let at = done + offset;
        let start = if offset > 0 && source[at..].starts_with(combines) { at - 1 } else { at };
        let marks = source.ceil_char_boundary(at + 1);
        done = source.len() - source[marks..].trim_start_matches(combines).len();
        let cluster = &source[start..done];
        if is_settled(cluster)
            || nfkc.is_normalized(cluster) && cluster.chars().all(|c| substitute(c).is_none())
        {
            continue;
        }
        // NFKC both destroys characters that have a substitute (™) and makes them (from a superscript minus).
        substitute_all(cluster, &mut visible);
        substitute_all(&nfkc.normalize(&visible), &mut normal);
        editor.replace(start..done, &normal);
    }
}

/// Whether `c` is an accent, a vowel sign or another mark that belongs to the letter before it.
pub(in crate::analysis) fn is_mark(c: char) -> bool {
    c >= '\u{300}'
        && GeneralCategoryGroup::Mark.contains(CodePointMapData::<GeneralCategory>::new().get(c))
}

/// Marks, the later parts of a Hangul syllable, and half-width voicing signs.
fn combines(c: char) -> bool {
    is_mark(c) || matches!(c, '\u{1160}'..='\u{11FF}' | '\u{FF9E}' | '\u{FF9F}')
}

/// The Thai and Lao letters that NFKC would take apart, though the word dictionaries hold them whole.
fn is_settled(cluster: &str) -> bool {
    cluster.starts_with(['\u{E33}', '\u{EB3}', '\u{EDC}', '\u{EDD}'])
}

fn substitute_all(text: &str, into: &mut String) {
    into.clear();
    for c in text.chars() {
        match substitute(c) {
            Some(substitute) => into.push_str(substitute),
            None => into.push(c),
        }
    }
}

fn substitute(c: char) -> Option<&'static str> {
    Some(match c {
        // Hyphens, figure dash, en dash and minus. An em dash parts clauses, and stays.
        '\u{2010}'..='\u{2013}' | '\u{2212}' => "-",
        '’' | '‘' | 'ʼ' | '´' | '′' => "'",
        '™' | '℠' | '®' => " ",
        // The increment sign looks like a delta and is typed for one.
        '\u{2206}' => "Δ",
        '♯' => "#",
        // Invisible: soft hyphen, Arabic filler, joiners, direction marks, variation selectors, byte order mark.
        '\u{AD}'
        | '\u{640}'
        | '\u{200B}'..='\u{200F}'
        | '\u{202A}'..='\u{202E}'
        | '\u{2060}'..='\u{2069}' => "",
        '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\u{E0100}'..='\u{E01EF}' => "",
        _ => return None,
    })
}
