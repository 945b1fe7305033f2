//! Finds the words of plain text: [`scan`] cuts it, [`compound`] joins hyphenated parts, [`case`] judges capitals.
//!
//! Cutting and joining ignore case, so that a query typed in any case gives the same words as a title.

mod case;
mod compound;
mod scan;

use std::ops::Range;

use super::token::{Case, Gap, Token};

/// A token, as a place in its text.
#[derive(Clone, Copy)]
pub(super) struct Word {
    start: usize,
    end: usize,
    gap: Gap,
    /// Whether anyone would write a capital here: at the start, or after a colon, a full stop, a dash or a quote.
    opens_clause: bool,
    shape: Shape,
    case: Case,
}

/// The capitals of a word. A compound has the greatest shape among its parts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Shape {
    /// `12`, `研究`
    Caseless,
    /// `decay`
    Lower,
    /// `A`
    Initial,
    /// `Decay`
    Capitalised,
    /// `CO2`, `IL-6`
    Code,
    /// `DECAY`
    Upper,
    /// `pH`, `GeV`
    Mixed,
}

impl Word {
    pub fn range(&self) -> Range<usize> {
        self.start..self.end
    }

    #[inline]
    pub fn token<'a>(&self, text: &'a str) -> Token<'a> {
        Token { spelling: self.spelling(text), gap: self.gap, case: self.case }
    }

    #[inline]
    fn spelling<'a>(&self, text: &'a str) -> &'a str {
        &text[self.start..self.end]
    }
}

/// Replaces `words` by those of `text`.
pub(super) fn find(text: &str, words: &mut Vec<Word>) {
    words.clear();
    scan::scan(text, words);
    compound::join(text, words);
    case::judge(text, words);
}

/// Tests whether a word is among some ASCII words, in any case. It compares numbers, since it runs for most titles.
macro_rules! is_among {
    ($word:expr, $($known:literal)+) => {{
        use $crate::analysis::words::packed;
        packed($word).is_some_and(|word| $(word == const { packed($known).unwrap() })||+)
    }};
}
use is_among;

/// A word of up to 12 ASCII letters as a number, at five bits a letter.
const fn packed(word: &str) -> Option<u64> {
    let (mut rest, mut number) = (word.as_bytes(), 0);
    while let [letter, others @ ..] = rest {
        if word.len() > 12 || !letter.is_ascii_alphabetic() {
            return None;
        }
        (rest, number) = (others, number << 5 | (*letter & 31) as u64);
    }
    Some(number)
}

/// The English words that Title Case may leave in lower case.
fn is_minor(word: &str) -> bool {
    is_among!(word, "a" "an" "the" "and" "or" "but" "nor" "of" "in" "on" "at" "to" "by" "as" "is" "are"
        "for" "from" "with" "without" "within" "into" "onto" "upon" "over" "under" "near" "via" "vs"
        "versus" "between" "among" "through" "toward" "towards" "during" "after" "before" "against" "across"
        "along" "around" "about" "above" "below" "beyond" "using" "that" "than" "their" "its")
}
