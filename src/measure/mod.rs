//! The measures G1 to G11 of Lewis, Baxendale and Bennett, for one pair or as a scan over all words.
//!
//! A [`Tally`] holds a pair's statistics and a [`Formula`] turns it into a score.

mod ceiling;
mod formula;
mod overlap;
mod pair;
mod scan;
mod synonyms;
mod tally;

pub use formula::{Constants, Formula, Measure, Verdict};
pub use pair::{Context, ContextSizes, Examples, Pair, PairOptions, PaperVerdict, pair};
pub use synonyms::{Candidate, MAX_LIMIT, SynonymOptions, Synonyms, synonyms};
pub(crate) use synonyms::{check_limit, ranked};
pub(crate) use tally::Subject;
pub use tally::Tally;
