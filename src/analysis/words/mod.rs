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

/// Tests whether a word is among some lower-case ASCII words, in any case and without allocating.
macro_rules! is_among {
    ($word:expr, $($known:literal)+) => {{
        let (word, mut buffer): (&str, _) = ($word, [0; 12]);
        buffer.get_mut(..word.len()).is_some_and(|lower| {
            lower.iter_mut().zip(word.bytes()).for_each(|(lower, byte)| *lower = byte.to_ascii_lowercase());
            matches!(&*lower, $($known)|+)
        })
    }};
}
use is_among;

/// The English words that Title Case may leave in lower case.
fn is_minor(word: &str) -> bool {
    is_among!(word, b"a" b"an" b"the" b"and" b"or" b"but" b"nor" b"of" b"in" b"on" b"at" b"to" b"by" b"as" b"is" b"are"
        b"for" b"from" b"with" b"without" b"within" b"into" b"onto" b"upon" b"over" b"under" b"near" b"via" b"vs"
        b"versus" b"between" b"among" b"through" b"toward" b"towards" b"during" b"after" b"before" b"against" b"across"
        b"along" b"around" b"about" b"above" b"below" b"beyond" b"using" b"that" b"than" b"their" b"its")
}
