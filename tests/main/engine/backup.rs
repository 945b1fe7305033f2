//! Backup and restore.

use std::io::{self, Write};

use synonymy::review::Decision;
use synonymy::{Batch, Code, Collection, Document, Engine};

use super::{TITLES, assert_same, names, new_store, restart};

fn filled() -> Engine {
    let engine = Engine::in_memory();
    let first = engine.create("first").unwrap();
    first.add(TITLES).unwrap();
    let descriptors = vec!["heavy nuclei".into(), "decay".into()];
    let text = "A \"quoted\" decay.\nA second line.".into();
    first.add([Document { descriptors, ..Document::default() }]).unwrap();
    first.add([Document { text, ..Document::titled("Ünïcode").with_id("10.1/x") }]).unwrap();
    first.update_settings(|settings| settings.stop_words.add.push("thin".into())).unwrap();
    engine.create("second").unwrap().decide([Decision::reject("decay", "decline")]).unwrap();
    engine.add_read_only("demo", Batch::from_iter(TITLES)).unwrap();
    engine
}

fn backup(engine: &Engine) -> String {
    let mut out = Vec::new();
    engine.backup(&mut out).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn a_restored_store_gives_identical_answers_and_an_identical_backup() {
    let source = filled();
    let (folder, engine) = new_store();
    assert_eq!(engine.restore(backup(&source).as_bytes()).unwrap().len(), 2);
    let engine = restart(engine, &folder);
    assert_eq!(names(&engine), ["first", "second"]);
    for name in names(&engine) {
        let [found, expected] = [&engine, &source].map(|it| it.collection(&name).unwrap());
        assert_same(&found, &expected, &["decay", "disintegration", "thin"]);
    }
    assert_eq!(backup(&engine), backup(&source));
}

#[test]
fn the_documented_example_is_a_backup() {
    let page = include_str!("../../../docs/storage.md");
    let example = page.split("```jsonl\n").nth(1).unwrap().split("```").next().unwrap();
    let engine = Engine::in_memory();
    let saved_on_windows = format!("\u{feff}{}\r\n", example.replace('\n', "\r\n"));
    engine.restore(saved_on_windows.as_bytes()).unwrap();
    assert_eq!(backup(&engine), example);
}

#[test]
fn a_backup_holds_the_moment_at_which_it_began() {
    struct Meddler(Collection, Vec<u8>);
    impl Write for Meddler {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.clear().unwrap();
            self.1.write(bytes)
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let engine = filled();
    let early = engine.create("early").unwrap();
    early.add((0..2000).map(|number| format!("Title {number}"))).unwrap();
    let expected = backup(&engine);
    let mut out = Meddler(engine.collection("first").unwrap(), Vec::new());
    engine.backup(&mut out).unwrap();
    assert!(out.1 == expected.as_bytes());
}

#[test]
fn a_faulty_backup_restores_nothing() {
    let whole = backup(&filled());
    let lines: Vec<&str> = whole.lines().collect();
    let without = |at: usize| [&lines[..at], &lines[at + 1..]].concat().join("\n");
    let mut faulty: Vec<String> = (0..lines.len()).map(without).collect();
    faulty.extend(
        (0..whole.len() - 1).step_by(41).map(|at| whole[..whole.floor_char_boundary(at)].into()),
    );
    faulty.push(whole.repeat(2));
    for (sound, unsound) in [("second", "first"), ("second", "../x"), ("decline", "Decay")] {
        faulty.push(whole.replace(sound, unsound));
    }
    let engine = Engine::in_memory();
    for text in faulty {
        let error = engine.restore(text.as_bytes()).unwrap_err();
        assert_eq!(error.code, Code::MalformedInput, "{error}");
    }
    let newer = whole.replace(r#""format":1"#, r#""format":2"#);
    assert_eq!(engine.restore(newer.as_bytes()).unwrap_err().code, Code::NewerStore);
    assert_eq!(engine.collections(), []);
}

#[test]
fn a_restore_overwrites_nothing_and_takes_no_version_back() {
    let saved = backup(&filled());
    let (folder, engine) = new_store();
    let second = engine.create("second").unwrap();
    second.add(TITLES).unwrap();
    assert_eq!(engine.restore(saved.as_bytes()).unwrap_err().code, Code::CollectionExists);
    assert_eq!(names(&engine), ["second"]);

    engine.restore_collection("first", saved.as_bytes()).unwrap();
    assert_eq!((second.stats().documents, second.stats().decisions), (4, 0));
    let absent = engine.restore_collection("third", saved.as_bytes());
    assert_eq!(absent.unwrap_err().code, Code::UnknownCollection);

    second.clear().unwrap();
    engine.restore_collection("second", saved.as_bytes()).unwrap();
    let stats = restart(engine, &folder).collection("second").unwrap().stats();
    assert_eq!((stats.decisions, stats.version), (1, 3));
}
