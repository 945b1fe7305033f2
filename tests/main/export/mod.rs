//! Rules, the files made of them, and query expansion. `tests/engines` has the real engines.

mod expand;
mod formats;
mod rules;

use serde_json::Value;
use synonymy::Collection;
use synonymy::export::{Export, ExportFormat};
use synonymy::review::Decision;
use synonymy::suggest::Relation;

const TITLES: [&str; 5] = [
    "A tumor of the skin",
    "Growth of a tumor",
    "Tumors in mice",
    "Neoplasm growth",
    "Neoplasms in rats",
];

/// An empty collection with these pairs accepted.
fn accepting(pairs: &[(&str, &str)]) -> Collection {
    deciding(pairs.iter().map(|&(a, b)| Decision::accept(a, b)))
}

fn deciding(decisions: impl IntoIterator<Item = Decision>) -> Collection {
    let collection = Collection::in_memory();
    collection.decide(decisions).unwrap();
    collection
}

fn typed(a: &str, relation: Relation, b: &str) -> Decision {
    Decision { relation: Some(relation), ..Decision::accept(a, b) }
}

fn export(collection: &Collection, format: ExportFormat) -> Export {
    collection.rules(&Default::default()).unwrap().export(&format.into())
}

fn lines(export: &Export) -> Vec<&str> {
    export.text.lines().filter(|line| !line.starts_with('#')).collect()
}

fn json(export: &Export) -> Value {
    serde_json::from_str(&export.text).unwrap()
}

fn left_out(export: &Export) -> Vec<(&str, &str)> {
    export.report.left_out.iter().map(|it| (it.a.as_str(), it.b.as_str())).collect()
}
