//! Shows how a text is counted.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::stop::{Stop, StopList};
use super::token::{fold, is_number};
use super::tokenizer::Tokenizer;

/// The words of a text that would be counted, and those that would not.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Analysis {
    /// The counted words in order, with their case folded.
    pub words: Vec<String>,
    /// The other words in order.
    pub dropped: Vec<Dropped>,
}

/// A word that is not counted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Dropped {
    /// The word, with its case folded.
    pub word: String,
    /// Why it is not counted.
    pub reason: Reason,
}

/// Why a word is not counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = DropReason)]
pub enum Reason {
    /// It is on the stop list, and is not written as a name here.
    StopWord,
    /// It was added to the collection's stop words.
    AddedStopWord,
    /// It is only a number or a range of numbers.
    Number,
}

/// Analyses `text` as one unit.
pub fn analyze(text: &str, stop_list: &StopList) -> Analysis {
    let mut analysis = Analysis::default();
    Tokenizer::default().tokens(text, |token| {
        let word = fold(token.spelling);
        let reason = match stop_list.rule(&word) {
            rule if !rule.drops(token.case) => return analysis.words.push(word),
            Stop::Always if is_number(&word) => Reason::Number,
            Stop::Always => Reason::AddedStopWord,
            _ => Reason::StopWord,
        };
        analysis.dropped.push(Dropped { word, reason });
    });
    analysis
}
