//! The terms of a collection: its words, and the phrases that recur, with plurals and hyphenations
//! pooled.

mod lemma;
mod phrases;
mod pieces;
mod shape;
mod text;
mod token;

use std::cmp::Reverse;

use itertools::Itertools;
use rayon::prelude::*;

pub use self::lemma::{Morphology, squashed};
pub use self::pieces::{Piece, Pieces, split};
pub use self::shape::{Form, Shape};
pub use self::text::{Lemma, Text};
pub use self::token::{Role, Span, Token};
use super::dictionary::{DICTIONARY, Entry};
use crate::counts::{Index, Strings};
use crate::ragged::Ragged;

/// A term's number; commoner terms have smaller ones.
pub type TermId = u32;

pub struct Terms {
    pub text: Text,
    pub morphology: Morphology,
    /// Each term's lemmas, run together, so that `data set` and `datasets` are one.
    pub keys: Strings,
    /// Each term's occurrences, in order.
    pub spans: Ragged<Span>,
    /// Each term's ways of being written, commonest first.
    pub forms: Ragged<Form>,
    pub shapes: Vec<Shape>,
    pub pieces: Pieces,
    /// For each term, its entry in the dictionary.
    pub entries: Vec<Option<Entry>>,
    /// How many occurrences make a phrase a term.
    pub fewest: usize,
}

impl Terms {
    pub fn find(index: &Index) -> Self {
        let morphology = Morphology::of(index.languages());
        let text = Text::read(index, &morphology);
        let fewest = (text.units.len().max(1).ilog10() as usize).saturating_sub(1).clamp(2, 5);
        let found = phrases::occurrences(&text, fewest, &connectors(&text, index, &morphology));
        let (keys, spans) = pooled(&text, &found);
        drop(found);

        let described = (0..spans.len()).into_par_iter().map(|term| shape::of(&text, &spans[term]));
        let (shapes, written): (Vec<Shape>, Vec<Vec<Form>>) = described.unzip();
        let mut forms = Ragged::default();
        written.into_iter().for_each(|row| forms.push(&row));
        let (pieces, entries) = rayon::join(
            || Pieces::of(&text, &morphology, forms.iter().map(|forms| forms[0].span)),
            || {
                let entry = |(key, forms): (&str, &[Form])| {
                    let words = text.words_of(forms[0].span);
                    let written =
                        || DICTIONARY.words.number(&words.map(squashed).collect::<String>());
                    // The collection may have only the plural, but an acronym such as DNS is none.
                    let singular = || {
                        let last = text.tokens(forms[0].span).last().filter(|it| !it.is_named());
                        let singulars = last.map(|_| morphology.singulars(key)).unwrap_or_default();
                        singulars.iter().find_map(|it| DICTIONARY.words.number(it))
                    };
                    let listed = || DICTIONARY.words.number(key).or_else(written).or_else(singular);
                    morphology.english.then(listed)?
                };
                keys.iter().zip(forms.iter()).map(entry).collect()
            },
        );
        Self { text, morphology, keys, spans, forms, shapes, pieces, entries, fewest }
    }

    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// How often a term occurs, with repeated text counted once.
    pub fn occurrences(&self, term: TermId) -> usize {
        self.spans.span(term as usize).len()
    }

    /// In how many of the collection's units a term stands.
    pub fn count(&self, term: TermId) -> u32 {
        self.shapes[term as usize].units
    }

    /// Whether a term is most often written as one token.
    pub fn is_word(&self, term: TermId) -> bool {
        self.forms[term as usize][0].span.range().len() == 1
    }

    /// The term in its commonest form.
    pub fn display(&self, term: TermId) -> String {
        self.text.display(self.forms[term as usize][0].span)
    }

    /// The term that these folded words spell, in any inflection or hyphenation.
    pub fn named(&self, words: &[String]) -> Option<TermId> {
        let (last, before) = words.split_last()?;
        let lemma =
            |word: &str| self.text.lemma_text(word).map_or(squashed(word).into(), String::from);
        let start: String = before.iter().map(|word| lemma(word)).collect();
        let last = squashed(last).into_owned();
        let whole = lemma(&words.concat());
        let plurals = ["s", "es"].map(|ending| format!("{last}{ending}"));
        let plurals =
            plurals.into_iter().chain(last.strip_suffix('y').map(|it| format!("{it}ies")));
        let endings =
            [lemma(&last)].into_iter().chain(self.morphology.singulars(&last)).chain(plurals);
        let mut keys = endings.map(|ending| format!("{start}{ending}")).collect_vec();
        keys.insert(1, whole);
        keys.iter().find_map(|key| self.keys.number(key))
    }

    /// The commonest term that differs from these folded words only in its endings.
    pub fn inflected(&self, words: &[String]) -> Option<TermId> {
        let parts = words.iter().flat_map(|word| split(word));
        let stems = parts.map(|part| self.pieces.stems.number(&self.morphology.stem(part)));
        let stems: Vec<u32> = stems.collect::<Option<_>>()?;
        let same = |&term: &TermId| self.pieces.of_term(term).iter().map(|it| &it.stem).eq(&stems);
        (0..self.len() as TermId).find(same)
    }

    /// Whether two terms differ only in their words' endings.
    pub fn same_stems(&self, a: TermId, b: TermId) -> bool {
        let stems = |term| self.pieces.of_term(term).iter().map(|piece| piece.stem);
        stems(a).eq(stems(b))
    }

    /// Whether a token's word has a meaning in lower case: as a function word, by the dictionary,
    /// or as the collection often writes it.
    pub fn is_ordinary(&self, token: Token) -> bool {
        let word = self.text.words.text(token.word());
        let listed = |word: &str| DICTIONARY.is_ordinary(word);
        self.text.is_ordinary(token)
            || self.morphology.english
                && (listed(word) || self.morphology.singulars(word).iter().any(|it| listed(it)))
    }

    /// The term that these pieces spell.
    pub fn of_pieces(&self, pieces: &[Piece]) -> Option<TermId> {
        match pieces {
            [] => None,
            [piece] => self.keys.number(self.pieces.text(*piece)),
            _ => {
                self.keys.number(&pieces.iter().map(|&it| self.pieces.text(it)).collect::<String>())
            }
        }
    }
}

/// The function words that bind a phrase: English has one, and elsewhere any may.
fn connectors(text: &Text, index: &Index, morphology: &Morphology) -> Vec<Lemma> {
    let binds = |word: &str| match morphology.english {
        true => word == "of",
        false => word.len() <= 3 && index.stop_list().is_function_word(word),
    };
    text.squashed.iter().zip(0..).filter(|(word, _)| binds(word)).map(|(_, lemma)| lemma).collect()
}

/// Joins the sequences that have the same key, and numbers the terms by falling frequency.
fn pooled(text: &Text, found: &[Ragged<Span>]) -> (Strings, Ragged<Span>) {
    let sequences = found.iter().flat_map(Ragged::iter).collect_vec();
    let key = |spans: &&[Span]| -> String {
        let key: String = text
            .tokens(spans[0])
            .iter()
            .map(|&token| text.squashed.text(text.lemma(token)))
            .collect();
        // Run together, the lemmas may spell a plural: `variable s`.
        text.lemma_text(&key).map(str::to_owned).unwrap_or(key)
    };
    let mut keys = Strings::default();
    let spelled: Vec<String> = sequences.par_iter().map(key).collect();
    let key_of = spelled.into_iter().map(|key| keys.intern(&key)).collect_vec();
    let members =
        Ragged::grouped(keys.len(), || key_of.iter().copied().zip(sequences.iter().copied()));
    let size = |key: u32| members[key as usize].iter().map(|spans| spans.len()).sum::<usize>();
    let mut order = (0..keys.len() as u32).map(|key| (Reverse(size(key)), key)).collect_vec();
    order.par_sort_unstable();

    let mut spans = Ragged::with_capacity(keys.len(), sequences.iter().map(|it| it.len()).sum());
    for &(_, key) in &order {
        match members[key as usize] {
            [only] => spans.push(only),
            ref several => spans.push_with(|row| row.extend(several.iter().copied().kmerge())),
        }
    }
    (order.iter().map(|&(_, key)| keys.text(key)).collect(), spans)
}
