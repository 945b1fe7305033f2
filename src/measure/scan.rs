//! Scores one word against every other and keeps the best.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::collections::{BinaryHeap, HashMap};

use rayon::prelude::*;

use super::ceiling::Ceiling;
use super::formula::{Formula, PRECISION, rounded};
use super::overlap::{Walk, scores};
use super::tally::Subject;
use crate::counts::{Index, Totals, WordId};

/// The words down to this fraction of the subject's count go first, so that they raise the floor
/// before the many rare ones are looked at.
const FIRST_STRETCH: u32 = 4;
/// A shorter stretch is not worth a walk of its own.
const SHORTEST_STRETCH: usize = 2048;
/// With fewer contexts than this, the ceiling rules out too little to pay for a second walk.
const FEWEST_TO_PRUNE: usize = 1200;

/// Words are offered in this many interleaved passes.
const STRIDE: usize = 61;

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
        let admitted = rest.into_iter().filter(|&word| self.admits(subject, word)).collect();
        self.offer_each(subject, admitted, &mut best);
        best.heap.into_sorted_vec()
    }

    fn offer_each(self, subject: &Subject<'_>, words: Vec<WordId>, best: &mut Best<'_>) {
        let co_occurs = words.iter().any(|&word| subject.together(word) > 0);
        let joint = if co_occurs { self.joint_contexts(subject) } else { HashMap::new() };
        let score = |&word: &WordId| {
            let joint = joint.get(&word).map_or(&[][..], Vec::as_slice);
            self.formula.unrounded(&subject.tally_given(word, joint))
        };
        let scores: Vec<f64> = words.par_iter().with_min_len(64).map(score).collect();
        words.into_iter().zip(scores).for_each(|(word, score)| best.offer(word, score));
    }

    fn admits(self, subject: &Subject<'_>, word: WordId) -> bool {
        word != subject.word
            && subject.together(word) <= self.max_together
            && subject.index.count(word) >= self.min_count
    }

    /// Offers the frequent words that never co-occur, many at once. Returns the others to try.
    fn offer_most(self, subject: &Subject<'_>, best: &mut Best<'_>) -> Vec<WordId> {
        let index = subject.index;
        let (totals, mut open, rest) = self.field(subject);
        let mine = index.totals(subject.word);
        let split = match subject.row.len() {
            ..FEWEST_TO_PRUNE => totals.len(),
            _ => index.frequent_totals(index.count(subject.word) / FIRST_STRETCH).len(),
        };
        let split = split.max(SHORTEST_STRETCH).min(totals.len());
        let mut walk = None;
        for stretch in [0..split, split..totals.len()] {
            if stretch.start > 0 && !stretch.is_empty() {
                let ceiling = Ceiling::new(self.formula, &subject.row);
                stretch
                    .clone()
                    .for_each(|word| open[word] &= ceiling.of(totals[word]) >= best.floor);
            }
            let is_open = |&word: &usize| open[word];
            let Some(first) = stretch.clone().find(is_open) else { continue };
            let words = first..stretch.clone().rfind(is_open).unwrap_or(first) + 1;
            let (open, totals) = (&open[words.clone()], &totals[words.clone()]);
            if is_cheaper_one_by_one(mine, open, totals) {
                self.offer_each(
                    subject,
                    words.filter(is_open).map(|it| it as WordId).collect(),
                    best,
                );
                continue;
            }
            let overlaps =
                walk.get_or_insert_with(|| Walk::new(index, &subject.row)).overlaps(words);
            let scores = scores(self.formula, mine, &overlaps, totals);
            // Scores drift with frequency, so in plain order nearly every word would enter the list.
            for offset in 0..STRIDE {
                for at in (offset..scores.len()).step_by(STRIDE) {
                    if scores[at] >= best.floor && open[at] {
                        best.offer((first + at) as WordId, scores[at]);
                    }
                }
            }
        }
        rest
    }

    /// The present totals of the words that the table counted often enough; which of them are
    /// admitted and never co-occur; and the other words that may be admitted.
    fn field<'a>(self, subject: &Subject<'a>) -> (Cow<'a, [Totals]>, Vec<bool>, Vec<WordId>) {
        let mut totals = Cow::from(subject.index.frequent_totals(self.min_count));
        let mut open = vec![true; totals.len()];
        let mut rest = Vec::new();
        for (word, count, changed) in subject.index.changed_words() {
            if let Some(open) = open.get_mut(word as usize) {
                *open = count >= self.min_count;
                totals.to_mut()[word as usize] = changed;
            } else if count >= self.min_count && subject.together(word) == 0 {
                rest.push(word);
            }
        }
        for word in subject.row.iter().map(|cell| cell.word).chain([subject.word]) {
            open.get_mut(word as usize).into_iter().for_each(|open| *open = false);
        }
        let admitted = subject.row.iter().filter(|cell| cell.count <= self.max_together);
        rest.extend(admitted.map(|cell| cell.word));
        (totals, open, rest)
    }

    /// `J_ab` for each word that co-occurs and is still admitted, in one pass over the units.
    fn joint_contexts(self, subject: &Subject<'_>) -> HashMap<WordId, Vec<WordId>> {
        let mut joint: HashMap<WordId, Vec<WordId>> = HashMap::new();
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

/// Weighs reading the rows of the `open` words against a walk past them all, in rough nanoseconds.
fn is_cheaper_one_by_one(subject: Totals, open: &[bool], totals: &[Totals]) -> bool {
    let (mut one_by_one, mut passed) = (0, 0);
    // A sample is enough to tell.
    for (&open, other) in open.iter().zip(totals).step_by(1 + open.len() / 1024) {
        one_by_one += u64::from(open) * (60 + 2 * u64::from(other.contexts));
        passed += u64::from(other.contexts.min(subject.contexts));
    }
    let scale = 1 + open.len() as u64 / 1024;
    one_by_one * scale < 60 * u64::from(subject.contexts) + passed * scale / 3
}
