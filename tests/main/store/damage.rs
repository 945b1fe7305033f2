//! Damaged files, and the leftovers of a crash.

use std::path::{Path, PathBuf};
use std::{fs, io};

use fastrand::Rng;
use synonymy::{Code, Collection, Engine};
use tempfile::TempDir;

use super::{copy, files};
use crate::engine::model::{WORDS, bulky};
use crate::engine::{TITLES, assert_same, names, new_store};

const GENERATION: &str = "collections/large/1";

/// A closed store in which `large` has a checkpoint and commits after it, and that collection.
fn closed_store() -> (TempDir, Collection) {
    let (folder, engine) = new_store();
    engine.create("small").unwrap().add(TITLES).unwrap();
    let large = engine.create("large").unwrap();
    let mut rng = Rng::with_seed(1);
    large.add(bulky("a", 0..700, &mut rng)).unwrap();
    for number in 700..705 {
        large.add(bulky("a", number..number + 1, &mut rng)).unwrap();
    }
    engine.close();
    (folder, large)
}

fn path(store: &TempDir, file: &str) -> PathBuf {
    store.path().join(GENERATION).join(file)
}

fn edit(path: &Path, change: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = fs::read(path).unwrap();
    change(&mut bytes);
    fs::write(path, bytes).unwrap();
}

fn assert_whole(store: &TempDir, expected: &Collection) {
    assert_same(&Engine::open(store).unwrap().collection("large").unwrap(), expected, &WORDS);
}

#[test]
fn a_sound_checkpoint_is_used_and_a_damaged_one_is_rebuilt() {
    let (store, expected) = closed_store();
    let checkpoint = path(&store, "checkpoint");
    let written = || fs::metadata(&checkpoint).unwrap().modified().unwrap();
    let first = written();
    assert_whole(&store, &expected);
    assert_eq!(written(), first);

    let length = fs::metadata(&checkpoint).unwrap().len() as usize;
    // The counts follow the documents, and take little room beside their long ids.
    let mut rng = Rng::with_seed(3);
    let in_counts = (0..super::rounds(3)).map(|_| length - rng.usize(1..50_000));
    for at in [0, 8, 23, 29, length / 2, length - 1].into_iter().chain(in_counts) {
        edit(&checkpoint, |bytes| bytes[at] ^= 0x10);
        let damaged = fs::read(&checkpoint).unwrap();
        assert_whole(&store, &expected);
        assert!(fs::read(&checkpoint).unwrap() != damaged, "byte {at}");
    }
    edit(&checkpoint, |bytes| bytes.truncate(length / 3));
    assert_whole(&store, &expected);
    fs::remove_file(&checkpoint).unwrap();
    assert_whole(&store, &expected);
}

/// Whether the store reports damage. If it does not, nothing may be missing.
fn reports_damage(store: &TempDir, expected: &Collection) -> bool {
    let before = files(&store.path().join(GENERATION));
    let engine = Engine::open(store).unwrap();
    assert_eq!(engine.collection("small").unwrap().add(["Still takes writes"]).unwrap().added, 1);
    match engine.collection("large") {
        Ok(found) => assert_same(&found, expected, &WORDS),
        Err(error) => {
            assert_eq!(error.code, Code::DamagedStore, "{error}");
            engine.close();
            assert!(files(&store.path().join(GENERATION)) == before, "the files have changed");
        }
    }
    !engine.health().faults.is_empty()
}

#[test]
fn damage_anywhere_in_the_log_is_reported_or_harmless() {
    let (fresh, expected) = closed_store();
    let length = fs::metadata(path(&fresh, "log/db")).unwrap().len() as usize;
    // Once sled has a snapshot of its own, it meets damage in other places.
    let reopened = copy(fresh.path());
    assert_whole(&reopened, &expected);
    let mut rng = Rng::with_seed(2);
    let mut reported = 0;
    let rounds = super::rounds(12);
    for round in 0..rounds {
        let store = copy([&fresh, &reopened][round % 2].path());
        let at =
            [rng.usize(..length), length - rng.usize(1..8000), rng.usize(..200)][round / 2 % 3];
        edit(&path(&store, "log/db"), |bytes| match rng.u8(..3) {
            0 => bytes[at] ^= 1 << rng.u8(..8),
            1 => bytes[at..length.min(at + 4096)].fill(0),
            _ => bytes.truncate(at),
        });
        reported += usize::from(reports_damage(&store, &expected));
    }
    assert!(reported > rounds / 2, "{reported}");
}

#[test]
fn a_log_that_lost_only_its_last_commit_is_damaged() {
    let (store, expected) = closed_store();
    edit(&path(&store, "log/db"), |bytes| bytes.truncate(bytes.len() - 1));
    assert!(reports_damage(&store, &expected));
}

#[test]
fn a_damaged_collection_says_what_to_do_and_that_works() {
    let (store, expected) = closed_store();
    let mut backup = Vec::new();
    Engine::open(&store).unwrap().backup(&mut backup).unwrap();
    fs::remove_dir_all(path(&store, "log")).unwrap();

    let engine = Engine::open(&store).unwrap();
    let health = engine.health();
    assert!(!health.writable && health.faults[0].detail.contains("restore it from a backup"));
    assert_eq!(names(&engine), ["large", "small"]);
    for refused in [engine.create("large").map(drop), engine.backup(io::sink())] {
        assert_eq!(refused.unwrap_err().code, Code::DamagedStore);
    }
    assert_eq!(engine.remove("large", false).unwrap_err().code, Code::NeedsForce);
    engine.remove("large", true).unwrap();
    engine.restore_collection("large", backup.as_slice()).unwrap();
    assert!(engine.health().writable);
    engine.close();
    assert_whole(&store, &expected);
}

#[test]
fn damage_to_files_that_hold_no_data_loses_nothing() {
    let (store, expected) = closed_store();
    assert_whole(&store, &expected);
    let log = path(&store, "log");
    let snapshot = files(&log).into_keys().find(|name| name.to_string_lossy().starts_with("snap."));
    for file in [log.join(snapshot.unwrap()), path(&store, "acknowledged")] {
        edit(&file, |bytes| bytes[15] ^= 1);
        assert_whole(&store, &expected);
    }
}

#[test]
fn the_leftovers_of_a_crash_are_removed() {
    let (store, expected) = closed_store();
    let leftovers = [
        "collections/large/1/log/snap.FFFFFFFFFFFFFFFF.generating",
        "collections/large/1/checkpoint.new",
        "collections/large/2/unfinished",
        "collections/large/0/checkpoint",
        "collections/unborn/1/unfinished",
        "trash/removed/1/checkpoint",
    ];
    let leftovers = leftovers.map(|name| store.path().join(name));
    for file in &leftovers {
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, "torn").unwrap();
    }
    assert_whole(&store, &expected);
    assert_eq!(leftovers.iter().find(|file| file.exists()), None);
    assert_eq!(names(&Engine::open(&store).unwrap()), ["large", "small"]);
}
