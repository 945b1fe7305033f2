//! The smallest parts of terms, by which two terms are lined up: `IL-2 receptor` has three.

use rayon::prelude::*;

use super::lemma::Morphology;
use super::text::{Role, Span, Text};
use crate::counts::Strings;
use crate::ragged::Ragged;

/// A lemma, or part of a hyphenated one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Piece {
    text: u32,
    pub stem: u32,
    pub function: bool,
}

pub struct Pieces {
    texts: Strings,
    pub stems: Strings,
    of_term: Ragged<Piece>,
}

impl Pieces {
    /// Cuts each term up, given one place where it stands.
    pub fn of(text: &Text, morphology: &Morphology, terms: impl Iterator<Item = Span>) -> Self {
        let mut texts = Strings::default();
        let mut of_word = Ragged::default();
        for word in text.words.iter() {
            let parts = word.split(['-', ' ']).filter(|part| !part.is_empty());
            let parts = parts.map(|part| texts.intern(text.lemma_text(part).unwrap_or(part)));
            of_word.push_with(|row| row.extend(parts));
        }
        let all = (0..texts.len() as u32).into_par_iter();
        let stemmed: Vec<_> = all.map(|piece| morphology.stem(texts.text(piece))).collect();
        let mut stems = Strings::default();
        let stem_of: Vec<u32> = stemmed.into_iter().map(|stem| stems.intern(&stem)).collect();
        let mut of_term = Ragged::default();
        for span in terms {
            let pieces = text.tokens(span).iter().flat_map(|token| {
                let function = token.role() == Role::Function;
                let piece = move |text, stem| Piece { text, stem, function };
                let stem_of = &stem_of;
                of_word[token.word() as usize]
                    .iter()
                    .map(move |&it| piece(it, stem_of[it as usize]))
            });
            of_term.push_with(|row| row.extend(pieces));
        }
        Self { texts, stems, of_term }
    }

    pub fn text(&self, piece: Piece) -> &str {
        self.texts.text(piece.text)
    }

    pub fn of_term(&self, term: u32) -> &[Piece] {
        &self.of_term[term as usize]
    }
}
