//! The ways in which labels of one concept differ, counted over the training vocabularies:
//! `blocker` takes the place of `antagonist`, `syndrome` can be left out, `ae` becomes `e`.
//!
//! Only what holds in several concepts is kept, so no concept's own labels are remembered.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::suggest::letters::common_ends;

/// The most letters that an affix rewrite changes.
const LONGEST_AFFIX: usize = 7;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Rewrites {
    /// By stem, or stems with spaces between them.
    pub words: HashMap<String, Word>,
    /// For each rewrite that [`affix_rewrite`] names, the concepts that have it.
    pub affixes: HashMap<String, u32>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Word {
    /// Its commonest spelling, squashed.
    pub text: String,
    /// The concepts whose labels hold it.
    pub concepts: u32,
    /// For each word that takes its place, where "" is none: how often the concept stays the same,
    /// and how often it becomes another.
    pub swaps: BTreeMap<String, [u32; 2]>,
}

/// What the training vocabularies say of one word in place of another.
#[derive(Clone, Copy, Default, Pod, Zeroable, Serialize)]
#[repr(C)]
pub struct Learned {
    /// The concepts that stay the same.
    pub kept: f32,
    /// Their share of the concepts that hold the rarer word.
    pub share: f32,
    /// From -1, where the concept always changes, to 1, where it never does.
    pub balance: f32,
}

impl Rewrites {
    pub fn swap(&self, a: &str, b: &str) -> Learned {
        let found = self.words.get(a).and_then(|word| Some((word, word.swaps.get(b)?)));
        let Some((word, counts)) = found else { return Learned::default() };
        let [kept, changed] = counts.map(|count| count as f32);
        let chances = self.words.get(b).map_or(word.concepts, |it| it.concepts.min(word.concepts));
        Learned {
            kept,
            share: kept / (chances + 2) as f32,
            balance: (kept - changed) / (kept + changed + 2.0),
        }
    }

    /// The words that can take the place of a stem.
    pub fn substitutes(&self, stem: &str) -> impl Iterator<Item = &str> {
        let swaps = self.words.get(stem).into_iter().flat_map(|word| &word.swaps);
        let kept = swaps.filter(|(_, [kept, _])| *kept > 0);
        kept.filter_map(|(other, _)| Some(self.words.get(other)?.text.as_str()))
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
