//! From a collection's files to its snapshot.

use std::sync::Arc;

use foldhash::HashMap;

use super::change::Change;
use super::{Snapshot, pool};
use crate::counts::Index;
use crate::document::Key;
use crate::store::{Generation, Kind};
use crate::{Batch, Code, Error, Result};

/// The latest snapshot, and whether its documents had to be counted afresh.
pub fn load(generation: &Generation, empty: &Snapshot) -> Result<(Snapshot, bool)> {
    let Generation { log, checkpoint, .. } = generation;
    let (saved, commits) =
        pool::beside(checkpoint.bytes() as usize, || checkpoint.read(), || log.recover());
    let commits = commits?;
    let version = commits.last().map_or(0, |commit| commit.version);
    let (covered, mut base) = saved.map_or((0, None), |(covered, index)| (covered, Some(index)));
    if covered > version {
        let cause = format!("it ends at version {version}, but version {covered} was acknowledged");
        return Err(Error::new(Code::DamagedStore, cause));
    }

    let mut snapshot = Snapshot { version, ..empty.clone() };
    let mut pending = Pending::default();
    let last_clear = commits.iter().rposition(|commit| commit.kind == Kind::Clear);
    for (position, commit) in commits.iter().enumerate() {
        let in_index = matches!(commit.kind, Kind::Put | Kind::Delete | Kind::Clear);
        if in_index && (commit.version <= covered || Some(position) < last_clear) {
            continue;
        }
        match Change::read(log, commit)? {
            Change::Put(batch) => pending.put(Arc::unwrap_or_clone(batch)),
            Change::Delete(keys) => pending.delete(keys),
            Change::Clear => base = None,
            other => other.apply_beside_index(&mut snapshot),
        }
    }
    log.release();

    let rules = snapshot.settings.rules();
    let mut index = pending.apply(base.clone().unwrap_or_else(|| Index::new(rules.clone())));
    if *index.rules() != rules {
        index = index.recount(rules);
    }
    let rebuilt = base.is_none_or(|saved| !index.shares_table(&saved));
    Ok((Snapshot { index, ..snapshot }, rebuilt))
}

/// The puts and deletes of many commits, gathered so that the index changes once.
#[derive(Default)]
struct Pending {
    put: Batch,
    /// For each deleted key, how many documents had been put by its last delete.
    deleted: HashMap<Key, usize>,
}

impl Pending {
    fn put(&mut self, batch: Batch) {
        if self.put.is_empty() {
            self.put = batch;
        } else {
            (0..batch.len()).for_each(|position| self.put.copy(&batch, position));
        }
    }

    fn delete(&mut self, keys: Vec<Key>) {
        self.deleted.extend(keys.into_iter().map(|key| (key, self.put.len())));
    }

    fn apply(self, index: Index) -> Index {
        let Self { mut put, deleted } = self;
        if !deleted.is_empty() {
            let stays = |&at: &usize| deleted.get(&put.keys[at]).is_none_or(|&cut| at >= cut);
            put = put.picked(&(0..put.len()).filter(stays).collect::<Vec<_>>());
        }
        let delete: Vec<_> =
            deleted.into_keys().filter(|&key| index.document(key).is_some()).collect();
        if put.is_empty() && delete.is_empty() { index } else { index.apply(&put, &delete) }
    }
}
