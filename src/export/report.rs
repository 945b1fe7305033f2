//! What an export holds, and what it had to leave out.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// The account of one export.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct ExportReport {
    /// How many rules were written: lines, items, keys, rows or concepts, as the format has them.
    pub rules: usize,
    /// Every pair that was chosen and is not in the file, in the order of `a` and `b`.
    pub left_out: Vec<LeftOut>,
}

/// A pair, or one direction or form of it, that is not in the file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
pub struct LeftOut {
    /// One term. Where only one direction is lost, the one that is searched for.
    pub a: String,
    /// The other.
    pub b: String,
    /// What the engine would have done with it.
    pub reason: String,
}

impl ExportReport {
    pub(super) fn leave_out(&mut self, [a, b]: [&str; 2], reason: impl Into<String>) {
        self.left_out.push(LeftOut { a: a.to_owned(), b: b.to_owned(), reason: reason.into() });
    }
}
