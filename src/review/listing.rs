//! Decisions, listed for a person.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Decision, Decisions, Ruling};
use crate::analysis::term_identity;

/// Which decisions to list. By default, all.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, IntoParams, ToSchema)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub struct DecisionFilter {
    /// Lists only the accepted or the rejected.
    #[param(inline)]
    pub decision: Option<Ruling>,
    /// Lists only those with this text in a term, in any case.
    pub containing: Option<String>,
    /// How many to pass over.
    pub offset: usize,
    /// How many to list; all by default.
    pub limit: Option<usize>,
}

/// Some or all of a collection's decisions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct DecisionList {
    /// How many fit the filter, whatever the `offset` and `limit`.
    pub total: usize,
    /// In the order of their terms.
    pub decisions: Vec<Decision>,
}

impl Decisions {
    /// The decisions that fit a filter.
    pub fn list(&self, filter: &DecisionFilter) -> DecisionList {
        let text = term_identity(filter.containing.as_deref().unwrap_or_default());
        let fitting = self.by_identities().filter(|(terms, decision)| {
            filter.decision.is_none_or(|wanted| wanted == decision.decision)
                && terms.iter().any(|term| term.contains(&text))
        });
        let fitting: Vec<&Decision> = fitting.map(|(_, decision)| decision).collect();
        let page = fitting.iter().skip(filter.offset).take(filter.limit.unwrap_or(usize::MAX));
        DecisionList { total: fitting.len(), decisions: page.map(|&it| it.clone()).collect() }
    }
}
