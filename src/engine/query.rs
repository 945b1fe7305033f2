//! Questions to a collection, each answered from one snapshot.

use super::Collection;
use crate::Result;
use crate::analysis::{self, Analysis};
use crate::counts::WordCount;
use crate::measure::{self, Pair, PairOptions, SynonymOptions, Synonyms};

impl Collection {
    /// The words of `text` that this collection would count, and those that it would drop.
    pub fn analyze(&self, text: &str) -> Analysis {
        analysis::analyze(text, self.snapshot().index.stop_list())
    }

    /// The commonest words that begin with `prefix`.
    pub fn complete(&self, prefix: &str, limit: usize) -> Vec<WordCount> {
        self.snapshot().index.complete(prefix, limit)
    }

    /// The words that keep the same company as `word` without meeting it, best first.
    pub fn synonyms(&self, word: &str, options: &SynonymOptions) -> Result<Synonyms> {
        let snapshot = self.snapshot();
        let own = snapshot.settings.constants.get(&options.measure).copied().unwrap_or_default();
        let (k, c) = (options.k.or(own.k), options.c.or(own.c));
        measure::synonyms(&snapshot.index, word, &SynonymOptions { k, c, ..options.clone() })
    }

    /// The counts, contexts and measures of two words.
    pub fn pair(&self, a: &str, b: &str, options: &PairOptions) -> Result<Pair> {
        let snapshot = self.snapshot();
        let mut constants = snapshot.settings.constants.clone();
        constants.extend(&options.constants);
        measure::pair(&snapshot.index, a, b, &PairOptions { constants, ..options.clone() })
    }
}
