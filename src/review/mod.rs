//! What people decide about pairs of terms.

mod decision;

pub use decision::{Decision, Decisions, MAX_TERM_BYTES, Ruling, TermPair, term_identity};
