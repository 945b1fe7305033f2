//! The paper's question: which words never meet this one, yet keep the same company?

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::formula::{Constants, Formula, Measure};
use super::scan::Scan;
use super::tally::Subject;
use crate::counts::{Index, WordId};
use crate::{Error, Result};

/// The most rows that one answer lists.
pub const MAX_LIMIT: usize = 10_000;

/// How to scan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, IntoParams, ToSchema)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub struct SynonymOptions {
    /// The measure to rank by.
    #[param(inline)]
    pub measure: Measure,
    /// The weight of shared contexts; the paper's by default.
    #[param(minimum = 0, maximum = 1_000_000)]
    pub k: Option<f64>,
    /// G10's weight of imbalance; the paper's by default.
    #[param(minimum = 0, maximum = 1_000_000)]
    pub c: Option<f64>,
    /// How many candidates to list.
    #[param(minimum = 1, maximum = 10_000, default = 10)]
    pub limit: usize,
    /// Leaves out words in fewer units. The default grows with the collection, from 1.
    pub min_count: Option<u32>,
    /// Admits words that share up to this many units with the query.
    pub max_together: u32,
    /// Keeps only plausible synonyms, antonyms and other forms; `false` is the paper's raw scan.
    #[param(default = true)]
    pub screen: bool,
    /// Whether the screen may use the English dictionary.
    #[param(default = true)]
    pub dictionary: bool,
    /// Waits until the screen's signals have seen every write.
    pub fresh: bool,
}

impl Default for SynonymOptions {
    fn default() -> Self {
        Self {
            measure: Measure::default(),
            k: None,
            c: None,
            limit: 10,
            min_count: None,
            max_together: 0,
            screen: true,
            dictionary: true,
            fresh: false,
        }
    }
}

/// The words that score best against a query.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Synonyms {
    /// The query in its usual spelling.
    pub word: String,
    /// The number of units that hold it.
    pub count: u32,
    /// The measure ranked by.
    pub measure: Measure,
    /// The `min_count` in effect.
    pub min_count: u32,
    /// Whether implausible words were left out.
    pub screened: bool,
    /// The version of the collection that the screen's signals come from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<u64>,
    /// Best first; ties by word.
    pub candidates: Vec<Candidate>,
    /// Likely synonyms that are not listed because they co-occur with the query.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub co_occurring: Vec<String>,
    /// Why the list is empty, or lacks the best answers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// One word of a scan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Candidate {
    /// Its usual spelling.
    pub word: String,
    /// The exact value of the measure.
    pub score: f64,
    /// The number of units that hold it.
    pub count: u32,
    /// In a screened list, the chance that it is a synonym, an antonym or another form.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub confidence: Option<f64>,
}

/// The paper's raw scan for one word. The screen is the engine's job, so `screen` is not read.
pub fn synonyms(index: &Index, word: &str, options: &SynonymOptions) -> Result<Synonyms> {
    options.check()?;
    Ok(ranked(index, index.resolve(word)?, None, options))
}

/// Ranks all words, or `among` alone, against `word`.
pub(crate) fn ranked(
    index: &Index,
    word: WordId,
    among: Option<&[WordId]>,
    options: &SynonymOptions,
) -> Synonyms {
    let SynonymOptions { measure, limit, max_together, .. } = *options;
    let min_count = options.min_count.unwrap_or_else(|| default_min_count(index)).max(1);
    let formula = Formula::new(measure, options.constants());
    let subject = Subject::new(index, word, measure == Measure::G11);
    let best = Scan { formula, min_count, max_together, limit }.run(&subject, among);
    let candidates: Vec<_> = best
        .into_iter()
        .map(|ranked| Candidate {
            word: index.spelling(ranked.word),
            score: ranked.score,
            count: index.count(ranked.word),
            confidence: None,
        })
        .collect();
    let (count, word) = (index.count(word), index.spelling(word));
    let reason = candidates.is_empty().then(|| match min_count {
        1 => format!("every other word co-occurs with `{word}`; raise `max_together`"),
        _ => format!(
            "every other word co-occurs with `{word}` or is in fewer than {min_count} units; \
             raise `max_together` or lower `min_count`"
        ),
    });
    let (screened, co_occurring) = (among.is_some(), Vec::new());
    Synonyms {
        word,
        count,
        measure,
        min_count,
        screened,
        version: None,
        candidates,
        co_occurring,
        reason,
    }
}

impl SynonymOptions {
    fn constants(&self) -> Constants {
        Constants { k: self.k, c: self.c, cutoff: None }
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.constants().check()?;
        check_limit(self.limit)
    }
}

pub(crate) fn check_limit(limit: usize) -> Result<()> {
    match limit {
        1..=MAX_LIMIT => Ok(()),
        _ => Err(Error::parameter("limit", format!("must be from 1 to {MAX_LIMIT}"))),
    }
}

/// Two more for each tenfold: 1 below 3,163 units, 3 at 10,000 and 7 at a million.
fn default_min_count(index: &Index) -> u32 {
    index.sizes().units.max(1).pow(2).ilog10().saturating_sub(5)
}
