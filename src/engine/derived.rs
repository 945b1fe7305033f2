//! Keeps what review derives from a collection's thesaurus, for as long as that one is in use.

use std::ptr;
use std::sync::{Arc, Mutex, Weak};

use super::slot::lock;
use super::{Collection, Snapshot, pool};
use crate::review::{Pairs, Standing, default_min_count};
use crate::suggest::Thesaurus;

/// For how many choices of options the pairs are kept.
const KEPT: usize = 4;

#[derive(Default)]
pub struct Derived {
    /// The newest first.
    pairs: Mutex<Vec<Arc<Pairs>>>,
    /// Held while pairs are being found.
    finding: Mutex<()>,
    standing: Mutex<(Weak<Thesaurus>, Standing)>,
}

impl Collection {
    /// Every suggested pair with a term that is in `min_count` units, by default
    /// [`default_min_count`]. The first call for a thesaurus judges all those terms.
    pub fn pairs(
        &self,
        snapshot: &Arc<Snapshot>,
        min_count: Option<u32>,
        dictionary: bool,
        fresh: bool,
    ) -> Arc<Pairs> {
        let min_count = min_count.unwrap_or_else(|| default_min_count(&snapshot.index)).max(1);
        let (thesaurus, derived) = (self.thesaurus(snapshot, fresh), self.derived());
        let kept = || {
            let fits = |it: &&Arc<Pairs>| {
                Arc::ptr_eq(&it.thesaurus, &thesaurus)
                    && (it.min_count, it.dictionary) == (min_count, dictionary)
            };
            lock(&derived.pairs).iter().find(fits).cloned()
        };
        kept().unwrap_or_else(|| {
            let _finding = lock(&derived.finding);
            kept().unwrap_or_else(|| {
                derived.forget_all_but(&thesaurus);
                let find = || Pairs::find(Arc::clone(&thesaurus), min_count, dictionary);
                let pairs = Arc::new(pool::survey(find));
                let mut kept = lock(&derived.pairs);
                kept.insert(0, Arc::clone(&pairs));
                kept.truncate(KEPT);
                pairs
            })
        })
    }

    /// The snapshot's decisions by the terms of `thesaurus`. Only those that have changed since
    /// the last call are resolved.
    pub fn standing(&self, snapshot: &Snapshot, thesaurus: &Arc<Thesaurus>) -> Standing {
        let derived = self.derived();
        let (resolved_for, standing) = &mut *lock(&derived.standing);
        if !ptr::eq(resolved_for.as_ptr(), Arc::as_ptr(thesaurus)) {
            (*resolved_for, *standing) = (Arc::downgrade(thesaurus), Standing::default());
            derived.forget_all_but(thesaurus);
        }
        standing.follow(thesaurus, &snapshot.decisions);
        standing.clone()
    }

    fn derived(&self) -> Arc<Derived> {
        let slot = self.engine.registry().get(&self.name);
        slot.map(|slot| Arc::clone(&slot.derived)).unwrap_or_default()
    }
}

impl Derived {
    /// Pairs keep their thesaurus in memory, so those of an older one go.
    fn forget_all_but(&self, thesaurus: &Thesaurus) {
        lock(&self.pairs).retain(|it| it.thesaurus.version() >= thesaurus.version());
    }
}
