//! What people decide about pairs of terms, and the pairs that wait for a decision.

mod decision;
mod pairs;
mod standing;

pub use decision::{Decision, Decisions, MAX_TERM_BYTES, Ruling, TermPair, term_identity};
pub use pairs::{CONFIDENCE_FLOOR, Pairs, SuggestedPair, default_min_count};
pub use standing::{Named, Stance, Standing};
