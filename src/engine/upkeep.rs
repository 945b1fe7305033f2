//! Checkpoints and compaction, which keep start-up quick and the disk in proportion.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::change::Change;
use super::registry::Registry;
use super::slot::{Slot, Writer, lock};
use super::{Snapshot, pool};
use crate::counts::Index;
use crate::store::{Log, Store};
use crate::{Batch, Result};

/// Fewer bytes of documents than this are counted again in a few milliseconds.
const SMALLEST_CHECKPOINT: u64 = 256 << 10;
/// A checkpoint waits for this long a pause, since the next upload of a series would outdate it.
const PAUSE: Duration = Duration::from_millis(250);
/// How long a checkpoint waits for that pause.
const PATIENCE: Duration = Duration::from_secs(10);

/// A log is compacted when it takes twice its live data and this much more.
const SLACK_BYTES: u64 = 4 << 20;
/// About what a decision takes in the log.
const DECISION_BYTES: u64 = 100;
/// Compaction copies this many documents at a time.
const DOCUMENTS_PER_COMMIT: usize = 32_768;

/// The background thread.
pub struct Upkeep {
    wake: SyncSender<()>,
    thread: JoinHandle<()>,
}

impl Upkeep {
    pub fn start(registry: Arc<Registry>) -> Result<Self> {
        let (wake, woken) = mpsc::sync_channel(1);
        let builder = thread::Builder::new().name("upkeep".into());
        let upkeep = Self { wake, thread: builder.spawn(move || run(&registry, &woken))? };
        upkeep.wake();
        Ok(upkeep)
    }

    pub fn wake(&self) {
        // A full channel means that it will wake anyway.
        let _ = self.wake.try_send(());
    }

    /// Waits for the work in hand.
    pub fn stop(self) {
        drop(self.wake);
        // A panic there has been reported, and has cost no data.
        let _ = self.thread.join();
    }
}

fn run(registry: &Registry, woken: &Receiver<()>) {
    let Some(store) = &registry.store else { return };
    while woken.recv().is_ok() {
        let start = Instant::now();
        loop {
            registry.slots().iter().for_each(|slot| slot.compact_if_due(store));
            if start.elapsed() > PATIENCE {
                break;
            }
            match woken.recv_timeout(PAUSE) {
                Ok(()) => {}
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
        registry.slots().iter().for_each(|slot| slot.checkpoint_if_due());
    }
}

impl Slot {
    pub fn needs_upkeep(&self) -> bool {
        lock(&self.unsaved).is_some() || self.compaction_is_due()
    }

    pub fn checkpoint_if_due(&self) {
        let _files = lock(&self.files);
        let Some(generation) = self.generation.load_full() else { return };
        let Some((version, index)) = lock(&self.unsaved).take() else { return };
        if index.sizes().document_bytes < SMALLEST_CHECKPOINT {
            return generation.checkpoint.remove();
        }
        let write = |()| generation.checkpoint.write(version, &index);
        if let Err(error) = self.settle(version).and_then(write) {
            tracing::warn!(collection = self.name, %error, "no checkpoint; the next start recounts");
        }
    }

    fn log_bytes(&self) -> u64 {
        self.generation.load().as_ref().map_or(0, |generation| generation.log.bytes())
    }

    fn compaction_is_due(&self) -> bool {
        let head = self.head.load();
        let live = head.index.sizes().document_bytes + head.decisions.len() as u64 * DECISION_BYTES;
        let allowed = (2 * live + SLACK_BYTES).max(self.compaction_floor.load(Relaxed));
        self.log_bytes() > allowed && self.failure.load().is_none()
    }

    pub fn compact_if_due(&self, store: &Store) {
        if !self.compaction_is_due() {
            return;
        }
        let _files = lock(&self.files);
        let mut writer = lock(&self.writer);
        // A removal or another compaction may have come first.
        if !self.compaction_is_due() {
            return;
        }
        if let Err(error) = self.compact(&mut writer, Some(store)) {
            tracing::warn!(collection = self.name, %error, "automatic compaction failed");
        }
        // If it did not help, it is not tried again on every write.
        if self.compaction_is_due() {
            self.compaction_floor.store(self.log_bytes() / 2 * 3, Relaxed);
        }
    }

    /// Leaves no trace of deleted documents, on disk or in the index that the next checkpoint
    /// copies. The caller holds `files`.
    pub fn compact(&self, writer: &mut Writer, store: Option<&Store>) -> Result<()> {
        self.drain(writer);
        let head = self.head.load_full();
        if head.version == 0 {
            return Ok(());
        }
        if let (Some(generation), Err(_)) = (self.generation.load_full(), self.check_not_failed()) {
            // The disk may be full, and the checkpoint takes more of it than the new log will.
            generation.checkpoint.remove();
        }
        self.rewrite(writer, store, &head, || head.index.recount(head.index.rules().clone()))
    }

    /// Replaces the collection with `content`, whose documents `count` gives freshly counted.
    /// The caller holds `files`.
    pub fn rewrite(
        &self,
        _: &mut Writer,
        store: Option<&Store>,
        content: &Snapshot,
        count: impl FnOnce() -> Index + Send,
    ) -> Result<()> {
        let weight = content.index.sizes().document_bytes as usize;
        let Some(store) = store else {
            self.publish(Snapshot { index: pool::run(weight, count), ..content.clone() });
            return Ok(());
        };
        let snapshot = self.next_generation(store, |log| {
            let (index, written) = pool::beside(weight, count, || write_whole(log, content));
            written.map(|()| Snapshot { index, ..content.clone() })
        })?;
        *lock(&self.unsaved) = Some((snapshot.version, snapshot.index.clone()));
        self.compaction_floor.store(0, Relaxed);
        self.publish(snapshot);
        self.generation.load().as_ref().map_or(Ok(()), |new| store.keep_only(&self.name, new))
    }
}

fn write_whole(log: &Log, snapshot: &Snapshot) -> Result<()> {
    let commit = |change: Change| log.commit(change.stage(log, snapshot.version)?);
    commit(Change::Settings((*snapshot.settings).clone()))?;
    commit(Change::Decide(snapshot.decisions.iter().cloned().collect()))?;
    for documents in &snapshot.index.documents().chunks(DOCUMENTS_PER_COMMIT) {
        commit(Change::Put(Batch::from_iter(documents).into()))?;
    }
    Ok(())
}
