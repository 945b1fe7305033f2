//! How a suggested term relates to the query.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// How a term relates to the one that was asked for.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Relation {
    /// Another term for the same thing.
    Synonym,
    /// Another spelling or word order of the same term.
    Variant,
    /// One of the two is short for the other.
    Abbreviation,
    /// The opposite.
    Antonym,
    /// A kind of what was asked for.
    Narrower,
    /// What was asked for is a kind of this.
    Broader,
    /// Close in use, but none of the above.
    Related,
}

impl Relation {
    /// Whether each term can stand for the other.
    pub fn is_equivalence(self) -> bool {
        matches!(self, Self::Synonym | Self::Variant | Self::Abbreviation)
    }

    /// The same relation, seen from the other term.
    #[must_use]
    pub fn reversed(self) -> Self {
        match self {
            Self::Narrower => Self::Broader,
            Self::Broader => Self::Narrower,
            symmetric => symmetric,
        }
    }
}
