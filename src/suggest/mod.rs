//! A typed thesaurus, derived from the documents.

mod relation;

pub use relation::Relation;
