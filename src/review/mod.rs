//! What people decide about pairs of terms, and the pairs that wait for a decision.
//!
//! [`Decisions`] are stored as they were written. A [`Standing`] ties them to the terms of one
//! thesaurus. [`Pairs`] is all that a thesaurus suggested, and the [`Queue`] is what is left of
//! that once the decided pairs are taken out.

mod adoption;
mod comparison;
mod decision;
mod listing;
mod naming;
mod overrule;
mod pairs;
mod queue;
mod standing;
mod usage;

pub(crate) use adoption::Adoption;
pub use adoption::{Imported, MAX_IMPORTED_PAIRS, MAX_MUTUAL_LABELS};
pub use comparison::{Comparison, MarkedExample, Opinion, Side};
pub use decision::{Decision, Decisions, MAX_TERM_BYTES, Ruling, TermPair};
pub use listing::{DecisionFilter, DecisionList};
pub use naming::Named;
pub(crate) use naming::{is_acronym, is_in_word, is_letter_or_digit, meant_term, symbols};
pub use pairs::{CONFIDENCE_FLOOR, Pairs, SuggestedPair, default_min_count};
pub use queue::{Queue, QueueOptions, QueuedPair};
pub use standing::{Stance, Standing};
