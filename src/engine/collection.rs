//! A collection's documents, settings and decisions.

use std::fmt;
use std::sync::Arc;

use super::change::Change;
use super::registry::Reach;
use super::slot::{Access, Slot};
use super::{Added, DEFAULT_COLLECTION, Decided, Deleted, Engine, Settings, Snapshot, Stats, pool};
use crate::counts::Outcome;
use crate::document::Key;
use crate::review::{Decision, Decisions, TermPair};
use crate::{Batch, Code, Document, Error, Result};

/// A named set of documents, with its settings and decisions.
///
/// A write is all or nothing, and is on disk when it returns. A read never waits, and sees every
/// write that has returned. Clones are cheap and keep the [`Engine`] open.
#[derive(Clone)]
pub struct Collection {
    pub(super) engine: Engine,
    pub(super) name: Arc<str>,
}

impl Collection {
    /// An empty collection that is stored nowhere.
    pub fn in_memory() -> Self {
        Self { engine: Engine::in_memory(), name: DEFAULT_COLLECTION.into() }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it holds now.
    pub fn snapshot(&self) -> Arc<Snapshot> {
        let registry = self.engine.registry();
        match registry.get(&self.name) {
            Some(slot) => slot.published.load_full(),
            None => Arc::clone(&registry.empty),
        }
    }

    /// How large it is.
    pub fn stats(&self) -> Stats {
        let registry = self.engine.registry();
        match registry.get(&self.name) {
            Some(slot) => slot.stats(),
            None => Slot::new(&self.name, Access::ReadWrite, Arc::clone(&registry.empty)).stats(),
        }
    }

    /// Refuses if a write would be refused whatever it holds, so that an upload need not be read.
    pub fn check_writable(&self) -> Result<()> {
        let registry = self.engine.registry();
        match registry.get(&self.name) {
            Some(slot) => slot.check_changeable().and_then(|()| slot.check_not_failed()),
            None => registry.check_room([self.name()]),
        }
    }

    /// Adds titles or documents. One with the id of a stored one replaces it.
    pub fn add<'a>(&self, documents: impl IntoIterator<Item: Into<Document<'a>>>) -> Result<Added> {
        self.add_batch(documents.into_iter().collect())
    }

    /// Adds documents that are packed already, as [`import`](crate::import) gives them.
    pub fn add_batch(&self, batch: Batch) -> Result<Added> {
        let (Outcome { added, replaced, duplicates }, version) = self.write(|head| {
            let (put, outcome) = pool::run(batch.packed().len(), || head.index.plan(batch))?;
            Ok(((!put.is_empty()).then(|| Change::Put(put.into())), outcome))
        })?;
        Ok(Added { added, replaced, duplicates, version })
    }

    /// The document with this id.
    pub fn document(&self, id: &str) -> Result<Document<'static>> {
        let snapshot = self.snapshot();
        let document = snapshot.index.document(Key::of_id(id));
        document.map(Document::into_owned).ok_or_else(|| unknown_document(id))
    }

    /// Deletes the document with this id. Its text stays on disk until the next compaction.
    pub fn delete(&self, id: &str) -> Result<Deleted> {
        let key = Key::of_id(id);
        let (deleted, version) = self.write(|head| {
            let found = head.index.document(key).is_some();
            Ok((found.then(|| Change::Delete(vec![key])), found))
        })?;
        if deleted { Ok(Deleted { deleted: 1, version }) } else { Err(unknown_document(id)) }
    }

    /// Deletes every document, and keeps the settings and decisions.
    pub fn clear(&self) -> Result<Deleted> {
        let (deleted, version) = self.write(|head| {
            let documents = head.index.sizes().documents;
            Ok(((documents > 0).then_some(Change::Clear), documents))
        })?;
        Ok(Deleted { deleted, version })
    }

    /// Its settings, with the languages in effect.
    pub fn settings(&self) -> Settings {
        let snapshot = self.snapshot();
        let languages_in_effect = snapshot.index.languages().to_vec();
        Settings { languages_in_effect, ..(*snapshot.settings).clone() }
    }

    /// Replaces the settings, and returns them as [`Self::settings`] does. A change of language or
    /// stop words counts the stored documents again.
    pub fn set_settings(&self, settings: Settings) -> Result<Settings> {
        self.update_settings(|stored| *stored = settings)
    }

    /// Changes some of the settings, with no other write in between.
    pub fn update_settings(&self, edit: impl FnOnce(&mut Settings)) -> Result<Settings> {
        self.write(|head| {
            let mut settings = (*head.settings).clone();
            edit(&mut settings);
            let settings = settings.checked()?;
            // Even the defaults bring a new collection into being.
            let changes = settings != *head.settings || head.version == 0;
            Ok((changes.then_some(Change::Settings(settings)), ()))
        })?;
        Ok(self.settings())
    }

    /// Its decisions.
    pub fn decisions(&self) -> Decisions {
        self.snapshot().decisions.clone()
    }

    /// Stores decisions, each in place of any earlier one on its pair.
    pub fn decide(&self, decisions: impl IntoIterator<Item = Decision>) -> Result<Decided> {
        let mut wanted = Decisions::default();
        for (decision, number) in decisions.into_iter().zip(1_u64..) {
            decision.check().map_err(|error| {
                let detail = format!("decision {number}: {error}");
                Error { detail, ..error }.with("item", number)
            })?;
            wanted.extend([decision]);
        }
        self.write_decisions(Change::Decide, |stored| {
            wanted.iter().filter(|new| stored.get(&new.a, &new.b) != Some(new)).cloned().collect()
        })
    }

    /// Forgets the decisions on these pairs. A pair that has none is no error.
    pub fn undo(&self, pairs: impl IntoIterator<Item: Into<TermPair>>) -> Result<Decided> {
        let mut pairs: Vec<TermPair> = pairs.into_iter().map(Into::into).collect();
        self.write_decisions(Change::Undo, |stored| {
            let mut left = stored.clone();
            pairs.retain(|pair| left.remove(pair).is_some());
            pairs
        })
    }

    /// Rewrites its files, so that nothing deleted or replaced is left in them. Writes wait
    /// meanwhile. It also ends the refusal of writes that follows a disk error.
    pub fn compact(&self) -> Result<Stats> {
        let registry = self.engine.registry();
        registry.as_writer(&self.name, Reach::Files, |slot, writer| {
            slot.check_changeable()?;
            slot.compact(writer, registry.store.as_ref())
        })?;
        self.engine.wake_upkeep();
        Ok(self.stats())
    }

    pub(super) fn write_decisions<T>(
        &self,
        change: impl FnOnce(Vec<T>) -> Change,
        differences: impl FnOnce(&Decisions) -> Vec<T>,
    ) -> Result<Decided> {
        let (changed, version) = self.write(|head| {
            let items = differences(&head.decisions);
            let changed = items.len() as u64;
            Ok(((changed > 0).then(|| change(items)), changed))
        })?;
        Ok(Decided { changed, version })
    }

    /// Commits the change, if any, that `plan` makes of the latest state. Returns what else `plan`
    /// found, and the version.
    fn write<T>(
        &self,
        plan: impl FnOnce(&Snapshot) -> Result<(Option<Change>, T)>,
    ) -> Result<(T, u64)> {
        let registry = self.engine.registry();
        let (slot, found, version) =
            registry.as_writer(&self.name, Reach::Log, |slot, writer| {
                slot.check_changeable()?;
                slot.check_not_failed()?;
                let (change, found) = plan(&slot.head.load_full())?;
                if let Some(change) = change {
                    slot.append(writer, registry.store.as_ref(), &change)?;
                }
                Ok((Arc::clone(slot), found, slot.head.load().version))
            })?;
        // Also when nothing changed: a duplicate may repeat a write that is not durable yet.
        slot.settle(version)?;
        if slot.needs_upkeep() {
            self.engine.wake_upkeep();
        }
        Ok((found, version))
    }
}

fn unknown_document(id: &str) -> Error {
    Error::new(Code::UnknownDocument, format!("no document has the id {id:?}")).with("id", id)
}

impl fmt::Debug for Collection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Collection").field(&self.name).finish()
    }
}
