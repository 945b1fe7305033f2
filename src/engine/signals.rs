//! Keeps a collection's thesaurus close to its documents.
//!
//! It is built when first asked for. After a small change, queries go on with the last build while
//! the next is made in the background; after a large one they wait.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Instant;

use arc_swap::ArcSwapOption;

use super::slot::lock;
use super::{Snapshot, pool};
use crate::suggest::{Model, Thesaurus};

/// Queries wait for new signals once this share of the collection has changed.
pub const MOST_DRIFT: f64 = 0.1;
/// A background build waits this many times as long as the last one took, so that steady writes
/// leave most of the machine to queries.
const REST: u32 = 3;

#[derive(Default)]
pub struct Signals {
    last: ArcSwapOption<Build>,
    /// Held while one is being built.
    building: Mutex<()>,
    refreshing: AtomicBool,
}

struct Build {
    thesaurus: Arc<Thesaurus>,
    rested: Instant,
}

impl Signals {
    /// A thesaurus that may answer for `snapshot`; with `fresh`, one that has seen all of it.
    pub fn thesaurus(
        self: &Arc<Self>,
        snapshot: &Arc<Snapshot>,
        model: &Model,
        fresh: bool,
    ) -> Arc<Thesaurus> {
        let Some(build) = self.usable(snapshot, fresh) else {
            return self.build(snapshot, model, fresh);
        };
        if !build.thesaurus.has_seen(&snapshot.index) && Instant::now() >= build.rested {
            self.refresh(snapshot, model);
        }
        Arc::clone(&build.thesaurus)
    }

    /// Whether [`Self::thesaurus`] would return at once.
    pub fn are_ready(&self, snapshot: &Snapshot, fresh: bool) -> bool {
        self.usable(snapshot, fresh).is_some()
    }

    fn usable(&self, Snapshot { index, .. }: &Snapshot, fresh: bool) -> Option<Arc<Build>> {
        self.last.load_full().filter(|last| {
            last.thesaurus.has_seen(index) || !fresh && last.thesaurus.drift(index) <= MOST_DRIFT
        })
    }

    fn refresh(self: &Arc<Self>, snapshot: &Arc<Snapshot>, model: &Model) {
        if self.refreshing.swap(true, SeqCst) {
            return;
        }
        let (signals, snapshot, model) = (Arc::clone(self), Arc::clone(snapshot), model.clone());
        let work = move || {
            signals.build(&snapshot, &model, true);
            signals.refreshing.store(false, SeqCst);
        };
        if let Err(error) = thread::Builder::new().name("signals".into()).spawn(work) {
            tracing::warn!(%error, "the signals are not refreshed");
            self.refreshing.store(false, SeqCst);
        }
    }

    /// Builds one, unless the build that it waited for will do.
    fn build(&self, snapshot: &Snapshot, model: &Model, fresh: bool) -> Arc<Thesaurus> {
        let _building = lock(&self.building);
        if let Some(last) = self.usable(snapshot, fresh) {
            return Arc::clone(&last.thesaurus);
        }
        if !self.are_ready(snapshot, false) {
            // Nobody may use the last one now, so its memory is free for the next.
            self.last.store(None);
        }
        let Snapshot { index, version, .. } = snapshot;
        let start = Instant::now();
        let bytes = index.sizes().document_bytes as usize;
        let thesaurus =
            Arc::new(pool::run(bytes, || Thesaurus::build(index, *version, model.clone())));
        tracing::debug!(?thesaurus, elapsed = ?start.elapsed(), "built the signals");
        let rested = Instant::now() + start.elapsed() * REST;
        self.last.store(Some(Arc::new(Build { thesaurus: Arc::clone(&thesaurus), rested })));
        thesaurus
    }
}
