//! Scores one word against every other and keeps the best.

use std::cmp::Ordering;
use std::collections::{BinaryHeap, HashMap};

use itertools::Itertools;
use rayon::prelude::*;

use super::formula::{Formula, PRECISION, rounded};
use super::overlap::overlaps;
use super::tally::Subject;
use crate::counts::{Index, WordId};

/// What a scan looks for.
#[derive(Clone, Copy)]
pub(super) struct Scan {
    pub formula: Formula,
    pub min_count: u32,
    pub max_together: u32,
    pub limit: usize,
}

/// A scored word. Better ones are smaller: by falling score, then by text.
#[derive(PartialEq)]
pub(super) struct Ranked<'a> {
    pub score: f64,
    pub word: WordId,
    text: &'a str,
}

impl Eq for Ranked<'_> {}

impl Ord for Ranked<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.score.total_cmp(&self.score).then_with(|| self.text.cmp(other.text))
    }
}

impl PartialOrd for Ranked<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The best words so far.
struct Best<'a> {
    index: &'a Index,
    heap: BinaryHeap<Ranked<'a>>,
    limit: usize,
    /// No lower score can enter.
    floor: f64,
}

impl<'a> Best<'a> {
    #[inline]
    fn offer(&mut self, word: WordId, unrounded: f64) {
        if unrounded >= self.floor {
            self.insert(word, rounded(unrounded));
        }
    }

    fn insert(&mut self, word: WordId, score: f64) {
        self.heap.push(Ranked { score, word, text: self.index.word(word) });
        if self.heap.len() > self.limit {
            self.heap.pop();
            self.floor = self.heap.peek().map_or(f64::INFINITY, |worst| worst.score - PRECISION);
        }
    }
}

impl Scan {
    /// The best of all words, or of `among` alone.
    pub fn run<'a>(self, subject: &Subject<'a>, among: Option<&[WordId]>) -> Vec<Ranked<'a>> {
        let index = subject.index;
        let mut best =
            Best { index, heap: BinaryHeap::new(), limit: self.limit, floor: f64::NEG_INFINITY };
        let rest = match among {
            Some(words) => words.to_vec(),
            None if self.formula.measure.is_linear() => self.offer_most(subject, &mut best),
            None => (0..index.id_limit() as WordId).collect(),
        };
        let eligible = rest.into_iter().filter(|&word| self.admits(subject, word)).collect_vec();
        let joint = self.joint_contexts(subject);
        let score = |&word: &WordId| {
            let joint = joint.get(&word).map_or(&[][..], Vec::as_slice);
            self.formula.unrounded(&subject.tally_given(word, joint))
        };
        let scores: Vec<f64> = eligible.par_iter().with_min_len(64).map(score).collect();
        eligible.into_iter().zip(scores).for_each(|(word, score)| best.offer(word, score));
        best.heap.into_sorted_vec()
    }

    fn admits(self, subject: &Subject<'_>, word: WordId) -> bool {
        word != subject.word
            && subject.together(word) <= self.max_together
            && subject.index.count(word) >= self.min_count
    }

    /// Offers the frequent words that never co-occur, all at once. Returns the others to try.
    fn offer_most(self, subject: &Subject<'_>, best: &mut Best<'_>) -> Vec<WordId> {
        let index = subject.index;
        let frequent = index.frequent_totals(self.min_count);
        let overlaps = overlaps(index, &subject.row, frequent.len());
        let mine = index.totals(subject.word);
        let mut skip = vec![false; frequent.len()];
        let mut rest = Vec::new();
        let company = subject.row.iter().map(|cell| cell.word);
        for word in company.chain([subject.word]) {
            skip.get_mut(word as usize).into_iter().for_each(|skip| *skip = true);
            rest.push(word);
        }
        for (word, count, totals) in index.changed_words() {
            match skip.get_mut(word as usize).map(|skip| std::mem::replace(skip, true)) {
                Some(false) if count >= self.min_count => {
                    let tally = overlaps[word as usize].tally(mine, totals);
                    best.offer(word, self.formula.unrounded(&tally));
                }
                None if subject.together(word) == 0 => rest.push(word),
                _ => {}
            }
        }
        for (word, ((overlap, &totals), skip)) in (0..).zip(overlaps.iter().zip(frequent).zip(skip))
        {
            if !skip {
                best.offer(word, self.formula.unrounded(&overlap.tally(mine, totals)));
            }
        }
        rest
    }

    /// `J_ab` for each word that co-occurs and is still admitted, in one pass over the units.
    fn joint_contexts(self, subject: &Subject<'_>) -> HashMap<WordId, Vec<WordId>> {
        let mut joint: HashMap<WordId, Vec<WordId>> = HashMap::new();
        if self.max_together == 0 {
            return joint;
        }
        for unit in subject.index.postings(subject.word) {
            for &other in unit.words.iter().filter(|&&other| self.admits(subject, other)) {
                let third =
                    unit.words.iter().filter(|&&word| word != other && word != subject.word);
                joint.entry(other).or_default().extend(third);
            }
        }
        for words in joint.values_mut() {
            words.sort_unstable();
            words.dedup();
        }
        joint
    }
}
