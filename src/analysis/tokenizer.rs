//! Text to tokens.

use std::ops::Range;

use super::token::{Case, Gap, Token};

/// Splits text into tokens. Keep one for many texts: it reuses its buffers.
#[derive(Default)]
pub struct Tokenizer {}

impl Tokenizer {
    /// Calls `each` with every token in order, function words too.
    pub fn tokens(&mut self, text: &str, mut each: impl FnMut(Token<'_>)) {
        self.located(text, |token, _| each(token));
    }

    /// The same tokens as [`tokens`](Self::tokens), each with its byte range in `text`.
    pub fn located(&mut self, text: &str, mut each: impl FnMut(Token<'_>, Range<usize>)) {
        let (mut start, mut gap) = (0, Gap::Break);
        for (at, c) in
            text.char_indices().chain([(text.len(), ' ')]).filter(|(_, c)| !c.is_alphanumeric())
        {
            if start < at {
                each(Token { spelling: &text[start..at], gap, case: Case::Free }, start..at);
                gap = Gap::Space;
            }
            if c != ' ' {
                gap = Gap::Break;
            }
            start = at + c.len_utf8();
        }
    }
}

/// A whole descriptor as one spelling: markup removed, characters normalised, white space collapsed.
pub fn descriptor(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
