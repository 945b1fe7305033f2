//! Reads a vocabulary that people made: which labels name one thing, and which lead to others.
//!
//! ```
//! use synonymy::import::vocabulary;
//!
//! let read = vocabulary::read("decay, disintegration\nmeson => meson, pion\n".as_bytes(), None)?;
//! assert_eq!(read.concepts[0].labels, ["decay", "disintegration"]);
//! assert_eq!(read.one_way[0].to, ["meson", "pion"]);
//! # Ok::<(), synonymy::Error>(())
//! ```

mod lists;
mod skos;

use std::io::Read;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Code, Error, Result};

/// The most bytes in a vocabulary, after decompression. It is held in memory.
pub const MAX_BYTES: usize = 128 << 20;
/// The most labels and links in a vocabulary.
pub const MAX_LABELS: usize = 2_000_000;

/// A kind of file that holds a vocabulary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum VocabularyFormat {
    /// One concept a line, with tabs between its labels.
    Tsv,
    /// A synonym file of Solr, Lucene or OpenSearch.
    Solr,
    /// SKOS in Turtle, N-Triples or RDF/XML.
    Skos,
}

/// What a vocabulary says, in the order of its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vocabulary {
    /// The format that it was read as.
    pub format: VocabularyFormat,
    /// The sets of labels that stand for each other. A set may have a single label.
    pub concepts: Vec<Concept>,
    /// Solr's `=>` rules, and SKOS links between preferred labels.
    pub one_way: Vec<OneWay>,
}

/// The labels of one thing in one language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Concept {
    /// Each once, the preferred one first.
    pub labels: Vec<String>,
    /// The language, without its region, if the file names one.
    pub language: Option<String>,
}

/// A search for any label of `from` also finds each of `to`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OneWay {
    /// What is searched for.
    pub from: Vec<String>,
    /// What is found. It may repeat labels of `from`.
    pub to: Vec<String>,
    /// Whether the file says that `to` is narrower than `from`.
    pub narrower: bool,
}

/// Reads a vocabulary, which may be gzipped. Without a `format` its content decides.
/// Nothing that the file refers to is fetched.
pub fn read(input: impl Read, format: Option<VocabularyFormat>) -> Result<Vocabulary> {
    let mut text = String::new();
    let mut bounded = super::text(input, None)?.take(MAX_BYTES as u64 + 1);
    let outcome = bounded.read_to_string(&mut text);
    if bounded.limit() == 0 {
        return Err(too_large(&format!("{} MiB", MAX_BYTES >> 20), MAX_BYTES));
    }
    outcome?;
    match format.map_or_else(|| detect(&text), Ok)? {
        VocabularyFormat::Tsv => lists::tabbed(&text),
        VocabularyFormat::Solr => lists::solr(&text),
        VocabularyFormat::Skos => skos::read(&text),
    }
}

fn detect(text: &str) -> Result<VocabularyFormat> {
    let first = lists::entries(text).next().map_or("", |(_, line)| line.trim_start());
    if skos::is_xml(text) || skos::begins_turtle(first) {
        return Ok(VocabularyFormat::Skos);
    }
    let opening: String = text.chars().filter(|it| !it.is_whitespace()).take(2).collect();
    if ["{\"", "[{", "[\"", "[["].contains(&opening.as_str()) {
        return Err(unsupported("JSON"));
    }
    // Its relations and numbers would pass for labels.
    let headings = first.split([',', ';', '\t']).map(|it| it.trim_matches([' ', '"'])).take(3);
    if let ["a", "b", "relation" | "decision"] = headings.collect_vec()[..] {
        return Err(unsupported("a table of pairs"));
    }
    Ok(if lists::is_tabbed(text) { VocabularyFormat::Tsv } else { VocabularyFormat::Solr })
}

fn unsupported(what: &str) -> Error {
    let detail = format!(
        "the input is {what}; send a Solr synonym file, SKOS as Turtle or RDF/XML, or one concept \
         a line with tabs between its labels"
    );
    Error::new(Code::UnsupportedFormat, detail)
}

/// Refuses the label that takes a vocabulary past [`MAX_LABELS`].
#[derive(Default)]
struct Allowance(usize);

impl Allowance {
    fn spend(&mut self) -> Result<()> {
        self.0 += 1;
        match self.0 {
            ..=MAX_LABELS => Ok(()),
            _ => Err(too_large(&format!("{MAX_LABELS} labels and links"), MAX_LABELS)),
        }
    }
}

fn too_large(what: &str, limit: usize) -> Error {
    let detail = format!("the vocabulary has more than {what}; send it in parts");
    Error::new(Code::TooLarge, detail).with("limit", limit)
}

/// The labels that are not blank, each once and with plain spaces.
fn tidied(labels: impl IntoIterator<Item: AsRef<str>>) -> Vec<String> {
    let spaced = labels.into_iter().map(|label| label.as_ref().split_whitespace().join(" "));
    spaced.filter(|label| !label.is_empty()).unique().collect()
}
