//! The pairs that wait for a decision, a page at a time.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Pairs, Standing, SuggestedPair};
use crate::suggest::{Advisor, Evidence, Judgement, Relation, SuggestOptions, Term};
use crate::{Error, Result};

/// Which undecided pairs to list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, IntoParams, ToSchema)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub struct QueueOptions {
    /// How many to list.
    #[param(minimum = 1, maximum = 10_000, default = 20)]
    pub limit: usize,
    /// The `next` of the page before.
    pub after: Option<String>,
    /// Leaves weaker pairs out: 0.15 by default, and 0 for `narrower` or `related`.
    #[param(minimum = 0, maximum = 1)]
    pub min_confidence: Option<f64>,
    /// One term of a pair is in this many units: 10 by default, fewer in a small collection.
    pub min_count: Option<u32>,
    /// Lists only this relation.
    #[param(inline)]
    pub relation: Option<Relation>,
    /// Whether English word relations from WordNet count as a signal.
    #[param(default = true)]
    pub dictionary: bool,
    /// Finds the pairs again if any document has changed, and not only after a tenth have.
    pub fresh: bool,
}

impl Default for QueueOptions {
    fn default() -> Self {
        Self {
            limit: 20,
            after: None,
            min_confidence: None,
            min_count: None,
            relation: None,
            dictionary: true,
            fresh: false,
        }
    }
}

/// One page of the undecided pairs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Queue {
    /// The undecided pairs that fit the options, on all pages.
    pub total: usize,
    /// The `min_count` in effect.
    pub min_count: u32,
    /// The version of the collection that the pairs were found at.
    pub version: u64,
    /// The most useful first.
    pub pairs: Vec<QueuedPair>,
    /// What to pass as `after` for the next page; `null` on the last.
    pub next: Option<String>,
}

/// A pair that waits for a decision.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct QueuedPair {
    /// The broader term if one is, and otherwise the commoner.
    pub a: String,
    /// The other.
    pub b: String,
    /// How `b` relates to `a`.
    pub relation: Relation,
    /// The chance that each can stand for the other; for antonyms, that they are opposites.
    pub confidence: f64,
    /// The units that a rule would newly match.
    pub gain: u32,
    /// The units that hold `a` in any form.
    pub count_a: u32,
    /// The units that hold `b` in any form.
    pub count_b: u32,
    /// Why it is suggested, with `a` as the query.
    pub evidence: Evidence,
}

impl QueueOptions {
    pub(crate) fn check(&self) -> Result<()> {
        self.for_one_term().check()?;
        self.cursor().map(drop)
    }

    /// Limits and floors are those of a single term's suggestions.
    fn for_one_term(&self) -> SuggestOptions {
        let Self { limit, min_confidence, relation, dictionary, fresh, .. } = *self;
        SuggestOptions { limit, min_confidence, relation, dictionary, fresh }
    }

    /// The fingerprint of a list of pairs, and a position in it.
    fn cursor(&self) -> Result<Option<(u64, usize)>> {
        let Some(after) = &self.after else { return Ok(None) };
        let parts = after.split_once('-').and_then(|(fingerprint, position)| {
            Some((u64::from_str_radix(fingerprint, 16).ok()?, position.parse().ok()?))
        });
        parts.map(Some).ok_or_else(|| Error::parameter("after", "must be the `next` of a page"))
    }
}

impl Queue {
    /// Positions count decided pairs too, so deciding moves nothing past a reader. Once the pairs
    /// themselves have changed, no position is safe, and the reader starts again.
    pub(crate) fn page(
        advisor: Advisor<'_>,
        pairs: &Pairs,
        standing: &Standing,
        options: &QueueOptions,
    ) -> Result<Self> {
        let start = options.cursor()?.filter(|it| it.0 == pairs.fingerprint).map_or(0, |it| it.1);
        let floor = options.for_one_term().floor();
        let waits = |pair: &SuggestedPair| {
            let is_open = |[a, b]: [Term<'_>; 2]| standing.get(a, b).is_none();
            let relations = [pair.relation, pair.relation.reversed()];
            pair.confidence >= floor
                && options.relation.is_none_or(|wanted| relations.contains(&wanted))
                && pairs.terms(pair, advisor.thesaurus).is_some_and(is_open)
        };
        let waiting = pairs.pairs.iter().positions(waits).collect_vec();
        let mut rest = waiting[waiting.partition_point(|&at| at < start)..].iter();
        let rows = rest.by_ref().filter_map(|&at| row(advisor, pairs, &pairs.pairs[at]));
        let is_current = pairs.stamp == advisor.index.stamp();
        Ok(Self {
            total: waiting.len(),
            min_count: pairs.min_count,
            version: if is_current { advisor.version } else { pairs.version },
            pairs: rows.take(options.limit).collect(),
            next: rest.next().map(|at| format!("{:x}-{at}", pairs.fingerprint)),
        })
    }
}

/// `None` if a term has lost its last document since the signals were built.
fn row(advisor: Advisor<'_>, pairs: &Pairs, pair: &SuggestedPair) -> Option<QueuedPair> {
    let [a, b] = pairs.terms(pair, advisor.thesaurus)?;
    Some(QueuedPair {
        a: advisor.forms(a).next()?,
        b: advisor.forms(b).next()?,
        relation: pair.relation,
        confidence: pair.confidence,
        gain: pair.gain,
        count_a: advisor.count(a),
        count_b: advisor.count(b),
        evidence: advisor.evidence(a, &Judgement::unjudged(b, pair.relation), pairs.dictionary),
    })
}
