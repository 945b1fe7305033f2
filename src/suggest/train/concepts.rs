//! The training vocabularies, and the rewrites that their labels show.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use itertools::Itertools;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use crate::analysis::{self, Language, StopList, StopWords};
use crate::suggest::rewrites::{Rewrites, affix_rewrite};
use crate::suggest::terms::{Morphology, split, squashed};

/// Concepts fall into this many groups, by a hash of their labels.
pub const FOLDS: usize = 10;
/// A rewrite is kept when this many concepts show it.
const FEWEST_CONCEPTS: u32 = 2;
/// Affixes match by accident more easily.
const FEWEST_AFFIX_CONCEPTS: u32 = 3;

const MOST_FILLERS: usize = 40;

/// Concepts, each a set of labels that mean the same.
pub struct Concepts {
    pub(super) all: Vec<Concept>,
    /// For each fold, the rewrites of all the others, so that no query profits from its own concept.
    pub(super) rewrites_without: Vec<Rewrites>,
}

pub(super) struct Concept {
    pub labels: Vec<Label>,
    pub vocabulary: usize,
    pub fold: usize,
    /// The stems that its labels hold, and the pairs of them that take each other's place.
    stems: BTreeMap<String, String>,
    swaps: BTreeSet<(String, String)>,
    affixes: BTreeSet<String>,
}

pub(super) struct Label {
    /// Folded, as in a title.
    pub words: Vec<String>,
    /// The stem and text of each content piece.
    pieces: Vec<(String, String)>,
}

impl Concepts {
    /// Reads vocabularies that have one concept a line, its labels separated by tabs.
    pub fn read(vocabularies: &[String]) -> Self {
        let english = [Language::English];
        let (morphology, stops) =
            (Morphology::of(&english), StopList::new(&StopWords::default(), &english));
        let label = |text: &str| {
            let words = analysis::folded_words(text);
            let content =
                words.iter().filter(|word| word.len() == 1 || !stops.is_function_word(word));
            let pieces = content.flat_map(|word| split(word)).map(squashed);
            let pieces =
                pieces.map(|it| (morphology.stem(&it).into_owned(), it.into_owned())).collect();
            Label { words, pieces }
        };
        let lines = vocabularies
            .iter()
            .enumerate()
            .flat_map(|(at, it)| it.lines().map(move |line| (at, line)));
        let concept = |(vocabulary, line): (usize, &str)| {
            let fold = xxh3_64(line.as_bytes()) as usize % FOLDS;
            Concept::new(line.split('\t').map(label).collect(), vocabulary, fold)
        };
        let concepts = Self { all: lines.map(concept).collect(), rewrites_without: Vec::new() };
        let folds = (0..FOLDS).into_par_iter();
        Self { rewrites_without: folds.map(|it| concepts.rewrites(Some(it))).collect(), ..concepts }
    }

    /// The rewrites of every concept, as the model file holds them.
    pub fn rewrites_json(&self) -> serde_json::Value {
        serde_json::json!(self.rewrites(None))
    }

    fn rewrites(&self, without_fold: Option<usize>) -> Rewrites {
        let concepts = || self.all.iter().filter(|concept| Some(concept.fold) != without_fold);
        let mut rewrites = Rewrites::default();
        let kept =
            concepts().flat_map(|concept| &concept.swaps).map(|(a, b)| (&**a, &**b)).counts();
        for (outcome, counts) in [kept, changing_swaps(concepts())].into_iter().enumerate() {
            for ((a, b), found) in counts.into_iter().filter(|it| it.1 as u32 >= FEWEST_CONCEPTS) {
                for (from, to) in [(a, b), (b, a)].into_iter().filter(|(from, _)| !from.is_empty())
                {
                    let word = rewrites.words.entry(from.to_owned()).or_default();
                    word.swaps.entry(to.to_owned()).or_default()[outcome] = found as u32;
                }
            }
        }
        for (stem, text) in concepts().flat_map(|concept| &concept.stems) {
            let Some(word) = rewrites.words.get_mut(stem) else { continue };
            word.concepts += 1;
            if word.text.is_empty() || text.len() < word.text.len() {
                word.text.clone_from(text);
            }
        }
        let affixes = concepts().flat_map(|concept| &concept.affixes).counts().into_iter();
        let affixes = affixes.map(|(affix, found)| (affix.clone(), found as u32));
        rewrites.affixes = affixes.filter(|&(_, found)| found >= FEWEST_AFFIX_CONCEPTS).collect();
        rewrites
    }
}

/// How often one word in place of another, or of none, turns a label into another concept's.
fn changing_swaps<'a>(
    concepts: impl Iterator<Item = &'a Concept>,
) -> HashMap<(&'a str, &'a str), usize> {
    let mut fillers: HashMap<Vec<&str>, BTreeSet<(&str, usize)>> = HashMap::new();
    for (number, concept) in concepts.enumerate() {
        for label in &concept.labels {
            let stems = label.pieces.iter().map(|piece| &*piece.0).sorted().collect_vec();
            for at in (0..stems.len()).filter(|_| stems.len() > 1) {
                let frame = [&stems[..at], &stems[at + 1..]].concat();
                fillers.entry(frame).or_default().insert((stems[at], number));
            }
            fillers.entry(stems).or_default().insert(("", number));
        }
    }
    let mut changes = BTreeSet::new();
    for fillers in fillers.values() {
        for [&(a, first), &(b, second)] in fillers.iter().array_combinations() {
            // A frame that takes almost any word, such as "… disease", says nothing of two of them.
            let telling = a.is_empty() || fillers.len() <= MOST_FILLERS;
            if telling
                && a != b
                && !fillers.contains(&(a, second))
                && !fillers.contains(&(b, first))
            {
                changes.insert((a, b, first, second));
            }
        }
    }
    // Two concepts that differ in many labels still count once.
    let once = changes.iter().map(|&(a, b, first, _)| (a, b, first)).dedup();
    once.map(|(a, b, _)| (a, b)).counts()
}

impl Concept {
    fn new(labels: Vec<Label>, vocabulary: usize, fold: usize) -> Self {
        let pieces = labels.iter().flat_map(|label| label.pieces.iter().cloned());
        let mut stems: BTreeMap<_, _> =
            pieces.sorted_by_key(|it| std::cmp::Reverse(it.1.len())).collect();
        let (mut swaps, mut affixes) = (BTreeSet::new(), BTreeSet::new());
        for [a, b] in labels.iter().array_combinations() {
            let own = [(a, b), (b, a)].map(|(mine, theirs)| {
                let lacks =
                    |piece: &&(String, String)| theirs.pieces.iter().all(|it| it.0 != piece.0);
                mine.pieces.iter().filter(lacks).collect_vec()
            });
            let stem = own.each_ref().map(|pieces| pieces.iter().map(|it| &it.0).join(" "));
            let text = own.each_ref().map(|pieces| pieces.iter().map(|it| &it.1).join(""));
            if (1..=3).contains(&(own[0].len() + own[1].len())) && text[0] != text[1] {
                affixes.extend(affix_rewrite(&text[0], &text[1]));
                stems.extend(
                    stem.clone().into_iter().zip(text).filter(|(stem, _)| stem.contains(' ')),
                );
                swaps.extend(stem.into_iter().sorted().collect_tuple::<(_, _)>());
            }
        }
        Self { labels, vocabulary, fold, stems, swaps, affixes }
    }
}
