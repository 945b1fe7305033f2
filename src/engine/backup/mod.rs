//! A whole store as JSON Lines, in the format that `docs/storage.md` gives.

mod read;

use std::io::{self, BufWriter, Read, Write};

use serde::{Deserialize, Serialize};

use self::read::Saved;
use super::registry::Reach;
use super::slot::{Access, Slot};
use super::{Engine, Settings, Snapshot, Stats, pool};
use crate::counts::Index;
use crate::review::Decision;
use crate::{Code, Document, Error, Result};

const FORMAT: u64 = 1;

/// One line, which is an object with a single key. `D` is a document, borrowed or owned.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Line<D> {
    SynonymyBackup { format: u64 },
    Collection { name: String, version: u64, settings: Settings },
    Decision(Decision),
    Document(D),
    End(Counts),
}

/// How many lines of each kind a backup holds, by which one that was cut short is noticed.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Counts {
    collections: u64,
    decisions: u64,
    documents: u64,
}

impl Engine {
    /// Writes one snapshot of every durable collection, while writes go on.
    ///
    /// It refuses, before it writes anything, while a collection cannot be loaded: a backup without
    /// that one could take the place of the last that has it.
    pub fn backup(&self, out: impl Write) -> Result<()> {
        let mut snapshots = Vec::new();
        for slot in self.registry().slots() {
            slot.check_readable()?;
            if matches!(slot.access, Access::ReadWrite) {
                snapshots.push((slot.name.clone(), slot.published.load_full()));
            }
        }
        let mut out = BufWriter::with_capacity(64 << 10, out);
        let mut write = |line: Line<Document<'_>>| -> io::Result<()> {
            serde_json::to_writer(&mut out, &line)?;
            out.write_all(b"\n")
        };
        write(Line::SynonymyBackup { format: FORMAT })?;
        let mut counts = Counts::default();
        for (name, snapshot) in snapshots {
            let Snapshot { version, index, settings, decisions, .. } = &*snapshot;
            write(Line::Collection { name, version: *version, settings: (**settings).clone() })?;
            decisions.iter().cloned().map(Line::Decision).try_for_each(&mut write)?;
            index.documents().map(Line::Document).try_for_each(&mut write)?;
            counts.collections += 1;
            counts.decisions += decisions.len() as u64;
            counts.documents += index.sizes().documents;
        }
        write(Line::End(counts))?;
        Ok(out.flush()?)
    }

    /// Adds the collections of a backup, and returns their sizes.
    ///
    /// Nothing is stored unless the whole backup is sound and none of its collections is here with
    /// documents, decisions or settings of its own. Each collection is then stored in one step.
    pub fn restore(&self, input: impl Read) -> Result<Vec<Stats>> {
        self.install(read::read(input, None)?)
    }

    /// Adds just one collection of a backup, as [`Self::restore`] does.
    pub fn restore_collection(&self, name: &str, input: impl Read) -> Result<Vec<Stats>> {
        let saved = read::read(input, Some(name))?;
        if saved.is_empty() {
            let detail = format!("the backup has no collection `{name}`");
            return Err(Error::new(Code::UnknownCollection, detail).with("collection", name));
        }
        self.install(saved)
    }

    fn install(&self, collections: Vec<Saved>) -> Result<Vec<Stats>> {
        let registry = self.registry();
        registry.check_room(collections.iter().map(|saved| saved.name.as_str()))?;
        let mut checked = Vec::new();
        for Saved { name, version, settings, decisions, documents } in collections {
            registry.get(&name).map_or(Ok(()), |slot| check_vacant(&slot))?;
            let index = pool::run(documents.packed().len(), || {
                let empty = Index::new(settings.rules());
                empty.plan(documents).map(|(put, _)| empty.apply_shared(&put.into()))
            })?;
            checked.push((name, Snapshot { version, index, settings: settings.into(), decisions }));
        }
        let install = |(name, mut content): (String, Snapshot)| {
            registry.as_writer(&name, Reach::Files, |slot, writer| {
                slot.drain(writer);
                check_vacant(slot)?;
                content.version = content.version.max(slot.head.load().version + 1);
                slot.rewrite(writer, registry.store.as_ref(), &content, || content.index.clone())?;
                Ok(slot.stats())
            })
        };
        let restored = checked.into_iter().map(install).collect();
        self.wake_upkeep();
        restored
    }
}

fn check_vacant(slot: &Slot) -> Result<()> {
    slot.check_changeable()?;
    if slot.head.load().holds_nothing() {
        return Ok(());
    }
    let name = slot.name.as_str();
    let detail = format!(
        "collection `{name}` holds documents, decisions or settings, which a restore would \
         overwrite; remove it first, or restore into another folder"
    );
    Err(Error::new(Code::CollectionExists, detail).with("collection", name))
}
