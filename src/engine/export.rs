//! Builds a collection's rules, and keeps them until what they were built from changes.

use std::ptr;
use std::sync::{Arc, Mutex, Weak};

use super::slot::lock;
use super::{Collection, Snapshot};
use crate::Result;
use crate::counts::Stamp;
use crate::export::{RuleOptions, RuleSet};
use crate::review::{Decisions, Pairs};
use crate::suggest::Thesaurus;

/// For how many choices of options the rules are kept.
const KEPT: usize = 4;

/// The newest first.
#[derive(Default)]
pub struct KeptRules(Mutex<Vec<Kept>>);

struct Kept {
    thesaurus: Weak<Thesaurus>,
    /// `None` without `min_confidence`.
    pairs: Option<Weak<Pairs>>,
    stamp: Stamp,
    decisions: Decisions,
    options: RuleOptions,
    rules: Arc<RuleSet>,
}

impl Collection {
    /// The rules for exports and query expansion. They follow from the documents, settings and
    /// decisions alone, so after a write of documents this waits for new signals.
    pub fn rules(&self, options: &RuleOptions) -> Result<Arc<RuleSet>> {
        self.rules_with(options, true)
    }

    /// The same with `fresh`. Without it, every decision counts, but forms and suggestions may
    /// lack the last few documents, as [`pairs`](Self::pairs) describes.
    pub fn rules_with(&self, options: &RuleOptions, fresh: bool) -> Result<Arc<RuleSet>> {
        if let Some(rules) = self.kept_rules(options, fresh)? {
            return Ok(rules);
        }
        let snapshot = self.snapshot();
        let find = |_| self.pairs(&snapshot, options.min_count, options.dictionary, fresh);
        let pairs = options.min_confidence.map(find);
        let thesaurus = self.thesaurus(&snapshot, fresh);
        let Snapshot { index, decisions, .. } = &*snapshot;
        let (advisor, standing) =
            (snapshot.advisor(&thesaurus), self.standing(&snapshot, &thesaurus));
        let suggested = pairs.as_deref().zip(options.min_confidence);
        let rules = Arc::new(RuleSet::build(advisor, decisions, &standing, suggested));

        if let Some(slot) = self.engine.registry().get(&self.name) {
            let (thesaurus, decisions) = (Arc::downgrade(&thesaurus), decisions.clone());
            let (pairs, stamp) = (pairs.as_ref().map(Arc::downgrade), index.stamp());
            let mut kept = lock(&slot.rules.0);
            kept.retain(|it| it.options != *options && it.thesaurus.ptr_eq(&thesaurus));
            kept.insert(
                0,
                Kept {
                    thesaurus,
                    pairs,
                    stamp,
                    decisions,
                    options: options.clone(),
                    rules: Arc::clone(&rules),
                },
            );
            kept.truncate(KEPT);
        }
        Ok(rules)
    }

    /// The rules, if they have been built and still hold.
    pub(crate) fn kept_rules(
        &self,
        options: &RuleOptions,
        fresh: bool,
    ) -> Result<Option<Arc<RuleSet>>> {
        options.check()?;
        let Some(slot) = self.engine.registry().get(&self.name) else { return Ok(None) };
        let snapshot = self.snapshot();
        let thesaurus = self.thesaurus(&snapshot, fresh);
        let pairs = self.kept_pairs(&snapshot, options.min_count, options.dictionary, fresh);
        let is_kept = |own: &Weak<Pairs>| pairs.as_ref().map(Arc::as_ptr) == Some(own.as_ptr());
        let now = snapshot.index.stamp();
        // A deleted document may have been the last with a suggested term.
        let may_lag = |it: &Kept| it.pairs.is_none() || now.only_grew_since(it.stamp);
        let holds = |it: &&Kept| {
            ptr::eq(it.thesaurus.as_ptr(), Arc::as_ptr(&thesaurus))
                && it.pairs.as_ref().is_none_or(is_kept)
                && (it.stamp.covers(now) || !fresh && may_lag(it))
                && it.options == *options
                && it.decisions == snapshot.decisions
        };
        Ok(lock(&slot.rules.0).iter().find(holds).map(|it| Arc::clone(&it.rules)))
    }
}
