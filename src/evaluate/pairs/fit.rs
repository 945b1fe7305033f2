//! The search for the best K, C and cutoff, and how well its result holds on unseen pairs.

use itertools::{Itertools, iproduct};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::curve::{Case, Point, curve};
use super::score::{Observation, Scorer};
use crate::evaluate::statistics::mean;
use crate::measure::{Constants, Formula};

/// Steps of about a quarter, from well below the paper's values to well above.
const K_VALUES: [f64; 31] = [
    0.05, 0.063, 0.08, 0.1, 0.125, 0.16, 0.2, 0.25, 0.32, 0.4, 0.5, 0.63, 0.8, 1.0, 1.25, 1.6, 2.0,
    2.5, 3.2, 4.0, 5.0, 6.3, 8.0, 10.0, 12.5, 16.0, 20.0, 25.0, 32.0, 40.0, 50.0,
];
const C_VALUES: [f64; 11] = [0.0, 0.4, 0.8, 1.2, 1.6, 2.4, 3.2, 4.8, 6.4, 9.6, 12.8];
const FOLDS: usize = 5;
/// On a few dozen pairs, one split into folds is mostly luck.
const SPLITS: u64 = 5;

/// The constants with the least overall error.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Fit {
    /// K and C where the scorer has them, and the cutoff.
    pub constants: Constants,
    /// Their errors on the pairs that chose them, which flatter.
    pub fitted: Errors,
    /// The errors of the same search on pairs that it did not see. It takes 5 pairs of each class.
    pub cross_validated: Option<Errors>,
}

/// The two errors, and their sum weighed by the prior.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Errors {
    /// The share of positive pairs that are rejected.
    pub alpha: f64,
    /// The share of other pairs that are accepted.
    pub beta: f64,
    /// `prior·α + (1 − prior)·β`.
    pub error: f64,
}

impl Errors {
    fn at(point: Point, prior: f64) -> Self {
        Self { alpha: point.alpha, beta: point.beta, error: point.error(prior) }
    }
}

/// The pairs under one choice of K and C: best first, each with its position in the sample.
struct Trial {
    constants: Constants,
    ranked: Vec<(usize, Case)>,
}

impl Fit {
    /// It takes pairs of both classes.
    pub(super) fn of(scorer: Scorer, sample: &[&Observation], prior: f64) -> Option<Self> {
        let trials = trials(scorer, sample);
        let (trial, point) = search(&trials, prior, |_| true)?;
        Some(Self {
            constants: Constants { cutoff: Some(point.cutoff), ..trial.constants },
            fitted: Errors::at(point, prior),
            cross_validated: cross_validate(&trials, sample, prior),
        })
    }
}

/// Those nearest to the paper's constants come first, and so win ties.
fn trials(scorer: Scorer, sample: &[&Observation]) -> Vec<Trial> {
    let paper = scorer.constants(Constants::default(), &Default::default());
    let around = |default: Option<f64>, values: &[f64]| match default {
        None => vec![None],
        Some(default) => {
            let distance = |value: &f64| (value / default).ln().abs();
            let values = values.iter().copied();
            values.sorted_by(|a, b| distance(a).total_cmp(&distance(b))).map(Some).collect()
        }
    };
    let trial = |(k, c)| {
        let constants = Constants { k, c, cutoff: None };
        let case = |it: &&Observation| {
            let score = match (scorer, &it.tally) {
                (Scorer::Measure(measure), Some(tally)) => {
                    Formula::new(measure, constants).score(tally)
                }
                _ => it.pair.scores[&scorer].all,
            };
            Some(Case { score, positive: it.pair.positive? })
        };
        let cases = sample.iter().enumerate().filter_map(|(at, it)| Some((at, case(it)?)));
        Trial {
            constants,
            ranked: cases.sorted_by(|a, b| b.1.score.total_cmp(&a.1.score)).collect(),
        }
    };
    iproduct!(around(paper.k, &K_VALUES), around(paper.c, &C_VALUES)).map(trial).collect()
}

/// The trial and cutoff with the least error on the pairs that it `may_see`.
fn search(
    trials: &[Trial],
    prior: f64,
    may_see: impl Fn(usize) -> bool,
) -> Option<(&Trial, Point)> {
    let points = trials.iter().flat_map(|trial| {
        let seen = trial.ranked.iter().filter(|(at, _)| may_see(*at)).map(|(_, case)| *case);
        curve(&seen.collect_vec()).into_iter().map(move |point| (point.error(prior), trial, point))
    });
    points.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, trial, point)| (trial, point))
}

fn cross_validate(trials: &[Trial], sample: &[&Observation], prior: f64) -> Option<Errors> {
    let mut held_out = Vec::new();
    for seed in 0..SPLITS {
        let folds = folds(sample, seed)?;
        for fold in 0..FOLDS {
            let (trial, point) = search(trials, prior, |at| folds[at] != fold)?;
            let unseen = trial.ranked.iter().filter(|(at, _)| folds[*at] == fold);
            held_out.extend(unseen.map(|(_, case)| (case.positive, case.score > point.cutoff)));
        }
    }
    let wrong = |class: bool| {
        let verdicts = held_out.iter().filter(|(positive, _)| *positive == class);
        mean(verdicts.map(|(_, accepted)| f64::from(*accepted != class)))
    };
    Some(Errors::at(Point { cutoff: 0.0, alpha: wrong(true), beta: wrong(false) }, prior))
}

/// Deals each class out in the order of a hash of its words, so that the file's order is of no account.
fn folds(sample: &[&Observation], seed: u64) -> Option<Vec<usize>> {
    let hash = |&at: &usize| xxh3_64_with_seed(sample[at].identity.join("\t").as_bytes(), seed);
    let mut folds = vec![0; sample.len()];
    for class in [true, false] {
        let members = sample
            .iter()
            .positions(|it| it.pair.positive == Some(class))
            .sorted_by_cached_key(hash);
        if members.len() < FOLDS {
            return None;
        }
        members.enumerate().for_each(|(turn, at)| folds[at] = turn % FOLDS);
    }
    Some(folds)
}
