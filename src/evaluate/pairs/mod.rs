//! The paper's experiment: how well each score tells labelled synonyms and antonyms from other pairs.

mod curve;
mod fit;
mod outcome;
mod score;

use std::collections::BTreeMap;

use itertools::Itertools;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use curve::Point;
pub use fit::{Errors, Fit};
pub use outcome::{Movement, Outcome};
pub use score::{Cause, Direction, LeftOut, Score, ScoredPair, Scorer};
pub(crate) use score::{Sample, half};

use super::{Corpus, EvaluateOptions, Subject};
use crate::measure::{Constants, Measure};
use crate::{Error, Result};

/// With fewer pairs of either class, figures are marked as unreliable and constants are not adopted.
pub const ENOUGH_PAIRS: usize = 10;

/// The pairs that are judged together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Group {
    /// Words that never share a unit: the paper's test.
    Separate,
    /// Words that do: the conjecture of the paper's section 8.
    Together,
    /// Both of those.
    Words,
    /// Pairs with a phrase, which only the suggestion model can score.
    Phrases,
}

impl Group {
    /// Whether a pair belongs to it.
    pub fn holds(self, pair: &ScoredPair) -> bool {
        pair.group == self || self == Self::Words && pair.group != Self::Phrases
    }
}

/// The result of the experiment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct PairReport {
    /// What was evaluated.
    #[serde(flatten)]
    pub subject: Subject,
    /// The share of positive pairs that overall errors assume.
    pub prior: f64,
    /// The group that is drawn, and whose constants can be adopted.
    pub group: Group,
    /// Each group that has pairs; `words` only where it differs from the others or was asked for.
    pub groups: Vec<GroupReport>,
    /// The pairs that were scored, in the order given.
    pub pairs: Vec<ScoredPair>,
    /// The others.
    pub left_out: Vec<LeftOut>,
    /// The constants that were stored in the collection's settings.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub adopted: BTreeMap<Measure, Constants>,
}

/// The figures of one group.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct GroupReport {
    /// Which pairs.
    pub group: Group,
    /// How many are labelled as synonyms or antonyms.
    pub positives: usize,
    /// How many are not.
    pub negatives: usize,
    /// How many have only a rating, and count for nothing but the rank correlation.
    pub only_rated: usize,
    /// Whether there are 10 of each, below which the figures mean little.
    pub enough: bool,
    /// G1 to G11, then the suggestion model with and without the dictionary.
    pub results: Vec<Outcome>,
}

impl GroupReport {
    /// The number of its pairs.
    pub fn size(&self) -> usize {
        self.positives + self.negatives + self.only_rated
    }

    /// The figures of one scorer, if it can score these pairs.
    pub fn of(&self, scorer: Scorer) -> Option<&Outcome> {
        self.results.iter().find(|it| it.scorer == scorer)
    }
}

impl PairReport {
    /// Runs the experiment. `own` are the constants in the collection's settings.
    pub(crate) fn of(
        subject: Subject,
        sample: Sample<'_>,
        half: Corpus<'_>,
        own: &BTreeMap<Measure, Constants>,
        options: &EvaluateOptions,
    ) -> Result<Self> {
        let constants = |scorer: Scorer| scorer.constants(options.constants(), own);
        let (observed, left_out) = sample.score(half, &constants);
        let report = |group: Group| {
            let members = observed.iter().filter(|it| group.holds(&it.pair)).collect_vec();
            let scorers = members.first()?.pair.scores.keys().copied().collect_vec();
            let outcome = |scorer| Outcome::of(scorer, constants(scorer), &members, options.prior);
            let [positives, negatives, only_rated] = [Some(true), Some(false), None]
                .map(|class| members.iter().filter(|it| it.pair.positive == class).count());
            let enough = positives.min(negatives) >= ENOUGH_PAIRS;
            let results = scorers.into_par_iter().map(outcome).collect();
            Some(GroupReport { group, positives, negatives, only_rated, enough, results })
        };
        let mut groups =
            [Group::Separate, Group::Together].into_iter().flat_map(report).collect_vec();
        if groups.len() == 2 || options.group == Some(Group::Words) {
            groups.extend(report(Group::Words));
        }
        groups.extend(report(Group::Phrases));

        let group = match options.group {
            Some(asked) => groups.iter().find(|it| it.group == asked),
            None => (groups.iter().find(|it| it.enough && it.group != Group::Together))
                .or_else(|| groups.iter().max_by_key(|it| it.size())),
        };
        let group =
            group.ok_or_else(|| Error::parameter("group", "holds none of the pairs"))?.group;
        let pairs = observed.into_iter().map(|it| it.pair).collect();
        let (prior, adopted) = (options.prior, BTreeMap::new());
        Ok(Self { subject, prior, group, groups, pairs, left_out, adopted })
    }

    /// The figures of [`Self::group`].
    pub fn main_group(&self) -> &GroupReport {
        self.groups
            .iter()
            .find(|it| it.group == self.group)
            .expect("the group was chosen from them")
    }

    /// The best constants of one measure or of all, if enough pairs stand behind them.
    pub fn best_constants(&self, only: Option<Measure>) -> Result<BTreeMap<Measure, Constants>> {
        let GroupReport { positives, negatives, enough, results, .. } = self.main_group();
        if self.group == Group::Phrases {
            return Err(Error::parameter("group", "must hold single words to adopt constants"));
        }
        if !enough {
            let rule = format!(
                "must hold {ENOUGH_PAIRS} pairs of each class to adopt constants, and has \
                 {positives} positive and {negatives} negative ones; label more pairs"
            );
            return Err(Error::parameter("group", rule));
        }
        let best = results.iter().filter_map(|it| match it.scorer {
            Scorer::Measure(measure) if only.is_none_or(|only| only == measure) => {
                Some((measure, it.best.as_ref()?.constants))
            }
            _ => None,
        });
        Ok(best.collect())
    }
}
