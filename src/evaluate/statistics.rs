//! Shares with their confidence intervals, and rank correlation.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// The normal quantile of a two-sided 95% interval.
const Z: f64 = 1.959_964;

/// A share of a sample, with Wilson's 95% interval, which stays honest at 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Rate {
    /// `count` divided by `of`.
    pub value: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// How many have the property.
    pub count: usize,
    /// The size of the sample.
    pub of: usize,
}

impl Rate {
    /// The share of outcomes that are true, unless there are none at all.
    pub(super) fn among(outcomes: impl IntoIterator<Item = bool>) -> Option<Self> {
        let add = |(count, of), outcome| (count + usize::from(outcome), of + 1);
        let (count, of) = outcomes.into_iter().fold((0, 0), add);
        let (hits, n) = (count as f64, of as f64);
        let centre = hits + Z * Z / 2.0;
        let reach = Z * (hits * (n - hits) / n + Z * Z / 4.0).sqrt();
        let [low, high] = [centre - reach, centre + reach].map(|end| rounded(end / (n + Z * Z)));
        (of > 0).then(|| Self { value: rounded(hits / n), low, high, count, of })
    }
}

/// Six decimals: enough for an error under a small prior. Adding 0 turns -0 into 0.
pub fn rounded(value: f64) -> f64 {
    (value * 1e6).round() / 1e6 + 0.0
}

/// The mean, or 0 of nothing.
pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, n), it| (sum + it, n + 1.0));
    if count > 0.0 { rounded(sum / count) } else { 0.0 }
}

/// Spearman's correlation. It takes three points, and both coordinates must vary.
pub fn rank_correlation(points: &[[f64; 2]]) -> Option<f64> {
    let [x, y] = [0, 1].map(|axis| centred_ranks(&points.iter().map(|it| it[axis]).collect_vec()));
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let scale = (dot(&x, &x) * dot(&y, &y)).sqrt();
    (points.len() >= 3 && scale > 0.0).then(|| rounded(dot(&x, &y) / scale))
}

/// Twice each value's distance from the middle rank; equal values share their mean rank.
fn centred_ranks(values: &[f64]) -> Vec<f64> {
    let sorted = values.iter().copied().sorted_by(f64::total_cmp).collect_vec();
    let rank = |value: &f64| {
        sorted.partition_point(|it| it < value) + sorted.partition_point(|it| it <= value)
    };
    values.iter().map(|value| rank(value) as f64 - values.len() as f64).collect()
}

/// At most `most` of `items`, evenly spread.
pub fn spread<T>(items: Vec<T>, most: usize) -> Vec<T> {
    let total = items.len();
    let kept = items.into_iter().enumerate().filter(|(at, _)| at * most % total < most);
    kept.map(|(_, item)| item).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_are_wilsons() {
        let interval = |count, of| {
            let rate = Rate::among((0..of).map(|it| it < count)).unwrap();
            [rate.low, rate.high].map(|end| (end * 1e4).round())
        };
        assert_eq!(interval(5, 10), [2366.0, 7634.0]);
        assert_eq!(interval(0, 10), [0.0, 2775.0]);
        assert_eq!(Rate::among([]), None);
    }

    #[test]
    fn equal_values_share_a_rank() {
        // Ranks 1, 2.5, 2.5, 4 against 1, 3, 2, 4 give 4.5 / sqrt(4.5 · 5).
        let points = [[1.0, 10.0], [2.0, 90.0], [2.0, 20.0], [7.0, 91.0]];
        assert_eq!(rank_correlation(&points), Some(0.948683));
        assert_eq!(rank_correlation(&[[1.0, 5.0], [2.0, 5.0], [3.0, 5.0]]), None);
    }

    #[test]
    fn a_sample_has_the_size_asked_for() {
        assert_eq!(spread((0..10).collect(), 4), [0, 3, 5, 8]);
        assert_eq!(spread(vec![1, 2], 4), [1, 2]);
    }
}
