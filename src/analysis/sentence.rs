//! Splits running text into the units that are counted.

/// The length of the longest unit, in bytes of UTF-8.
pub const MAX_UNIT_BYTES: usize = 4096;

/// The sentences of `text`, trimmed. One longer than [`MAX_UNIT_BYTES`] is cut at white space.
pub fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text.trim();
    std::iter::from_fn(move || {
        let (sentence, tail) = rest.split_at(first_sentence_len(rest));
        rest = tail.trim_start();
        (!sentence.is_empty()).then(|| sentence.trim_end())
    })
}

fn first_sentence_len(text: &str) -> usize {
    let window = &text[..text.floor_char_boundary(MAX_UNIT_BYTES)];
    for (at, c) in window.char_indices() {
        let end = at + c.len_utf8();
        let closed = || window.len() - window[end..].trim_start_matches(CLOSERS).len();
        match c {
            '。' | '！' | '？' | '।' | '؟' => return closed(),
            '\n' if window[end..].trim_start_matches([' ', '\t', '\r']).starts_with('\n') => {
                return end;
            }
            '.' | '!' | '?' => {
                let (after, next) = (&window[closed()..], window[closed()..].trim_start());
                if next.len() < after.len()
                    && starts_sentence(next)
                    && !(c == '.' && abbreviates(&window[..at], next))
                {
                    return closed();
                }
            }
            _ => {}
        }
    }
    if window.len() == text.len() {
        text.len()
    } else {
        window.rfind(char::is_whitespace).unwrap_or(window.len())
    }
}

const CLOSERS: [char; 10] = [')', ']', '"', '\'', '”', '’', '»', '」', '』', '）'];

/// A lower-case word continues the sentence (`E. coli`), unless it is a name such as `mRNA` or `p53`.
fn starts_sentence(next: &str) -> bool {
    let mut word = next.chars().take_while(|c| c.is_alphanumeric());
    match word.next() {
        Some(first) => {
            !first.is_ascii_lowercase() && !matches!(first, 'ß'..='ÿ' | 'а'..='я')
                || word.any(|c| !c.is_lowercase())
        }
        None => !next.starts_with([',', ';', ':', '.', '&', '=']),
    }
}

/// Whether the full stop between `before` and `next` belongs to an abbreviation.
fn abbreviates(before: &str, next: &str) -> bool {
    let word = before.rsplit(|c: char| !c.is_alphanumeric() && c != '.').next().unwrap_or_default();
    let listed = |list: &str| list.split(' ').any(|entry| entry.eq_ignore_ascii_case(word));
    let next_word =
        next.split(|c: char| !c.is_alphanumeric() && c != '.').next().unwrap_or_default();
    let is_initials = word
        .split('.')
        .all(|part| part.chars().count() == 1 && part.starts_with(char::is_alphabetic));
    if listed(NEVER_LAST) {
        true
    } else if listed(BEFORE_NUMBERS) {
        // "Fig. 2", "Fig. S2", "Eq. (3)"
        next.starts_with(['(', '[']) || next_word.contains(|c: char| c.is_ascii_digit())
    } else if is_initials || listed(SOMETIMES_LAST) {
        // "J. Smith" and "et al. (2020)" go on; "at 4 K. Samples" and "vitamin D. We" do not.
        let is_unit = before[..before.len() - word.len()]
            .trim_end()
            .ends_with(|c: char| c.is_ascii_digit() || c == '°');
        !is_unit && !OPENERS.split(' ').any(|opener| opener == next_word)
    } else {
        false
    }
}

const NEVER_LAST: &str = "e.g i.e cf vs viz approx dr prof mrs st mt z.b d.h bzw vgl ggf sog inkl";
const BEFORE_NUMBERS: &str = "fig figs eq eqs eqn ref refs sec sect tab no nos nr vol pp ch chap suppl ca abb bd \
    jan feb mar apr jun jul aug sep sept oct nov dec";
const SOMETIMES_LAST: &str =
    "al etc sp spp subsp var cv inc ltd corp jr mr ph.d resp phys rev lett nucl usw";
/// Words that open sentences and are nobody's name.
const OPENERS: &str = "A An The This These Those That We Our It Its They Their There Here In On At For To As By With \
    From However Thus Therefore Moreover Furthermore Finally Although While When If After Both All Such Using Results \
    Methods Conclusions RESULTS METHODS CONCLUSION CONCLUSIONS Der Die Das Wir Le La Les Nous";
