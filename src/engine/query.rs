//! Questions to a collection, each answered from one snapshot.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::{Collection, Snapshot, pool};
use crate::analysis::{self, Analysis};
use crate::counts::WordCount;
use crate::measure::{self, Pair, PairOptions, SynonymOptions, Synonyms};
use crate::review::Standing;
use crate::suggest::{self, Advisor, Model, SuggestOptions, Suggestions, Thesaurus};
use crate::{Code, Error, Result};

/// The most words in a batch.
pub const MAX_BATCH_WORDS: usize = 10_000;
/// The most that a batch's words times its `limit` may come to.
pub const MAX_BATCH_ROWS: usize = 200_000;
/// Up to this size a batch is answered on its caller's thread, and never waits behind a survey.
pub const SMALL_BATCH_WORDS: usize = 64;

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
        Inquiry::new(self, options.fresh).synonyms(word, options)
    }

    /// [`Self::synonyms`] for each word, all from one version of the collection.
    pub fn synonyms_of_each(
        &self,
        words: &[impl AsRef<str> + Sync],
        options: &SynonymOptions,
    ) -> Result<Vec<Result<Synonyms>>> {
        options.check()?;
        let inquiry = Inquiry::new(self, options.fresh);
        each(words, options.limit, |word| inquiry.synonyms(word, options))
    }

    /// The terms of the collection that can stand for a word or phrase, best first.
    pub fn suggestions(&self, query: &str, options: &SuggestOptions) -> Result<Suggestions> {
        Inquiry::new(self, options.fresh).suggestions(query, options)
    }

    /// [`Self::suggestions`] for each query, all from one version of the collection.
    pub fn suggestions_for_each(
        &self,
        queries: &[impl AsRef<str> + Sync],
        options: &SuggestOptions,
    ) -> Result<Vec<Result<Suggestions>>> {
        options.check()?;
        let inquiry = Inquiry::new(self, options.fresh);
        each(queries, options.limit, |query| inquiry.suggestions(query, options))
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

    /// Whether a question that needs the signals would now wait for a build of them.
    pub fn awaits_signals(&self, fresh: bool) -> bool {
        let slot = self.engine.registry().get(&self.name);
        slot.is_some_and(|slot| !slot.signals.are_ready(&slot.published.load(), fresh))
    }

    /// Whether [`Self::synonyms`] would now wait for a build of the signals.
    pub fn screen_awaits_signals(&self, options: &SynonymOptions) -> bool {
        is_screened(&self.snapshot(), options) && self.awaits_signals(options.fresh)
    }

    /// The counts, contexts and measures of two words.
    pub fn pair(&self, a: &str, b: &str, options: &PairOptions) -> Result<Pair> {
        let snapshot = self.snapshot();
        let mut constants = snapshot.settings.constants.clone();
        constants.extend(&options.constants);
        measure::pair(&snapshot.index, a, b, &PairOptions { constants, ..options.clone() })
    }
}

/// One snapshot, with its signals and decisions from the moment that an answer needs them.
struct Inquiry<'a> {
    collection: &'a Collection,
    snapshot: Arc<Snapshot>,
    fresh: bool,
    signals: OnceLock<(Arc<Thesaurus>, Standing)>,
}

impl<'a> Inquiry<'a> {
    fn new(collection: &'a Collection, fresh: bool) -> Self {
        Self { collection, snapshot: collection.snapshot(), fresh, signals: OnceLock::new() }
    }

    fn synonyms(&self, word: &str, options: &SynonymOptions) -> Result<Synonyms> {
        let Snapshot { index, settings, .. } = &*self.snapshot;
        let own = settings.constants.get(&options.measure).copied().unwrap_or_default();
        let (k, c) = (options.k.or(own.k), options.c.or(own.c));
        let options = &SynonymOptions { k, c, ..options.clone() };
        if !is_screened(&self.snapshot, options) {
            return measure::synonyms(index, word, options);
        }
        // A query that must fail does not wait for the signals first.
        options.check()?;
        index.resolve(word)?;
        let (advisor, standing) = self.signals();
        standing.synonyms(advisor, word, options)
    }

    fn suggestions(&self, query: &str, options: &SuggestOptions) -> Result<Suggestions> {
        options.check()?;
        let (advisor, standing) = self.signals();
        standing.suggestions(advisor, query, options)
    }

    fn signals(&self) -> (Advisor<'_>, &Standing) {
        let (thesaurus, standing) = self.signals.get_or_init(|| {
            let thesaurus = self.collection.thesaurus(&self.snapshot, self.fresh);
            let standing = self.collection.standing(&self.snapshot, &thesaurus);
            (thesaurus, standing)
        });
        (self.snapshot.advisor(thesaurus), standing)
    }
}

fn is_screened(snapshot: &Snapshot, options: &SynonymOptions) -> bool {
    options.screen && (suggest::can_screen(&snapshot.index) || !snapshot.decisions.is_empty())
}

fn each<T: Send>(
    words: &[impl AsRef<str> + Sync],
    limit: usize,
    answer: impl Fn(&str) -> Result<T> + Sync,
) -> Result<Vec<Result<T>>> {
    let most = MAX_BATCH_WORDS.min(MAX_BATCH_ROWS / limit);
    if words.len() > most {
        let detail = format!("with `limit` {limit}, a batch has at most {most} words; split it");
        return Err(Error::new(Code::TooLarge, detail).with("limit", most));
    }
    Ok(match words.len() {
        ..=SMALL_BATCH_WORDS => words.iter().map(|word| answer(word.as_ref())).collect(),
        _ => pool::survey(|| words.par_iter().map(|word| answer(word.as_ref())).collect()),
    })
}
