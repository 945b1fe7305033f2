//! The ways in which labels of one concept differ, counted over the training vocabularies:
//! `blocker` takes the place of `antagonist`, `syndrome` can be left out, `ae` becomes `e`.
//!
//! Only what holds in several concepts is kept, so no concept's own labels are remembered.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::suggest::signals::letters::common_ends;

/// The most letters that an affix rewrite changes.
const LONGEST_AFFIX: usize = 7;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Rewrites {
    /// By stem, or stems with spaces between them.
    pub words: BTreeMap<String, Word>,
    /// For each rewrite that [`affix_rewrite`] names, the concepts that have it.
    pub affixes: BTreeMap<String, u32>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Word {
    /// Its commonest spelling, squashed.
    pub text: String,
    /// The concepts whose labels hold it.
    pub concepts: u32,
    /// For each word that takes its place, the concepts in which it does; "" stands for none.
    pub swaps: BTreeMap<String, u32>,
}

impl Rewrites {
    /// In how many concepts `b` takes the place of `a`, and their share of those that could show it.
    pub fn swap(&self, a: &str, b: &str) -> (f32, f32) {
        let Some(word) = self.words.get(a) else { return (0.0, 0.0) };
        let Some(&found) = word.swaps.get(b) else { return (0.0, 0.0) };
        let chances = self.words.get(b).map_or(word.concepts, |it| it.concepts.min(word.concepts));
        (found as f32, found as f32 / (chances + 2) as f32)
    }

    /// The words that take the place of a stem.
    pub fn substitutes(&self, stem: &str) -> impl Iterator<Item = &str> {
        let swaps = self.words.get(stem).into_iter().flat_map(|word| word.swaps.keys());
        swaps.filter_map(|other| Some(self.words.get(other)?.text.as_str()))
    }

    /// In how many concepts two words differ as these do.
    pub fn affix(&self, a: &str, b: &str) -> f32 {
        affix_rewrite(a, b).and_then(|it| self.affixes.get(&it)).map_or(0.0, |&found| found as f32)
    }
}

/// What differs between two words that are mostly the same, as in `-our|-or`.
pub fn affix_rewrite(a: &str, b: &str) -> Option<String> {
    let (a, b) = (a.min(b), a.max(b));
    let (prefix, suffix) = common_ends(a, b);
    let [a, b] = [a, b].map(|word| &word[prefix..word.len() - suffix]);
    let (start, end) = (if prefix > 0 { "-" } else { "" }, if suffix > 0 { "-" } else { "" });
    let small = prefix + suffix >= 3 && a.len().max(b.len()) <= LONGEST_AFFIX;
    small.then(|| format!("{start}{}{end}|{start}{}{end}", a.min(b), a.max(b)))
}
