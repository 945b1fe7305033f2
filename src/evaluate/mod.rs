//! Scores the measures and the suggestions against labels that a user brings.
//!
//! ```
//! use synonymy::Collection;
//! use synonymy::evaluate::{Evaluation, Labels};
//!
//! let titles = Collection::in_memory();
//! titles.add(["Beta decay of tritium", "Beta disintegration of tritium", "Thin gold films"])?;
//! let file = "decay,disintegration,yes\ndecay,gold,no\n";
//! let labels = Labels::read(file.as_bytes(), &Default::default())?;
//! let Evaluation::Pairs(report) = titles.evaluate(&labels, &Default::default())? else {
//!     unreachable!("the labels are pairs")
//! };
//! assert_eq!(report.groups[0].results[6].area, Some(0.0));
//! # Ok::<(), synonymy::Error>(())
//! ```

mod labels;
pub mod pairs;
pub mod report;
mod statistics;
pub mod vocabulary;

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

pub use labels::{LabelKind, LabelOptions, LabelledPair, Labels, MAX_PAIR_BYTES, MAX_PAIRS};
pub use statistics::Rate;

use self::pairs::{Group, PairReport};
use self::vocabulary::VocabularyReport;
use crate::counts::Index;
use crate::measure::Constants;
use crate::suggest::Thesaurus;
use crate::{Error, Result};

/// How to evaluate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, IntoParams, ToSchema)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub struct EvaluateOptions {
    /// Pairs: the share of synonyms and antonyms that the overall error and the fit assume.
    #[param(exclusive_minimum = 0, exclusive_maximum = 1, default = 0.5)]
    pub prior: f64,
    /// Pairs: the K to test in every measure; the collection's or the paper's by default.
    #[param(minimum = 0, maximum = 1_000_000)]
    pub k: Option<f64>,
    /// Pairs: the C to test in G10.
    #[param(minimum = 0, maximum = 1_000_000)]
    pub c: Option<f64>,
    /// Pairs: those to draw and to adopt constants from; `separate` if there are enough of them.
    #[param(inline)]
    pub group: Option<Group>,
    /// Vocabulary: the fewest documents in which a query stands. An answer needs half as many.
    #[param(minimum = 1, default = 10)]
    pub min_count: u32,
    /// Vocabulary: whether WordNet counts as a signal. Pairs are scored both ways.
    #[param(default = true)]
    pub dictionary: bool,
}

impl Default for EvaluateOptions {
    fn default() -> Self {
        Self { prior: 0.5, k: None, c: None, group: None, min_count: 10, dictionary: true }
    }
}

impl EvaluateOptions {
    pub(crate) fn check(&self) -> Result<()> {
        if !(self.prior > 0.0 && self.prior < 1.0) {
            return Err(Error::parameter("prior", "must be above 0 and below 1"));
        }
        if self.min_count == 0 {
            return Err(Error::parameter("min_count", "must be at least 1"));
        }
        self.constants().check().map(drop)
    }

    fn constants(&self) -> Constants {
        Constants { k: self.k, c: self.c, cutoff: None }
    }
}

/// How well a collection agrees with some labels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Evaluation {
    /// The paper's experiment.
    Pairs(PairReport),
    /// The suggestions for the labels of a vocabulary.
    Vocabulary(VocabularyReport),
}

/// What was evaluated.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Subject {
    /// The collection's name.
    pub collection: String,
    /// Its version.
    pub version: u64,
    /// Its number of documents.
    pub documents: u64,
}

/// Documents and the signals derived from them.
#[derive(Clone, Copy)]
pub(crate) struct Corpus<'a> {
    pub index: &'a Index,
    pub thesaurus: &'a Thesaurus,
}
