//! Decisions as a thesaurus sees them: one on `tumors` also holds for `tumor`.

use std::sync::Arc;

use imbl::OrdMap;
use itertools::Itertools;

use super::{Decision, Decisions, Named, Ruling};
use crate::suggest::{Relation, Thesaurus};

/// A decision, seen from one of its terms.
#[derive(Clone, Debug, PartialEq)]
pub struct Stance {
    /// The decision as it is stored.
    pub decision: Arc<Decision>,
    /// Whether it is seen from its `b`.
    pub reversed: bool,
}

impl Stance {
    /// The other term, as the decision writes it.
    pub fn other(&self) -> &str {
        if self.reversed { &self.decision.a } else { &self.decision.b }
    }

    /// How the other term relates to this one, if the decision says.
    pub fn relation(&self) -> Option<Relation> {
        self.decision.relation.map(|it| if self.reversed { it.reversed() } else { it })
    }

    /// Whether the pair is rejected.
    pub fn is_rejected(&self) -> bool {
        self.decision.decision == Ruling::Reject
    }

    /// Whether it is accepted, but only for searches for the other term.
    pub fn leads_here_only(&self) -> bool {
        !self.is_rejected() && self.decision.one_way && self.reversed
    }

    /// Whether the other term must not be offered as a stand-in for this one.
    pub(super) fn hides(&self) -> bool {
        self.is_rejected()
            || self.leads_here_only() && self.relation().is_none_or(Relation::is_equivalence)
    }
}

/// A collection's decisions, by the terms of one thesaurus. Clones share their data.
///
/// Several decisions may fall on one pair of terms. A rejection then prevails.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    decisions: Decisions,
    stances: OrdMap<[Named; 2], Vec<Stance>>,
}

impl Standing {
    /// Resolves every decision.
    pub fn new(thesaurus: &Thesaurus, decisions: &Decisions) -> Self {
        let mut standing = Self::default();
        standing.follow(thesaurus, decisions);
        standing
    }

    /// Catches up with `decisions`, resolving only those that differ. The thesaurus must be the
    /// same as before.
    pub(crate) fn follow(&mut self, thesaurus: &Thesaurus, decisions: &Decisions) {
        let keys = |decision: &Decision| {
            let [a, b] = [&decision.a, &decision.b].map(|text| Named::of(thesaurus, text));
            [([a.clone(), b.clone()], false), ([b, a], true)]
        };
        for (old, new) in self.decisions.changes_to(decisions) {
            for (key, _) in old.into_iter().flat_map(keys) {
                let mut stances = self.stances.remove(&key).unwrap_or_default();
                stances.retain(|it| Some(&*it.decision) != old);
                if !stances.is_empty() {
                    self.stances.insert(key, stances);
                }
            }
            let Some(decision) = new.cloned().map(Arc::new) else { continue };
            for (key, reversed) in keys(&decision) {
                let stance = Stance { decision: Arc::clone(&decision), reversed };
                let stances = self.stances.entry(key).or_insert_with(|| Vec::with_capacity(1));
                let at = stances.partition_point(|it| precedence(it) < precedence(&stance));
                stances.insert(at, stance);
            }
        }
        self.decisions = decisions.clone();
    }

    /// The decision that prevails on a pair, seen from `a`.
    pub fn get(&self, a: impl Into<Named>, b: impl Into<Named>) -> Option<&Stance> {
        self.all(a, b).first()
    }

    /// Every decision on a pair, seen from `a`, the prevailing one first.
    pub fn all(&self, a: impl Into<Named>, b: impl Into<Named>) -> &[Stance] {
        self.stances.get(&[a.into(), b.into()]).map_or(&[], Vec::as_slice)
    }

    /// Whether a pair is rejected.
    pub fn rejects(&self, a: impl Into<Named>, b: impl Into<Named>) -> bool {
        self.get(a, b).is_some_and(Stance::is_rejected)
    }

    /// The other terms that `term` is decided with, each with the prevailing decision.
    pub fn of(&self, term: impl Into<Named>) -> Vec<(&Named, &Stance)> {
        let term = term.into();
        let onwards = self.stances.range([term.clone(), Named::Term(0)]..);
        let own = onwards.take_while(|([from, _], _)| *from == term);
        own.filter(|([_, to], _)| *to != term).map(|([_, to], all)| (to, &all[0])).collect_vec()
    }
}

/// Smaller prevails. The texts keep the outcome from depending on the order of arrival.
fn precedence(stance: &Stance) -> (bool, bool, &str, &str) {
    (!stance.is_rejected(), stance.leads_here_only(), &stance.decision.a, &stance.decision.b)
}
