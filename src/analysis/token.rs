//! One occurrence of a word, and the word's identity.

use icu_casemap::CaseMapper;
use icu_normalizer::ComposingNormalizer;

/// What stands before a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Gap {
    /// Only white space, or nothing in a script that is written without spaces.
    Space,
    /// The hyphen of a compound that was split, as in `beta-decay`.
    Hyphen,
    /// The start of the unit, or punctuation that no phrase crosses.
    Break,
    /// An opening bracket.
    Open,
    /// A closing bracket.
    Close,
}

/// What the case of a token says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Case {
    /// The writer chose this case.
    Free,
    /// The case says nothing: a first word, Title Case or ALL CAPITALS.
    Forced,
    /// The writer chose this case, and it marks a name and not a function word: `WHO`, `He`, the `A` of `Vitamin A`.
    Named,
}

/// One occurrence of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    /// The word with its markup removed and its characters normalised, in the case it was written in.
    pub spelling: &'a str,
    /// What stands before it.
    pub gap: Gap,
    /// What its case says.
    pub case: Case,
}

/// The identity of a token's spelling: the same in any case. Accents are kept, since they tell words apart.
pub fn fold(spelling: &str) -> String {
    if spelling.is_ascii() {
        return spelling.to_ascii_lowercase();
    }
    // Turkish İ folds to i and a second dot, which nobody types.
    let folded = CaseMapper::new().fold_string(spelling).replace("i\u{307}", "i");
    ComposingNormalizer::new_nfc().normalize(&folded).into_owned()
}

/// Whether a word is only a number or a range, such as `12`, `0.05` or `2000-2024`.
pub fn is_number(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| c.is_numeric() || matches!(c, '.' | ',' | '/' | '-'))
}
