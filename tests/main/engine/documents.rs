//! Adding, replacing and deleting documents, alone and from many threads.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;

use fastrand::Rng;
use rayon::prelude::*;
use synonymy::engine::{Added, Deleted};
use synonymy::{Code, Collection, Document};

use super::model::bulky;
use super::{TITLES, assert_same, new_store, restart};

#[test]
fn a_retry_changes_nothing_and_an_id_replaces() {
    let titles = Collection::in_memory();
    assert_eq!(titles.add(TITLES), Ok(Added { added: 4, version: 1, ..Added::default() }));
    assert_eq!(titles.add(TITLES), Ok(Added { duplicates: 4, version: 1, ..Added::default() }));
    titles.add([Document::titled("First").with_id("10.1/a")]).unwrap();
    let second = Document::titled("Second").with_id("10.1/a");
    let replaced = Added { replaced: 1, version: 3, ..Added::default() };
    assert_eq!(titles.add([second.clone()]), Ok(replaced));
    assert_eq!(titles.document("10.1/a"), Ok(second));
}

#[test]
fn a_delete_restores_the_earlier_counts() {
    let [titles, untouched] = [(); 2].map(|()| Collection::in_memory());
    titles.add(TITLES).unwrap();
    untouched.add(TITLES).unwrap();
    titles.add([Document::titled("Decay or disintegration").with_id("x")]).unwrap();
    assert_eq!(titles.delete("x"), Ok(Deleted { deleted: 1, version: 3 }));
    assert_same(&titles, &untouched, &["decay", "disintegration"]);
    assert_eq!(titles.delete("x").unwrap_err().code, Code::UnknownDocument);
    assert_eq!(titles.document("x").unwrap_err().code, Code::UnknownDocument);
    assert_eq!(titles.stats().version, 3);
}

#[test]
fn a_refused_request_stores_none_of_its_documents() {
    let titles = Collection::in_memory();
    let overlong = "word ".repeat(10_000);
    assert_eq!(titles.add([TITLES[0], &overlong]).unwrap_err().code, Code::TooLarge);
    assert_eq!((titles.stats().documents, titles.stats().version), (0, 0));
}

#[test]
fn a_snapshot_keeps_what_it_had() {
    let titles = Collection::in_memory();
    titles.add(TITLES).unwrap();
    let snapshot = titles.snapshot();
    assert_eq!(titles.clear(), Ok(Deleted { deleted: 4, version: 2 }));
    assert_eq!(titles.clear(), Ok(Deleted { deleted: 0, version: 2 }));
    assert_eq!((snapshot.version, snapshot.index.documents().count()), (1, 4));
}

#[test]
fn concurrent_writers_see_their_writes_and_readers_see_whole_ones() {
    let (folder, engine) = new_store();
    let titles = engine.create("busy").unwrap();
    let done = AtomicBool::new(false);
    let write = |writer: u64| {
        for round in 0..20 {
            let ids = ["a", "b"].map(|half| format!("{writer}-{round}-{half}"));
            let added = titles.add(ids.iter().map(|id| Document::titled("Two").with_id(id)));
            assert!(added.unwrap().version <= titles.stats().version);
            assert!(titles.document(&ids[0]).is_ok());
            if (writer, round % 8) == (0, 4) {
                titles.compact().unwrap();
            }
        }
    };
    thread::scope(|scope| {
        scope.spawn(|| {
            while !done.load(SeqCst) {
                let snapshot = titles.snapshot();
                assert_eq!(snapshot.index.sizes().documents, 2 * snapshot.version);
                thread::yield_now();
            }
        });
        let writers: Vec<_> = (0..6).map(|writer| scope.spawn(move || write(writer))).collect();
        let results: Vec<_> = writers.into_iter().map(|writer| writer.join()).collect();
        done.store(true, SeqCst);
        assert!(results.iter().all(Result::is_ok));
    });
    let stats = restart(engine, &folder).collection("busy").unwrap().stats();
    assert_eq!((stats.documents, stats.version), (240, 120));
}

#[test]
fn writes_from_rayon_jobs_do_not_deadlock() {
    let titles = Collection::in_memory();
    (0..24).into_par_iter().for_each(|job| {
        let size = if job % 4 == 0 { 100 } else { 3 };
        titles.add(bulky(&format!("{job}"), 0..size, &mut Rng::with_seed(job))).unwrap();
    });
    assert_eq!(titles.stats().documents, 6 * 100 + 18 * 3);
}
