//! Decisions about pairs, which depend on no document and no setting.

use imbl::OrdMap;
use imbl::ordmap::DiffItem;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::analysis::term_identity;
use crate::suggest::Relation;
use crate::{Error, Result};

/// The longest term that a decision may name.
pub const MAX_TERM_BYTES: usize = 512;

/// Whether a pair belongs in the thesaurus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Ruling {
    /// It does.
    Accept,
    /// It does not.
    Reject,
}

/// A ruling on two terms. A pair has one at most, in whichever order and case it is written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Decision {
    /// A word or phrase, which need not occur in any document.
    pub a: String,
    /// Another.
    pub b: String,
    /// Accept or reject.
    pub decision: Ruling,
    /// How `b` relates to `a`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub relation: Option<Relation>,
    /// Whether only a search for `a` finds `b`, and not the reverse.
    #[serde(default)]
    pub one_way: bool,
}

impl Decision {
    /// Accepts a pair, both ways.
    pub fn accept(a: impl Into<String>, b: impl Into<String>) -> Self {
        Self { a: a.into(), b: b.into(), decision: Ruling::Accept, relation: None, one_way: false }
    }

    /// Rejects a pair.
    pub fn reject(a: impl Into<String>, b: impl Into<String>) -> Self {
        Self { decision: Ruling::Reject, ..Self::accept(a, b) }
    }

    /// Refuses a term that is empty or too long, and a term paired with itself.
    pub fn check(&self) -> Result<()> {
        let identity = |name, term: &str| {
            if term.len() > MAX_TERM_BYTES {
                return Err(Error::parameter(name, format!("is over {MAX_TERM_BYTES} bytes long")));
            }
            Some(term_identity(term))
                .filter(|identity| !identity.is_empty())
                .ok_or_else(|| Error::parameter(name, "must not be empty"))
        };
        if identity("a", &self.a)? == identity("b", &self.b)? {
            return Err(Error::parameter("b", format!("is the same term as `a`, {:?}", self.a)));
        }
        Ok(())
    }
}

/// Two terms, in either order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct TermPair {
    /// A word or phrase.
    pub a: String,
    /// Another.
    pub b: String,
}

impl<A: Into<String>, B: Into<String>> From<(A, B)> for TermPair {
    fn from((a, b): (A, B)) -> Self {
        Self { a: a.into(), b: b.into() }
    }
}

fn key(a: &str, b: &str) -> [String; 2] {
    let mut key = [a, b].map(term_identity);
    key.sort();
    key
}

/// A collection's decisions. Clones share their data.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Decisions(OrdMap<[String; 2], Decision>);

impl Decisions {
    /// The decision on a pair, which may have the terms the other way round.
    pub fn get(&self, a: &str, b: &str) -> Option<&Decision> {
        self.0.get(&key(a, b))
    }

    /// Every decision, in the order of the [identities](term_identity) of its terms.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Decision> {
        self.0.values()
    }

    /// The number of decisions.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn by_identities(&self) -> impl Iterator<Item = (&[String; 2], &Decision)> {
        self.0.iter()
    }

    /// The old and the new decision on each pair where they differ. Shared data is not compared.
    pub(super) fn changes_to<'a>(
        &'a self,
        later: &'a Self,
    ) -> impl Iterator<Item = (Option<&'a Decision>, Option<&'a Decision>)> {
        self.0.diff(&later.0).map(|item| match item {
            DiffItem::Add(_, new) => (None, Some(new)),
            DiffItem::Update { old, new } => (Some(old.1), Some(new.1)),
            DiffItem::Remove(_, old) => (Some(old), None),
        })
    }

    pub(crate) fn remove(&mut self, pair: &TermPair) -> Option<Decision> {
        self.0.remove(&key(&pair.a, &pair.b))
    }
}

/// The last decision on a pair wins.
impl Extend<Decision> for Decisions {
    fn extend<I: IntoIterator<Item = Decision>>(&mut self, decisions: I) {
        for decision in decisions {
            self.0.insert(key(&decision.a, &decision.b), decision);
        }
    }
}
