//! Text to tokens.

use std::ops::Range;

use super::markup::Cleaner;
use super::token::{Token, fold};
use super::words::{self, Word};

/// Splits text into tokens, in time proportional to its length. Keep one for many texts: it reuses its buffers.
#[derive(Default)]
pub struct Tokenizer {
    cleaner: Cleaner,
    words: Vec<Word>,
}

impl Tokenizer {
    /// Calls `each` with every token in order, function words too.
    pub fn tokens(&mut self, text: &str, mut each: impl FnMut(Token<'_>)) {
        let plain = self.cleaner.clean(text);
        words::find(plain.text, &mut self.words);
        self.words.iter().for_each(|word| each(word.token(plain.text)));
    }

    /// The same tokens as [`tokens`](Self::tokens), each with its byte range in `text`.
    ///
    /// The ranges ascend and never overlap. Where one character stands for several tokens (`½`), all but the first
    /// get an empty range.
    pub fn located(&mut self, text: &str, mut each: impl FnMut(Token<'_>, Range<usize>)) {
        let plain = self.cleaner.clean(text);
        words::find(plain.text, &mut self.words);
        let mut end = 0;
        for word in &self.words {
            let origin = plain.origin(word.range());
            let start = origin.start.max(end);
            end = origin.end.max(start);
            each(word.token(plain.text), start..end);
        }
    }
}

/// A whole descriptor as one spelling: markup removed, characters normalised, white space collapsed.
pub fn descriptor(text: &str) -> String {
    Cleaner::default().clean(text).text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// What makes two spellings one term: their text without markup, case or extra white space.
pub fn term_identity(term: &str) -> String {
    fold(&descriptor(term))
}

/// The folded words of a text in order, function words included.
pub fn folded_words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    Tokenizer::default().tokens(text, |token| words.push(fold(token.spelling)));
    words
}
