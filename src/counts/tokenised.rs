//! Every unit of a batch as a sequence of numbered tokens.

use std::ops::Range;

use rayon::prelude::*;

use super::spelling::Uses;
use super::strings::Strings;
use super::unit::Unit;
use crate::Batch;
use crate::analysis::{self, Case, Gap, Tokenizer};
use crate::ragged::Ragged;

/// Fewer documents than this are not worth a thread and a vocabulary of their own.
const SMALLEST_PART: usize = 4096;

/// A token in four bytes: the number of its spelling, its case and the gap before it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PackedToken(u32);

impl PackedToken {
    const CASES: [Case; 3] = [Case::Free, Case::Forced, Case::Named];
    const GAPS: [Gap; 5] = [Gap::Space, Gap::Hyphen, Gap::Break, Gap::Open, Gap::Close];
    const KINDS: u32 = 16;

    fn new(spelling: u32, case: Case, gap: Gap) -> Self {
        Self(spelling * Self::KINDS + gap as u32 * 3 + case as u32)
    }

    pub fn spelling(self) -> u32 {
        self.0 / Self::KINDS
    }

    pub fn case(self) -> Case {
        Self::CASES[(self.0 % Self::KINDS % 3) as usize]
    }

    pub fn gap(self) -> Gap {
        Self::GAPS[(self.0 % Self::KINDS / 3) as usize]
    }

    fn respelled(self, spelling: u32) -> Self {
        Self(spelling * Self::KINDS + self.0 % Self::KINDS)
    }
}

/// The tokens of a batch in order, function words included.
#[derive(Default)]
pub(crate) struct Tokenised {
    pub units: Ragged<PackedToken>,
    /// For each unit, the position of its document in the batch.
    pub documents: Vec<u32>,
    pub spellings: Strings,
    /// For each spelling, how often it occurs.
    pub uses: Vec<Uses>,
    /// The folded words, in order of first occurrence.
    pub words: Strings,
    /// For each spelling, the number of its word.
    pub word_of: Vec<u32>,
}

impl Tokenised {
    pub fn of(batch: &Batch) -> Self {
        let size = batch.len().div_ceil(rayon::current_num_threads()).max(SMALLEST_PART);
        let starts = (0..batch.len()).into_par_iter().step_by(size);
        let parts = starts.map(|start| Self::part(batch, start..batch.len().min(start + size)));
        let mut whole = Self::joined(parts.collect());
        let folded: Vec<String> = (0..whole.spellings.len() as u32)
            .into_par_iter()
            .with_min_len(SMALLEST_PART)
            .map(|spelling| analysis::fold(whole.spellings.text(spelling)))
            .collect();
        whole.word_of = folded.iter().map(|word| whole.words.intern(word)).collect();
        whole
    }

    /// The number of a token's word.
    pub fn word(&self, token: PackedToken) -> u32 {
        self.word_of[token.spelling() as usize]
    }

    /// For each word, the numbers of its spellings.
    pub fn spellings_by_word(&self) -> Ragged<u32> {
        Ragged::grouped(self.words.len(), || self.word_of.iter().copied().zip(0..))
    }

    fn part(batch: &Batch, positions: Range<usize>) -> Self {
        let mut part = Self::default();
        let mut tokenizer = Tokenizer::default();
        for position in positions {
            for unit in Unit::all(&batch.get(position)) {
                part.documents.push(position as u32);
                part.units.push_with(|tokens| {
                    unit.tokens(&mut tokenizer, |token| {
                        let spelling = part.spellings.intern(token.spelling);
                        if spelling as usize == part.uses.len() {
                            part.uses.push(Uses::default());
                        }
                        part.uses[spelling as usize].record(token.case);
                        tokens.push(PackedToken::new(spelling, token.case, token.gap));
                    });
                });
            }
        }
        part
    }

    /// Renumbers the later parts into the first, which gives the numbers that one pass would.
    fn joined(parts: Vec<Self>) -> Self {
        let mut parts = parts.into_iter();
        let mut whole = parts.next().unwrap_or_default();
        let mut units = vec![std::mem::take(&mut whole.units)];
        for mut part in parts {
            let numbers: Vec<u32> =
                part.spellings.iter().map(|text| whole.spellings.intern(text)).collect();
            whole.uses.resize(whole.spellings.len(), Uses::default());
            for (&number, &uses) in numbers.iter().zip(&part.uses) {
                whole.uses[number as usize].shift(uses, 1);
            }
            let tokens = part.units.items_mut().par_iter_mut();
            tokens.for_each(|token| *token = token.respelled(numbers[token.spelling() as usize]));
            whole.documents.extend(part.documents);
            units.push(part.units);
        }
        whole.units = Ragged::concat(units);
        whole
    }
}
