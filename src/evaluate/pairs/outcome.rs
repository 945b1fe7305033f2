//! The figures of one scorer on one group of pairs.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::curve::{Case, Point, area, curve};
use super::fit::Fit;
use super::score::{Direction, Observation, Scorer};
use crate::evaluate::statistics::{Rate, rank_correlation};
use crate::measure::Constants;

/// How well one scorer does. A figure is `null` where a class that it needs has no pairs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = ScorerOutcome)]
pub struct Outcome {
    /// `g1` to `g11`, `model` or `model_without_dictionary`.
    #[schema(value_type = String)]
    pub scorer: Scorer,
    /// The constants and cutoff that were tested.
    pub constants: Constants,
    /// The positive pairs that do not score above the cutoff.
    pub alpha: Option<Rate>,
    /// The other pairs that do.
    pub beta: Option<Rate>,
    /// `prior·α + (1 − prior)·β`.
    pub error: Option<f64>,
    /// The area under the curve: 0 is perfect and 0.5 is chance.
    pub area: Option<f64>,
    /// The least α of any cutoff with β at most 0.1, where the paper's ten physicists had about 0.25.
    pub alpha_at_beta_tenth: Option<f64>,
    /// The constants that suit these pairs best.
    pub best: Option<Fit>,
    /// Spearman's correlation of score and rating, over the pairs that have a rating.
    pub rank_correlation: Option<f64>,
    /// How the positive pairs move from half the documents to all.
    pub positives_move: Movement,
    /// How the others move.
    pub negatives_move: Movement,
    /// α and β at every cutoff, the highest first.
    pub curve: Vec<Point>,
}

/// How many scores move each way. A pair that half the documents lack is not counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Movement {
    /// Those that rise.
    pub up: usize,
    /// Those that stay.
    pub level: usize,
    /// Those that fall.
    pub down: usize,
}

impl Outcome {
    pub(super) fn of(
        scorer: Scorer,
        constants: Constants,
        sample: &[&Observation],
        prior: f64,
    ) -> Self {
        let scored = || sample.iter().map(|it| (&it.pair, it.pair.scores[&scorer]));
        let class =
            |positive| scored().filter(move |it| it.0.positive == Some(positive)).map(|it| it.1);
        let cutoff = constants.cutoff.unwrap_or_default();
        let wrong = |positive| Rate::among(class(positive).map(|it| (it.all > cutoff) != positive));
        let movement = |positive| {
            let count = |way| class(positive).filter(|it| it.moves == Some(way)).count();
            let [up, level, down] = [Direction::Up, Direction::Level, Direction::Down].map(count);
            Movement { up, level, down }
        };
        let cases = scored()
            .filter_map(|(pair, score)| Some(Case { score: score.all, positive: pair.positive? }));
        let curve = curve(&cases.sorted_by(|a, b| b.score.total_cmp(&a.score)).collect_vec());
        let rated = scored().filter_map(|(pair, score)| Some([score.all, pair.rating?]));
        let (alpha, beta) = (wrong(true), wrong(false));
        let point = alpha.zip(beta).map(|(a, b)| Point { cutoff, alpha: a.value, beta: b.value });
        Self {
            scorer,
            constants,
            alpha,
            beta,
            error: point.map(|it| it.error(prior)),
            area: area(&curve),
            alpha_at_beta_tenth: curve.iter().rfind(|it| it.beta <= 0.1).map(|it| it.alpha),
            best: Fit::of(scorer, sample, prior),
            rank_correlation: rank_correlation(&rated.collect_vec()),
            positives_move: movement(true),
            negatives_move: movement(false),
            curve,
        }
    }
}
