//! How collections come and go.

use std::fs;

use synonymy::engine::MAX_COLLECTIONS;
use synonymy::{Batch, Code, Engine};

use super::{TITLES, names, new_store, restart};

#[test]
fn a_collection_appears_with_its_first_successful_write() {
    let (folder, engine) = new_store();
    assert_eq!(engine.collection("default").unwrap().stats().documents, 0);
    let titles = engine.create("new").unwrap();
    titles.add(["word ".repeat(10_000)]).unwrap_err();
    titles.add_batch(Batch::default()).unwrap();
    titles.compact().unwrap();
    assert_eq!(engine.collection("new").unwrap_err().code, Code::UnknownCollection);
    assert_eq!(engine.collections(), []);
    assert_eq!(fs::read_dir(folder.path().join("collections")).unwrap().count(), 0);

    titles.add(TITLES).unwrap();
    assert_eq!(names(&restart(engine, &folder)), ["new"]);
}

#[test]
fn names_that_differ_in_case_get_folders_that_differ_in_more() {
    let (folder, engine) = new_store();
    for (name, count) in [("Lab.1", 1), ("lab.1", 2)] {
        engine.create(name).unwrap().add(TITLES[..count].iter().copied()).unwrap();
    }
    let engine = restart(engine, &folder);
    let sizes = engine.collections().into_iter().map(|it| (it.collection, it.documents));
    assert_eq!(Vec::from_iter(sizes), [("Lab.1".into(), 1), ("lab.1".into(), 2)]);
    assert!(folder.path().join("collections/+lab.1").is_dir());
}

#[test]
fn bad_names_are_refused() {
    let engine = Engine::in_memory();
    for name in ["", ".", "..", ".hidden", "a/b", "a\\b", "a b", "é", "+a", &"a".repeat(65)] {
        assert_eq!(engine.create(name).unwrap_err().code, Code::InvalidParameter, "{name}");
        assert_eq!(engine.remove(name, true).unwrap_err().code, Code::InvalidParameter, "{name}");
    }
    engine.create(&"a".repeat(64)).unwrap();
}

#[test]
fn a_removed_collection_is_gone_and_its_name_is_free() {
    let (folder, engine) = new_store();
    let titles = engine.create("old").unwrap();
    titles.add(TITLES).unwrap();
    engine.remove("old", false).unwrap();
    assert_eq!(engine.remove("old", false).unwrap_err().code, Code::UnknownCollection);
    assert!(!folder.path().join("collections/old").exists());

    titles.add(["An upload that began before the removal"]).unwrap();
    assert_eq!(restart(engine, &folder).collection("old").unwrap().stats().documents, 1);
}

#[test]
fn a_read_only_collection_answers_and_is_not_stored() {
    let (folder, engine) = new_store();
    engine.add_read_only("demo", Batch::from_iter(TITLES)).unwrap();
    let demo = engine.collection("demo").unwrap();
    assert_eq!(demo.pair("decay", "disintegration", &Default::default()).unwrap().n_a, 2);
    assert!(demo.stats().read_only && engine.health().writable);
    for refused in [demo.clear().map(drop), demo.check_writable(), engine.remove("demo", true)] {
        assert_eq!(refused.unwrap_err().code, Code::ReadOnly);
    }
    let again = engine.add_read_only("demo", Batch::default());
    assert_eq!(again.unwrap_err().code, Code::CollectionExists);
    assert_eq!(restart(engine, &folder).collections(), []);
}

#[test]
fn the_number_of_collections_is_limited() {
    let engine = Engine::in_memory();
    let add = |name: &str| engine.create(name).unwrap().add(["Title"]);
    for number in 0..MAX_COLLECTIONS {
        add(&format!("c{number}")).unwrap();
    }
    assert_eq!(add("more").unwrap_err().code, Code::TooManyCollections);
    add("default").unwrap();
    engine.remove("c0", false).unwrap();
    add("more").unwrap();
}

#[test]
fn a_collection_keeps_its_engine_open_until_it_is_closed() {
    let (folder, engine) = new_store();
    let titles = engine.create("kept").unwrap();
    drop(engine);
    titles.add(TITLES).unwrap();
    drop(titles);

    let engine = Engine::open(&folder).unwrap();
    let titles = engine.collection("kept").unwrap();
    engine.close();
    assert_eq!(titles.clear().unwrap_err().code, Code::Closed);
    assert_eq!(titles.stats().documents, 4);
}
