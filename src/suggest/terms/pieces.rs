//! The smallest parts of terms, by which two terms are lined up: `IL-2 receptor` has three.

use rayon::prelude::*;

use super::lemma::Morphology;
use super::text::Text;
use super::token::{Role, Span};
use crate::counts::Strings;
use crate::ragged::Ragged;

/// Names of numbers and Greek letters, each with its symbol.
const SYMBOLS: &str = "one:1 two:2 three:3 four:4 five:5 six:6 seven:7 eight:8 nine:9 ten:10 \
    ii:2 iii:3 iv:4 vi:6 vii:7 viii:8 alpha:α beta:β gamma:γ delta:δ epsilon:ε zeta:ζ eta:η \
    theta:θ kappa:κ lambda:λ mu:μ nu:ν xi:ξ pi:π rho:ρ sigma:σ tau:τ upsilon:υ phi:φ chi:χ psi:ψ omega:ω";

/// A lemma, or part of a hyphenated one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Piece {
    text: u32,
    pub stem: u32,
    /// The stem, but the same for `2`, `two` and `II`, and for `α` and `alpha`.
    pub gist: u32,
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
            let parts = split(word).map(|part| texts.intern(text.lemma_text(part).unwrap_or(part)));
            of_word.push_with(|row| row.extend(parts));
        }
        let all = (0..texts.len() as u32).into_par_iter();
        let stemmed: Vec<_> = all.map(|piece| morphology.stem(texts.text(piece))).collect();
        let mut stems = Strings::default();
        let stem_of: Vec<u32> = stemmed.into_iter().map(|stem| stems.intern(&stem)).collect();
        let mut gist_of = stem_of.clone();
        for (name, symbol) in SYMBOLS.split(' ').filter_map(|it| it.split_once(':')) {
            texts
                .number(name)
                .into_iter()
                .for_each(|it| gist_of[it as usize] = stems.intern(symbol));
        }
        let piece = |text: u32, function| Piece {
            text,
            stem: stem_of[text as usize],
            gist: gist_of[text as usize],
            function,
        };
        let mut of_term = Ragged::default();
        for span in terms {
            let pieces = text.tokens(span).iter().flat_map(|token| {
                let function = token.role() == Role::Function;
                of_word[token.word() as usize].iter().map(move |&it| piece(it, function))
            });
            of_term.push_with(|row| row.extend(pieces));
        }
        Self { texts, stems, of_term }
    }

    pub fn text(&self, piece: Piece) -> &str {
        self.texts.text(piece.text)
    }

    /// The digit or Greek letter that a piece names.
    pub fn symbol(&self, piece: Piece) -> Option<&str> {
        (piece.gist != piece.stem).then(|| self.stems.text(piece.gist))
    }

    pub fn of_term(&self, term: u32) -> &[Piece] {
        &self.of_term[term as usize]
    }
}

/// Cuts a folded word at its hyphens, and between letters and digits: `209bi` is `bi-209` reordered.
pub fn split(word: &str) -> impl Iterator<Item = &str> {
    word.split(['-', ' ']).flat_map(|part| {
        let digit = |byte: &u8| byte.is_ascii_digit();
        let runs = part.as_bytes().chunk_by(move |a, b| digit(a) == digit(b));
        runs.filter_map(|run| str::from_utf8(run).ok())
    })
}
