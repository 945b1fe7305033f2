//! Reads a file of labels, whose content says whether it holds pairs or a vocabulary.

mod cell;
mod table;

use std::io::Read;

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use self::table::{Likeness, Table};
use crate::import::vocabulary::{self, Vocabulary, VocabularyFormat};
use crate::{Code, Error, Result, import};

/// The most labelled pairs in one evaluation.
pub const MAX_PAIRS: usize = 5000;
/// The most bytes in a file of pairs.
pub const MAX_PAIR_BYTES: usize = 4 << 20;

/// What a file of labels holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum LabelKind {
    /// A table of two words and a yes or no, a rating, or both.
    Pairs,
    /// A vocabulary, in the format that its content shows.
    Vocabulary,
    /// A vocabulary with one concept a line.
    Concepts,
    /// A Solr synonym file.
    Solr,
    /// A SKOS vocabulary.
    Skos,
}

/// How to read labels. By default their content decides.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, IntoParams, ToSchema)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub struct LabelOptions {
    /// What the file holds, where the content should not decide.
    #[param(inline)]
    pub labels: Option<LabelKind>,
    /// The encoding of text that has no byte-order mark, such as `windows-1252`. UTF-8 by default.
    pub charset: Option<String>,
}

/// Two words, and what somebody holds of them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct LabelledPair {
    /// The first word.
    pub a: String,
    /// The second.
    pub b: String,
    /// Whether they are synonyms or antonyms. A pair with neither this nor a rating is left out.
    pub positive: Option<bool>,
    /// How close they are, on any scale that rises with closeness.
    pub rating: Option<f64>,
    /// Its line in the file, from 1.
    pub line: u64,
}

/// What a collection is compared with.
#[derive(Clone, Debug)]
pub enum Labels {
    /// Pairs that are or are not synonyms.
    Pairs(Vec<LabelledPair>),
    /// Concepts with their labels.
    Vocabulary(Vocabulary),
}

impl Labels {
    /// Reads a table of pairs or a vocabulary, gzipped or not.
    pub fn read(input: impl Read, options: &LabelOptions) -> Result<Self> {
        let mut rest = import::text(input, options.charset.as_deref())?;
        let mut start = Vec::new();
        rest.by_ref().take(MAX_PAIR_BYTES as u64 + 1).read_to_end(&mut start)?;
        if start.trim_ascii().is_empty() {
            let detail = "the labels are empty; send a table of pairs or a vocabulary";
            return Err(Error::new(Code::MalformedInput, detail));
        }
        let table = Table::of(&start);
        let format = match (options.labels, table.likeness()) {
            (Some(LabelKind::Pairs), _) | (None, Likeness::Pairs) => {
                return table.pairs().map(Self::Pairs);
            }
            (None, Likeness::Unclear) => {
                let rule = "must say whether this file holds `pairs` (two words and a yes, no or \
                            rating on each line) or a `vocabulary`: its content could be either";
                return Err(Error::parameter("labels", rule));
            }
            (None | Some(LabelKind::Vocabulary), _) => None,
            (Some(LabelKind::Concepts), _) => Some(VocabularyFormat::Tsv),
            (Some(LabelKind::Solr), _) => Some(VocabularyFormat::Solr),
            (Some(LabelKind::Skos), _) => Some(VocabularyFormat::Skos),
        };
        vocabulary::read(start.chain(rest), format).map(Self::Vocabulary)
    }
}

pub(super) fn too_many_pairs() -> Error {
    let detail = format!(
        "an evaluation takes at most {MAX_PAIRS} pairs, in {} MiB; send a sample of them",
        MAX_PAIR_BYTES >> 20
    );
    Error::new(Code::TooLarge, detail).with("limit", MAX_PAIRS)
}
