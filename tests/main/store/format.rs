//! Which folders open, and for whom.

use std::fs;
use std::path::Path;

use synonymy::review::Decision;
use synonymy::suggest::Relation;
use synonymy::{Code, Collection, Document, Engine};

use super::{child, child_store, copy, files};
use crate::engine::{TITLES, assert_same, new_store};

/// The fixture holds a commit of every kind.
#[test]
fn a_store_of_format_1_opens() {
    let store = copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/store-1"));
    let found = Engine::open(&store).unwrap().collection("Physics").unwrap();

    let expected = Collection::in_memory();
    expected.add(TITLES).unwrap();
    let (text, descriptors) = ("Nuclei decay. Films do not.".into(), vec!["heavy nuclei".into()]);
    let with_text = Document { text, ..Document::titled("Überblick").with_id("10.1000/1") };
    expected.add([with_text, Document { descriptors, ..Document::default() }]).unwrap();
    let settings = r#"{"language": "en", "stop_words": {"add": ["thin"]},
        "constants": {"g7": {"k": 0.9}}}"#;
    expected.set_settings(serde_json::from_str(settings).unwrap()).unwrap();
    let relation = Some(Relation::Synonym);
    expected
        .decide([Decision { relation, ..Decision::accept("decay", "disintegration") }])
        .unwrap();

    assert_same(&found, &expected, &["decay", "disintegration"]);
    assert_eq!(found.add(TITLES).unwrap().duplicates, 4);
    assert_eq!(found.add(["One more"]).unwrap().version, 9);
}

#[test]
fn a_newer_store_and_a_foreign_folder_are_refused_untouched() {
    for (name, content, code) in [
        ("format", "synonymy store 2\n", Code::NewerStore),
        ("format", "A4", Code::NotAStore),
        ("thesis.tex", "", Code::NotAStore),
        ("trash/letter.txt", "", Code::NotAStore),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        let before = files(folder.path());
        assert_eq!(Engine::open(&folder).unwrap_err().code, code);
        assert_eq!(files(folder.path()), before);
    }
}

#[test]
fn a_fresh_volume_and_an_interrupted_first_start_open() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["lost+found", "collections"] {
        fs::create_dir(folder.path().join(name)).unwrap();
    }
    fs::write(folder.path().join("format.new"), "syno").unwrap();
    Engine::open(&folder).unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("format")).unwrap(), "synonymy store 1\n");
}

#[test]
fn a_second_process_is_told_that_the_store_is_in_use() {
    if let Some(store) = child_store() {
        let error = Engine::open(store).unwrap_err();
        return println!("{:?}: {error}", error.code);
    }
    let (folder, _engine) = new_store();
    let test = "store::format::a_second_process_is_told_that_the_store_is_in_use";
    let said = String::from_utf8(child(test, folder.path(), "").output().unwrap().stdout).unwrap();
    let expected = format!("Locked: cannot open the store in {}: another", folder.path().display());
    assert!(said.contains(&expected), "{said}");
}
