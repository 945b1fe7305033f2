//! What the spellings of two terms say about them.

use bytemuck::{Pod, Zeroable};
use itertools::Itertools;
use serde::Serialize;

use crate::suggest::terms::{Piece, Terms};

/// The most letters in an abbreviation.
pub const LONGEST_ABBREVIATION: usize = 8;
/// Spellings are compared over this many letters, which bounds the edit distance's cost.
const COMPARED: usize = 48;
/// Prefixes that make opposites of one root, where "" is the root alone.
const OPPOSITES: [(&str, &str); 15] = [
    ("non", ""),
    ("un", ""),
    ("anti", ""),
    ("hypo", "hyper"),
    ("pre", "post"),
    ("inter", "intra"),
    ("intra", "extra"),
    ("endo", "exo"),
    ("homo", "hetero"),
    ("micro", "macro"),
    ("sub", "super"),
    ("sub", "supra"),
    ("under", "over"),
    ("up", "down"),
    ("pro", "anti"),
];
/// The same for prefixes that as often mean something else: information is no opposite of formation.
const DOUBTFUL_OPPOSITES: [(&str, &str); 11] = [
    ("in", ""),
    ("im", ""),
    ("ir", ""),
    ("il", ""),
    ("dis", ""),
    ("a", ""),
    ("an", ""),
    ("de", ""),
    ("in", "out"),
    ("in", "ex"),
    ("in", "de"),
];

#[derive(Clone, Copy, Default, Pod, Zeroable, Serialize)]
#[repr(C)]
pub struct Letters {
    /// The Dice coefficient of their letter trigrams.
    pub trigrams: f32,
    /// The share of the shorter one's trigrams that the longer has.
    pub contained: f32,
    pub edits: f32,
    pub edit_share: f32,
    pub prefix: f32,
    pub suffix: f32,
    /// The letters of the shorter one that are in neither the common prefix nor the common suffix.
    pub short_rest: f32,
    pub long_rest: f32,
    /// They are the same but for vowels and doubled letters.
    pub same_consonants: f32,
    /// 0 without digits, 1 with the same ones, 2 if one has none, 3 if they differ.
    pub digits: f32,
    /// 1 if their affixes make them opposites, and 0.5 if they may.
    pub negated: f32,
}

impl Letters {
    pub const OTHER_DIGITS: f32 = 3.0;

    pub fn of(a: &str, b: &str) -> Self {
        let [a, b] = [a, b].map(|text| &text[..text.floor_char_boundary(COMPARED)]);
        let [mine, theirs] = [a, b].map(|text| trigrams(text).collect_vec());
        let shared = mine.iter().filter(|it| theirs.contains(it)).count().min(theirs.len()) as f32;
        let (short, long) = (a.len().min(b.len()), a.len().max(b.len()));
        let (prefix, suffix) = common_ends(a, b);
        let rest = |text: &'_ str| text[prefix..text.len() - suffix].chars().collect_vec();
        let edits = strsim::generic_levenshtein(&rest(a), &rest(b)) as f32;
        let digits = |text| str::bytes(text).filter(u8::is_ascii_digit);
        let digits = match [a, b].map(|text| digits(text).next().is_some()) {
            [false, false] => 0.0,
            [true, true] if digits(a).eq(digits(b)) => 1.0,
            [true, true] => Self::OTHER_DIGITS,
            _ => 2.0,
        };
        Self {
            trigrams: 2.0 * shared / (mine.len() + theirs.len()).max(1) as f32,
            contained: shared / mine.len().min(theirs.len()).max(1) as f32,
            edits,
            edit_share: edits / long.max(1) as f32,
            prefix: prefix as f32,
            suffix: suffix as f32,
            short_rest: (short - prefix - suffix) as f32,
            long_rest: (long - prefix - suffix) as f32,
            same_consonants: f32::from(consonants(a).eq(consonants(b))),
            digits,
            negated: f32::from(opposed(a, b, &OPPOSITES) || is_barred(a, b) || is_barred(b, a))
                .max(0.5 * f32::from(opposed(a, b, &DOUBTFUL_OPPOSITES))),
        }
    }
}

/// The bytes that two texts share at the start, and then at the end.
pub fn common_ends(a: &str, b: &str) -> (usize, usize) {
    let same = |(a, b): &(char, char)| a == b;
    let prefix: usize = a.chars().zip(b.chars()).take_while(same).map(|it| it.0.len_utf8()).sum();
    let backwards = a[prefix..].chars().rev().zip(b[prefix..].chars().rev());
    (prefix, backwards.take_while(same).map(|it| it.0.len_utf8()).sum())
}

/// Each run of three letters as a number, with one more at each end of the word.
pub fn trigrams(text: &str) -> impl Iterator<Item = u32> {
    let letters = [0].into_iter().chain(text.chars().map(u32::from)).chain([0]);
    letters.tuple_windows().map(|(a, b, c)| (a << 20) ^ (b << 10) ^ c)
}

fn consonants(text: &str) -> impl Iterator<Item = char> {
    let plain = |letter| match letter {
        'z' => 's',
        'k' => 'c',
        other => other,
    };
    text.chars().filter(|it| !"aeiouyäöüéèêáàâíóôú".contains(*it)).map(plain).dedup()
}

fn opposed(a: &str, b: &str, prefixes: &[(&str, &str)]) -> bool {
    let same_root = |a: &str, b: &str, (first, second): (&str, &str)| {
        a.strip_prefix(first)
            .is_some_and(|root| root.len() > 2 && b.strip_prefix(second) == Some(root))
    };
    prefixes.iter().any(|&pair| same_root(a, b, pair) || same_root(b, a, pair))
}

/// Whether `a` is the symbol `b` with a bar over it, spelled out: an antiparticle.
fn is_barred(a: &str, b: &str) -> bool {
    let unbarred = |(before, after): (&str, &str)| b.strip_prefix(before) == Some(after);
    a.len() == b.len() + 3
        && a.split_once("bar")
            .filter(|it| (1..=2).contains(&it.0.len()) && it.1.len() < 2)
            .is_some_and(unbarred)
}

/// How the letters of a short term lie in a long one.
#[derive(Clone, Copy, Default, Pod, Zeroable, Serialize)]
#[repr(C)]
pub struct Abbreviation {
    pub letters: f32,
    /// The letters that begin no word.
    pub inner: f32,
    /// The content words that give no initial, before the last that does.
    pub skipped: f32,
    /// The content words after the last that gives a letter.
    pub trailing: f32,
}

impl Abbreviation {
    /// The fit with most initials, if the short term's letters are in the long one in order.
    pub fn of(short: &str, terms: &Terms, long: &[Piece]) -> Option<Self> {
        let count = short.chars().count();
        let length: usize = long.iter().map(|&piece| terms.pieces.text(piece).len()).sum();
        if !(1..=LONGEST_ABBREVIATION).contains(&count) || short.len() + 2 > length {
            return None;
        }
        let mut letters = ['\0'; LONGEST_ABBREVIATION];
        letters.iter_mut().zip(short.chars()).for_each(|(slot, letter)| *slot = letter);
        // For each number of letters placed: the most initials, the content words among them, and
        // the content words up to the last letter.
        let mut best: [Option<(u8, u8, u8)>; LONGEST_ABBREVIATION + 1] = Default::default();
        best[0] = Some((0, 0, 0));
        let mut words = 0_u8;
        for &piece in long {
            words = words.saturating_add(u8::from(!piece.function));
            // The 2 of 2DEG stands for `two`.
            let symbol = terms.pieces.symbol(piece).filter(|symbol| short.contains(symbol));
            for (at, letter) in symbol.unwrap_or(terms.pieces.text(piece)).chars().enumerate() {
                for placed in (0..count).rev().filter(|&placed| letters[placed] == letter) {
                    let Some((initials, covered, _)) = best[placed] else { continue };
                    let initial = u8::from(at == 0);
                    let next =
                        (initials + initial, covered + initial * u8::from(!piece.function), words);
                    best[placed + 1] = best[placed + 1].max(Some(next));
                }
                // The first letter must be the first of the long term.
                best[1]?;
                best[0] = None;
            }
        }
        let (initials, covered, reached) = best[count]?;
        Some(Self {
            letters: count as f32,
            inner: count as f32 - f32::from(initials),
            skipped: f32::from(reached - covered),
            trailing: f32::from(words - reached),
        })
    }

    /// 1 for a letter a word, falling with each departure from that, and 0 for no fit.
    pub fn quality(self) -> f32 {
        f32::from(self.letters > 0.0)
            / (1.0 + 0.3 * self.inner + self.skipped + 0.7 * self.trailing)
    }
}
