//! The counts of a fixed set of documents, packed for reading.

use std::cmp::Reverse;
use std::ops::Range;

use rayon::prelude::*;

use super::WordId;
use super::row::{Counter, Row, Totals};
use super::spelling::Uses;
use super::strings::Strings;
use super::tokenised::Tokenised;
use crate::analysis::{Stop, StopList};
use crate::ragged::Ragged;

/// Work on fewer items than this stays on the calling thread.
const SMALLEST_SHARE: usize = 1024;

/// Vocabulary, postings and rows. Words are numbered by falling count, then by text, so the words
/// with at least some count are a prefix. Stop words are there too, with the count 0.
#[derive(Default)]
pub(super) struct Table {
    pub words: Strings,
    pub spellings: Ragged<u8>,
    /// For each spelling, how often it occurs.
    pub uses: Vec<Uses>,
    /// For each word, the numbers of its spellings.
    pub word_spellings: Ragged<u32>,
    /// For each unit, the position of its document.
    pub unit_documents: Vec<u32>,
    /// For each unit, the distinct words that count.
    pub unit_words: Ragged<WordId>,
    /// For each word, the units in which it counts.
    pub postings: Ragged<u32>,
    pub rows: Vec<Row>,
    pub totals: Vec<Totals>,
}

impl Table {
    pub fn count(text: Tokenised, stop_list: &StopList) -> Self {
        let stops: Vec<Stop> = text.words.iter().map(|word| stop_list.rule(word)).collect();
        let mut unit_words = counted_words(&text, &stops);
        let order = by_frequency(&text.words, &unit_words);
        let mut ids = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&number, id)| ids[number as usize] = id);
        let numbers = unit_words.items_mut().par_iter_mut().with_min_len(SMALLEST_SHARE);
        numbers.for_each(|word| *word = ids[*word as usize]);

        let Tokenised { units, documents, spellings, uses, words, word_of } = text;
        drop(units);
        let (postings, (words, word_spellings)) = rayon::join(
            || unit_words.inverted(ids.len()),
            || {
                let spelled = || word_of.iter().map(|&word| ids[word as usize]).zip(0..);
                let words = order.iter().map(|&number| words.text(number)).collect();
                (words, Ragged::grouped(ids.len(), spelled))
            },
        );
        let rows = rows(&unit_words, &postings);
        Self {
            words,
            spellings: spellings.packed(),
            uses,
            word_spellings,
            unit_documents: documents,
            unit_words,
            postings,
            totals: totals(&rows),
            rows,
        }
    }

    /// `n_a`: in how many units a word counts.
    pub fn units_with(&self, word: WordId) -> u32 {
        self.postings.span(word as usize).len() as u32
    }

    /// How many words count in at least `units` units.
    pub fn words_in_at_least(&self, units: u32) -> usize {
        let (mut low, mut high) = (0, self.words.len());
        while low < high {
            let middle = low.midpoint(high);
            if self.units_with(middle as WordId) >= units {
                low = middle + 1
            } else {
                high = middle
            }
        }
        low
    }

    pub fn spellings_of(&self, word: WordId) -> impl Iterator<Item = (&str, Uses)> {
        self.word_spellings[word as usize].iter().map(|&number| {
            let text = str::from_utf8(&self.spellings[number as usize]);
            (text.expect("spellings are strings"), self.uses[number as usize])
        })
    }

    /// The units of the document at `position`.
    pub fn units_of(&self, position: u32) -> Range<usize> {
        let start = self.unit_documents.partition_point(|&document| document < position);
        start..self.unit_documents.partition_point(|&document| document <= position)
    }

    pub fn memory_bytes(&self) -> usize {
        let numbers = [&self.word_spellings, &self.unit_words, &self.postings];
        self.words.memory_bytes()
            + self.spellings.memory_bytes()
            + numbers.map(Ragged::memory_bytes).iter().sum::<usize>()
            + size_of_val(&*self.uses)
            + size_of_val(&*self.unit_documents)
            + size_of_val(&*self.totals)
            + self.rows.iter().map(Row::memory_bytes).sum::<usize>()
    }
}

pub(super) fn totals(rows: &[Row]) -> Vec<Totals> {
    rows.par_iter().with_min_len(SMALLEST_SHARE).map(|row| Totals::of(&row.cells)).collect()
}

/// The distinct words of each unit that the stop list lets through.
fn counted_words(text: &Tokenised, stops: &[Stop]) -> Ragged<u32> {
    let units = (0..text.units.len()).into_par_iter().with_min_len(SMALLEST_SHARE);
    let parts = units.fold(Ragged::default, |mut part, unit| {
        part.push_with(|words| {
            let start = words.len();
            for &token in &text.units[unit] {
                let word = text.word(token);
                if !stops[word as usize].drops(token.case()) && !words[start..].contains(&word) {
                    words.push(word);
                }
            }
        });
        part
    });
    Ragged::concat(parts.collect())
}

fn by_frequency(words: &Strings, unit_words: &Ragged<u32>) -> Vec<u32> {
    let mut counts = vec![0_u32; words.len()];
    unit_words.items().iter().for_each(|&word| counts[word as usize] += 1);
    let mut order: Vec<u32> = (0..words.len() as u32).collect();
    order.par_sort_unstable_by_key(|&word| (Reverse(counts[word as usize]), words.text(word)));
    order
}

fn rows(unit_words: &Ragged<WordId>, postings: &Ragged<u32>) -> Vec<Row> {
    let words = postings.len();
    // Dealing the words out in turn gives each thread its share of the frequent ones.
    let hands = if words < SMALLEST_SHARE { 1 } else { 4 * rayon::current_num_threads() };
    let count_hand = |hand: usize| {
        let mut counter = Counter::below(words);
        let row = |word: usize| {
            counter.add_rows(unit_words, &postings[word]);
            let counted = counter.drain_sorted();
            let mut cells = Vec::with_capacity(counted.len().saturating_sub(1));
            cells.extend(counted.filter(|cell| cell.word as usize != word));
            Row::new(cells.into())
        };
        (hand..words).step_by(hands).map(row).collect::<Vec<_>>().into_iter()
    };
    let mut dealt: Vec<_> = (0..hands).into_par_iter().map(count_hand).collect();
    (0..words).filter_map(|word| dealt[word % hands].next()).collect()
}
