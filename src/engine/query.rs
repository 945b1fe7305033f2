//! Questions to a collection, each answered from one snapshot.

use std::sync::Arc;

use super::{Collection, Snapshot};
use crate::Result;
use crate::analysis::{self, Analysis};
use crate::counts::WordCount;
use crate::measure::{self, Pair, PairOptions, SynonymOptions, Synonyms};
use crate::suggest::{self, Model, SuggestOptions, Suggestions, Thesaurus};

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
        let options = &SynonymOptions { k, c, ..options.clone() };
        if !options.screen || !suggest::can_screen(&snapshot.index) {
            return measure::synonyms(&snapshot.index, word, options);
        }
        // A query that must fail does not wait for the signals first.
        options.check()?;
        snapshot.index.resolve(word)?;
        let thesaurus = self.thesaurus(&snapshot, options.fresh);
        snapshot.advisor(&thesaurus).synonyms(word, options, |_, _| {})
    }

    /// The terms of the collection that can stand for a word or phrase, best first.
    pub fn suggestions(&self, query: &str, options: &SuggestOptions) -> Result<Suggestions> {
        options.check()?;
        let snapshot = self.snapshot();
        let thesaurus = self.thesaurus(&snapshot, options.fresh);
        snapshot.advisor(&thesaurus).suggestions(query, options, |_, _| {})
    }

    /// The signals for one of its snapshots. It waits for a build when there is none yet, when more
    /// than a tenth of the collection has changed since the last, or for any change if `fresh`.
    pub fn thesaurus(&self, snapshot: &Arc<Snapshot>, fresh: bool) -> Arc<Thesaurus> {
        let registry = self.engine.registry();
        let signals = registry.get(&self.name).map(|slot| Arc::clone(&slot.signals));
        signals.unwrap_or_default().thesaurus(
            snapshot,
            registry.model.get_or_init(Model::default),
            fresh,
        )
    }

    /// The counts, contexts and measures of two words.
    pub fn pair(&self, a: &str, b: &str, options: &PairOptions) -> Result<Pair> {
        let snapshot = self.snapshot();
        let mut constants = snapshot.settings.constants.clone();
        constants.extend(&options.constants);
        measure::pair(&snapshot.index, a, b, &PairOptions { constants, ..options.clone() })
    }
}
