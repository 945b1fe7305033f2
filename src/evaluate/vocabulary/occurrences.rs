//! Finds a vocabulary's labels in the documents.
//!
//! The thesaurus is not asked: a label that it overlooks must count against it.

use std::borrow::Cow;
use std::cmp::Reverse;

use hashbrown::HashMap;
use itertools::Itertools;
use rayon::prelude::*;

use crate::analysis::{Gap, Tokenizer, fold};
use crate::counts::Index;

/// The most words in a label that is looked for, as in a term of the thesaurus.
const LONGEST_LABEL: usize = 4;
const DOCUMENTS_A_JOB: usize = 4096;

/// A sequence of words, as a place in the tree of labels.
pub type Node = u32;
const ROOT: Node = 0;

/// A label as the documents have it.
pub struct Found {
    /// Its commonest wording.
    pub text: String,
    /// The documents that hold it, with or without plurals and hyphens.
    pub count: u32,
}

/// The labels, word by word.
#[derive(Default)]
pub struct LabelTree {
    words: HashMap<String, u32>,
    edges: HashMap<(Node, u32), Node>,
    ends: hashbrown::HashSet<Node>,
    tokenizer: Tokenizer,
}

/// A token of a document, with the numbers of its words if labels have them all.
type Known = Option<(String, Vec<u32>)>;

impl LabelTree {
    /// The node of a label, unless it is too long or a single letter.
    pub fn insert(&mut self, label: &str) -> Option<Node> {
        let words = words(&mut self.tokenizer, label);
        if words.len() > LONGEST_LABEL || words.iter().flat_map(|word| word.chars()).count() < 2 {
            return None;
        }
        let end = words.iter().fold(ROOT, |node, word| {
            let (next_word, next_node) = (self.words.len() as u32, self.edges.len() as Node + 1);
            let word = *self.words.entry(singular(word).into_owned()).or_insert(next_word);
            *self.edges.entry((node, word)).or_insert(next_node)
        });
        self.ends.insert(end);
        Some(end)
    }

    /// The labels that occur.
    pub fn find(&self, index: &Index) -> HashMap<Node, Found> {
        let documents = index.documents().collect_vec();
        let count = |documents: &[crate::Document<'_>]| {
            let mut scanner = Scanner::default();
            let mut counts: HashMap<(Node, String), u32> = HashMap::new();
            for document in documents {
                let texts =
                    [&document.title, &document.text].into_iter().chain(&document.descriptors);
                let matches = texts.flat_map(|text| scanner.matches(self, text));
                matches.unique_by(|it| it.0).for_each(|it| *counts.entry(it).or_default() += 1);
            }
            counts
        };
        let merge = |mut all: HashMap<_, _>, more: HashMap<_, u32>| {
            more.into_iter().for_each(|(key, count)| *all.entry(key).or_default() += count);
            all
        };
        let counts = documents.par_chunks(DOCUMENTS_A_JOB).map(count).reduce(HashMap::new, merge);

        let mut found = HashMap::new();
        let wordings = counts.into_iter().map(|((node, text), count)| (Reverse(count), text, node));
        for (Reverse(count), text, node) in wordings.sorted_unstable() {
            found.entry(node).or_insert(Found { text, count: 0 }).count += count;
        }
        found
    }

    fn know(&self, spelling: &str) -> Known {
        let folded = fold(spelling);
        let numbers = parts(&folded).map(|word| self.words.get(&*singular(word)).copied());
        let numbers = numbers.collect::<Option<_>>()?;
        Some((folded, numbers))
    }

    fn follow(&self, from: Node, words: &[u32]) -> Option<Node> {
        words.iter().try_fold(from, |node, &word| self.edges.get(&(node, word)).copied())
    }
}

#[derive(Default)]
struct Scanner {
    tokenizer: Tokenizer,
    spellings: HashMap<String, Known>,
}

impl Scanner {
    /// Each label in `text`, with its wording there.
    fn matches(&mut self, tree: &LabelTree, text: &str) -> Vec<(Node, String)> {
        let mut matches = Vec::new();
        let mut begun: Vec<(Node, String)> = Vec::new();
        self.tokenizer.tokens(text, |token| {
            let known = self
                .spellings
                .entry_ref(token.spelling)
                .or_insert_with(|| tree.know(token.spelling));
            let Some((folded, words)) = known else { return begun.clear() };
            if !matches!(token.gap, Gap::Space | Gap::Hyphen) {
                begun.clear();
            }
            let joint = if token.gap == Gap::Hyphen { "-" } else { " " };
            begun.retain_mut(|(node, wording)| {
                let Some(next) = tree.follow(*node, words) else { return false };
                *node = next;
                wording.extend([joint, folded]);
                true
            });
            begun.extend(
                tree.follow(ROOT, words).filter(|&it| it != ROOT).map(|it| (it, folded.clone())),
            );
            matches.extend(begun.iter().filter(|(node, _)| tree.ends.contains(node)).cloned());
        });
        matches
    }
}

/// The folded words of a label or term, with compounds taken apart.
pub fn words(tokenizer: &mut Tokenizer, text: &str) -> Vec<String> {
    let mut words = Vec::new();
    tokenizer.tokens(text, |token| words.extend(parts(&fold(token.spelling)).map(String::from)));
    words
}

fn parts(token: &str) -> impl Iterator<Item = &str> {
    token.split(['-', '\'']).filter(|part| !part.is_empty())
}

/// Takes off a regular plural. Short words keep their `s`, which is seldom one: gas, ALS.
fn singular(word: &str) -> Cow<'_, str> {
    match word.as_bytes() {
        [.., b's', b's'] => word.into(),
        [_, .., b'i', b'e', b's'] => format!("{}y", &word[..word.len() - 3]).into(),
        [_, _, _, .., b's'] => word[..word.len() - 1].into(),
        _ => word.into(),
    }
}
