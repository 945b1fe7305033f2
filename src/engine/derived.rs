//! Keeps what review derives from a collection: its suggested pairs, and where its decisions fall.

use std::ptr;
use std::sync::{Arc, Mutex, Weak};

use super::signals::MOST_DRIFT;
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
    /// [`default_min_count`]. Finding them judges all those terms, so the last pairs serve until a
    /// tenth of the collection has changed, or until any change if `fresh`.
    pub fn pairs(
        &self,
        snapshot: &Arc<Snapshot>,
        min_count: Option<u32>,
        dictionary: bool,
        fresh: bool,
    ) -> Arc<Pairs> {
        let min_count = settled(min_count, snapshot);
        let kept = || self.kept_pairs(snapshot, Some(min_count), dictionary, fresh);
        kept().unwrap_or_else(|| {
            let derived = self.derived();
            let _finding = lock(&derived.finding);
            kept().unwrap_or_else(|| {
                let thesaurus = self.thesaurus(snapshot, true);
                let find = || Pairs::find(snapshot.advisor(&thesaurus), min_count, dictionary);
                let pairs = Arc::new(pool::survey(find));
                let mut kept = lock(&derived.pairs);
                kept.retain(|it| (it.min_count, it.dictionary) != (min_count, dictionary));
                kept.insert(0, Arc::clone(&pairs));
                kept.truncate(KEPT);
                pairs
            })
        })
    }

    /// The pairs, if they have been found and may still serve.
    pub(crate) fn kept_pairs(
        &self,
        snapshot: &Snapshot,
        min_count: Option<u32>,
        dictionary: bool,
        fresh: bool,
    ) -> Option<Arc<Pairs>> {
        let (min_count, now) = (settled(min_count, snapshot), snapshot.index.stamp());
        let serves = |it: &&Arc<Pairs>| {
            (it.min_count, it.dictionary) == (min_count, dictionary)
                && (it.stamp.covers(now) || !fresh && now.drift_since(it.stamp) <= MOST_DRIFT)
        };
        lock(&self.derived().pairs).iter().find(serves).cloned()
    }

    /// The snapshot's decisions by the terms of `thesaurus`. Only those that have changed since
    /// the last call are resolved.
    pub fn standing(&self, snapshot: &Snapshot, thesaurus: &Arc<Thesaurus>) -> Standing {
        let derived = self.derived();
        let (resolved_for, standing) = &mut *lock(&derived.standing);
        if !ptr::eq(resolved_for.as_ptr(), Arc::as_ptr(thesaurus)) {
            (*resolved_for, *standing) = (Arc::downgrade(thesaurus), Standing::default());
        }
        standing.follow(thesaurus, &snapshot.decisions);
        standing.clone()
    }

    fn derived(&self) -> Arc<Derived> {
        let slot = self.engine.registry().get(&self.name);
        slot.map(|slot| Arc::clone(&slot.derived)).unwrap_or_default()
    }
}

fn settled(min_count: Option<u32>, snapshot: &Snapshot) -> u32 {
    min_count.unwrap_or_else(|| default_min_count(&snapshot.index)).max(1)
}
