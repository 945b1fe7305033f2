//! The training vocabularies, and the rewrites that their labels show.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_64;

use crate::analysis::{self, Language, StopList, StopWords, Tokenizer};
use crate::suggest::model::{Rewrites, affix_rewrite};
use crate::suggest::terms::{Morphology, squashed};

/// Concepts fall into this many groups, by a hash of their labels.
pub const FOLDS: usize = 10;
/// A rewrite is kept when this many concepts show it.
const FEWEST_CONCEPTS: u32 = 2;
/// Affixes match by accident more easily.
const FEWEST_AFFIX_CONCEPTS: u32 = 3;

/// Concepts, each a set of labels that mean the same.
#[derive(Default)]
pub struct Concepts {
    pub(super) all: Vec<Concept>,
    vocabularies: usize,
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
    /// Adds a vocabulary: one concept a line, its labels separated by tabs.
    pub fn add(&mut self, vocabulary: &str) {
        let english = [Language::English];
        let (morphology, stops) =
            (Morphology::of(&english), StopList::new(&StopWords::default(), &english));
        let label = |text: &str| {
            let mut words = Vec::new();
            Tokenizer::default().tokens(text, |token| words.push(analysis::fold(token.spelling)));
            let content =
                words.iter().filter(|word| word.len() == 1 || !stops.is_function_word(word));
            let pieces = content.flat_map(|word| word.split('-')).map(squashed);
            let pieces =
                pieces.map(|it| (morphology.stem(&it).into_owned(), it.into_owned())).collect();
            Label { words, pieces }
        };
        for line in vocabulary.lines() {
            let fold = xxh3_64(line.as_bytes()) as usize % FOLDS;
            self.all.push(Concept::new(
                line.split('\t').map(label).collect(),
                self.vocabularies,
                fold,
            ));
        }
        self.vocabularies += 1;
    }

    /// The rewrites of every concept, as the model file holds them.
    pub fn rewrites_json(&self) -> serde_json::Value {
        serde_json::json!(self.rewrites(None))
    }

    pub(super) fn rewrites(&self, without_fold: Option<usize>) -> Rewrites {
        let concepts = || self.all.iter().filter(|concept| Some(concept.fold) != without_fold);
        let mut rewrites = Rewrites::default();
        for ((a, b), found) in concepts().flat_map(|concept| &concept.swaps).counts() {
            for (from, to) in [(a, b), (b, a)] {
                if found as u32 >= FEWEST_CONCEPTS && !from.is_empty() {
                    rewrites
                        .words
                        .entry(from.clone())
                        .or_default()
                        .swaps
                        .insert(to.clone(), found as u32);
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
