//! What a store takes of the disk, and what it does when there is none left.

use std::path::Path;
use std::thread;
use std::time::Duration;

use fastrand::Rng;
use synonymy::{Code, Collection, Document, Engine};

use super::{child, child_store, files};
use crate::engine::model::{WORDS, bulky};
use crate::engine::{TITLES, assert_same, names, new_store, restart};

fn disk_bytes(store: &Path) -> usize {
    files(store).values().map(Vec::len).sum()
}

/// Waits for background work.
fn eventually(condition: impl Fn() -> bool) {
    let pause = |_| thread::sleep(Duration::from_millis(20));
    assert!((0..6000).map(pause).any(|()| condition()));
}

#[test]
fn large_commits_come_back_and_leave_nothing_in_blobs() {
    let (folder, engine) = new_store();
    let titles = engine.create("default").unwrap();
    // Enough for sled to be reopened in the middle of the commit.
    let mut rng = Rng::with_seed(1);
    let bulk = (0..170).map(|_| {
        let id: String = (0..25_000).map(|_| rng.char('\u{10000}'..)).collect();
        Document::titled("Large").with_id(id)
    });
    titles.add(TITLES).unwrap();
    titles.add(bulk).unwrap();
    for number in 0..60 {
        titles.add(bulky("a", number * 4..number * 4 + 4, &mut rng)).unwrap();
    }
    engine.close();
    let generation = folder.path().join("collections/default/1");
    assert!(files(&generation.join("log/blobs")).is_empty());
    std::fs::remove_file(generation.join("checkpoint")).unwrap();
    assert_same(&restart(engine, &folder).collection("default").unwrap(), &titles, &WORDS);
}

#[test]
fn a_large_write_gets_a_checkpoint_and_a_small_one_does_not() {
    let (folder, engine) = new_store();
    let titles = engine.create("default").unwrap();
    titles.add(bulky("a", 0..400, &mut Rng::with_seed(1))).unwrap();
    let checkpoint = folder.path().join("collections/default/1/checkpoint");
    eventually(|| checkpoint.exists());

    let before = std::fs::read(&checkpoint).unwrap();
    titles.add([Document::titled("One title").with_id("one")]).unwrap();
    titles.delete("one").unwrap();
    titles.add(["Another title"]).unwrap();
    engine.close();
    assert!(std::fs::read(&checkpoint).unwrap() == before);
}

#[test]
fn repeated_replaces_leave_the_disk_in_proportion() {
    let (folder, engine) = new_store();
    let titles = engine.create("default").unwrap();
    let mut rng = Rng::with_seed(1);
    let documents = bulky("a", 0..500, &mut rng);
    for round in 0..40 {
        let retitled =
            |it: &Document<'static>| Document { title: format!("v{round}").into(), ..it.clone() };
        titles.add(documents.iter().map(retitled)).unwrap();
    }
    eventually(|| titles.stats().disk_bytes < 7 << 20);
    engine.close();
    assert!(disk_bytes(folder.path()) < 7 << 20);
    assert_eq!(restart(engine, &folder).collection("default").unwrap().stats().version, 40);
}

#[test]
fn after_compaction_deleted_text_is_nowhere_on_disk() {
    let (folder, engine) = new_store();
    let titles = engine.create("default").unwrap();
    let on_disk = |word: &str| {
        let holds = |bytes: &Vec<u8>| memchr::memmem::find(bytes, word.as_bytes()).is_some();
        files(folder.path()).values().filter(|bytes| holds(bytes)).count()
    };
    let mut documents = bulky("a", 0..400, &mut Rng::with_seed(1));
    for (id, title) in [("deleted", "qzjxkvbp"), ("replaced", "ygfhmcul"), ("kept", "tnsiwaeq")] {
        documents.push(Document::titled(title).with_id(id));
    }
    titles.add(documents).unwrap();
    let engine = restart(engine, &folder);
    assert_eq!(["qzjxkvbp", "ygfhmcul"].map(on_disk), [2, 2]);

    let titles = engine.collection("default").unwrap();
    titles.delete("deleted").unwrap();
    titles.add([Document::titled("Harmless").with_id("replaced")]).unwrap();
    assert_eq!(titles.compact().unwrap().version, 3);
    engine.close();
    assert_eq!(["qzjxkvbp", "ygfhmcul", "tnsiwaeq"].map(on_disk), [0, 0, 2]);
}

/// Replaces documents until the disk is full, and returns the last version acknowledged.
fn fill(titles: &Collection, size: u64) -> u64 {
    let mut rng = Rng::with_seed(size);
    loop {
        let before = titles.snapshot();
        if let Err(error) = titles.add(bulky("a", 0..size, &mut rng)) {
            assert_eq!(error.code, Code::WriteFailed, "{error}");
            assert_eq!(titles.stats().version, before.version);
            return before.version;
        }
    }
}

fn on_a_full_disk(store: &Path) {
    let engine = Engine::open(store).unwrap();
    let too_much = bulky("a", 0..3000, &mut Rng::with_seed(1));
    assert_eq!(engine.create("unborn").unwrap().add(too_much).unwrap_err().code, Code::WriteFailed);

    let titles = engine.create("default").unwrap();
    titles.add(TITLES).unwrap();
    fill(&titles, 8);
    assert_eq!(titles.add(["Small"]).unwrap_err().code, Code::WriteFailed);
    assert_eq!(titles.pair("decay", "beta", &Default::default()).unwrap().n_ab, 1);
    let health = engine.health();
    assert_eq!((health.writable, health.faults[0].code), (false, Code::WriteFailed));

    titles.compact().unwrap();
    assert!(engine.health().writable);
    let acknowledged = fill(&titles, 200);
    engine.close();
    println!("acknowledged {acknowledged}");
}

#[test]
fn a_full_disk_stops_writes_but_not_reads_and_loses_nothing() {
    if let Some(store) = child_store() {
        return on_a_full_disk(&store);
    }
    let folder = tempfile::tempdir().unwrap();
    let test = "store::disk::a_full_disk_stops_writes_but_not_reads_and_loses_nothing";
    // No file may pass 1.25 MiB, which the shell counts in blocks of 512 bytes.
    let output = child(test, folder.path(), "trap '' XFSZ; ulimit -f 2560").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let said = String::from_utf8(output.stdout).unwrap();
    let acknowledged = said.lines().find_map(|line| line.strip_prefix("acknowledged ")).unwrap();

    let engine = Engine::open(&folder).unwrap();
    assert_eq!(names(&engine), ["default"]);
    let titles = engine.collection("default").unwrap();
    let stats = titles.stats();
    assert!(stats.version >= acknowledged.parse().unwrap());
    assert_eq!(stats.documents, 204);
    titles.add(["Small"]).unwrap();
    assert_eq!(restart(engine, &folder).collection("default").unwrap().stats().documents, 205);
}
