//! The library's public API.

mod backup;
mod collections;
mod decisions;
mod documents;
pub mod model;
mod settings;

use synonymy::measure::SynonymOptions;
use synonymy::{Collection, Engine};
use tempfile::TempDir;

pub const TITLES: [&str; 4] = [
    "Beta decay of heavy nuclei",
    "Beta disintegration of heavy nuclei",
    "Neutron scattering in thin films",
    "Alpha decay of light nuclei",
];

/// A new store. The folder comes first, so that the engine is dropped before it.
pub fn new_store() -> (TempDir, Engine) {
    let folder = tempfile::tempdir().unwrap();
    let engine = Engine::open(&folder).unwrap();
    (folder, engine)
}

pub fn restart(engine: Engine, folder: &TempDir) -> Engine {
    engine.close();
    Engine::open(folder).unwrap()
}

pub fn names(engine: &Engine) -> Vec<String> {
    engine.collections().into_iter().map(|stats| stats.collection).collect()
}

/// Holds two collections to the same content, counts and answers about `words`.
pub fn assert_same(found: &Collection, expected: &Collection, words: &[&str]) {
    let (a, b) = (found.snapshot(), expected.snapshot());
    assert!(a.index.documents().eq(b.index.documents()), "the documents differ");
    assert_eq!(a.decisions, b.decisions);
    assert_eq!(found.settings(), expected.settings());
    let counts = |collection: &Collection| {
        let stats = collection.stats();
        (stats.documents, stats.units, stats.words, stats.pairs, stats.document_bytes)
    };
    assert_eq!(counts(found), counts(expected));
    let options = SynonymOptions { screen: false, ..SynonymOptions::default() };
    for word in words {
        assert_eq!(found.synonyms(word, &options), expected.synonyms(word, &options));
        let pair = |collection: &Collection| collection.pair(words[0], word, &Default::default());
        assert_eq!(pair(found), pair(expected));
    }
}
