//! The two errors at every cutoff.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::evaluate::statistics::rounded;

/// How far below the lowest score lies the cutoff that accepts everything.
const BELOW_ALL: f64 = 0.001;

/// A score and its pair's label.
#[derive(Clone, Copy)]
pub struct Case {
    pub score: f64,
    pub positive: bool,
}

/// The errors of accepting the pairs that score above a cutoff.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Point {
    /// Midway between two scores.
    pub cutoff: f64,
    /// The share of positive pairs that are rejected.
    pub alpha: f64,
    /// The share of other pairs that are accepted.
    pub beta: f64,
}

impl Point {
    /// The chance of a wrong verdict, where `prior` of all pairs are positive.
    pub fn error(self, prior: f64) -> f64 {
        rounded(prior * self.alpha + (1.0 - prior) * self.beta)
    }
}

/// From rejecting every case to accepting every one. `cases` are best first; unless they hold
/// both classes there is no curve.
pub fn curve(cases: &[Case]) -> Vec<Point> {
    let positives = cases.iter().filter(|case| case.positive).count();
    let negatives = cases.len() - positives;
    if positives == 0 || negatives == 0 {
        return Vec::new();
    }
    let mut points = vec![Point { cutoff: cases[0].score, alpha: 1.0, beta: 0.0 }];
    let mut found = 0;
    for (at, case) in cases.iter().enumerate() {
        found += usize::from(case.positive);
        let cutoff = match cases.get(at + 1) {
            Some(next) if next.score == case.score => continue,
            Some(next) => tidy(case.score.midpoint(next.score)),
            None => tidy(case.score - BELOW_ALL),
        };
        let alpha = rounded((positives - found) as f64 / positives as f64);
        let beta = rounded((at + 1 - found) as f64 / negatives as f64);
        points.push(Point { cutoff, alpha, beta });
    }
    points
}

/// Scores have nine decimals, so ten keep any two apart.
fn tidy(cutoff: f64) -> f64 {
    (cutoff * 1e10).round() / 1e10
}

/// The area under α against β: the chance that a negative pair outscores a positive one.
pub fn area(curve: &[Point]) -> Option<f64> {
    let strips =
        curve.iter().tuple_windows().map(|(a, b)| (b.beta - a.beta) * a.alpha.midpoint(b.alpha));
    strips.sum1().map(rounded)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_scores_are_accepted_together() {
        let cases = [(4.0, true), (2.0, false), (2.0, true), (0.0, false)];
        let points = curve(&cases.map(|(score, positive)| Case { score, positive }));
        let found = points.iter().map(|it| [it.cutoff, it.alpha, it.beta]).collect_vec();
        assert_eq!(found, [[4.0, 1.0, 0.0], [3.0, 0.5, 0.0], [1.0, 0.0, 0.5], [-0.001, 0.0, 1.0]]);
        // Of four comparisons, one is a tie.
        assert_eq!(area(&points), Some(0.125));
        assert_eq!(points[1].error(0.01), 0.005);
    }
}
