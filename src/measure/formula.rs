//! The eleven formulas, their constants and the paper's verdict.

use std::fmt;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Tally;
use crate::{Error, Result};

/// Scores keep nine decimals, so that sums which are equal on paper tie here too.
pub(super) const PRECISION: f64 = 1e-9;
/// The largest K or C; with it every score is finite.
const LARGEST_CONSTANT: f64 = 1e6;
/// How far below the cutoff the paper leaves a pair undecided.
const UNDECIDED_SPAN: f64 = 20.0;

/// One of the paper's measures. `shared(f)` sums `f(n_ak, n_bk)` over the pairwise context, `alone`
/// sums the counts of the contexts that only one word has, and `reduced` those of them above 1.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    ToSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    /// The share of contexts that are pairwise.
    #[serde(alias = "G1")]
    G1,
    /// K times the pairwise contexts, less the unshared ones.
    #[serde(alias = "G2")]
    G2,
    /// `K·shared(min) − alone`.
    #[serde(alias = "G3")]
    G3,
    /// `K·shared(mean) − alone`.
    #[serde(alias = "G4")]
    G4,
    /// `K·shared(max) − alone`.
    #[serde(alias = "G5")]
    G5,
    /// K times the pairwise contexts, less the unshared ones met more than once.
    #[serde(alias = "G6")]
    G6,
    /// `K·shared(mean) − reduced`.
    #[default]
    #[serde(alias = "G7")]
    G7,
    /// `K·shared(max) − reduced`.
    #[serde(alias = "G8")]
    G8,
    /// `K·shared(min) − reduced`.
    #[serde(alias = "G9")]
    G9,
    /// G7, plus C times the difference between the two words' numbers of reduced contexts.
    #[serde(alias = "G10")]
    G10,
    /// `shared(mean) − alone`, on the part of each count that exceeds chance.
    #[serde(alias = "G11")]
    G11,
}

impl Measure {
    /// G1 to G11.
    pub const ALL: [Self; 11] = {
        use Measure::*;
        [G1, G2, G3, G4, G5, G6, G7, G8, G9, G10, G11]
    };

    /// The paper's K, for the measures that have one.
    pub fn default_k(self) -> Option<f64> {
        match self {
            Self::G1 | Self::G11 => None,
            Self::G2 => Some(8.0),
            Self::G3 | Self::G4 | Self::G5 => Some(5.0),
            Self::G6 | Self::G7 | Self::G8 | Self::G9 => Some(1.0),
            Self::G10 => Some(0.8),
        }
    }

    /// The paper's C, which only G10 has.
    pub fn default_c(self) -> Option<f64> {
        (self == Self::G10).then_some(2.4)
    }

    /// Whether sums of counts are enough for it, with no minimum and no comparison with chance.
    pub(super) fn is_linear(self) -> bool {
        !matches!(self, Self::G3 | Self::G5 | Self::G8 | Self::G9 | Self::G11)
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "g{}", *self as u8 + 1)
    }
}

/// Constants that take the place of the paper's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Constants {
    /// The weight of shared contexts.
    pub k: Option<f64>,
    /// G10's weight of imbalance.
    pub c: Option<f64>,
    /// The score above which a pair is accepted.
    pub cutoff: Option<f64>,
}

impl Constants {
    /// These constants, with `fallback`'s where one is missing.
    #[must_use]
    pub fn or(self, fallback: Self) -> Self {
        Self {
            k: self.k.or(fallback.k),
            c: self.c.or(fallback.c),
            cutoff: self.cutoff.or(fallback.cutoff),
        }
    }

    /// Refuses values that would give scores without meaning.
    pub fn check(self) -> Result<Self> {
        for (name, value) in [("k", self.k), ("c", self.c)] {
            if value.is_some_and(|value| !(0.0..=LARGEST_CONSTANT).contains(&value)) {
                return Err(Error::parameter(
                    name,
                    format!("must be from 0 to {LARGEST_CONSTANT}"),
                ));
            }
        }
        if self.cutoff.is_some_and(|cutoff| !cutoff.is_finite()) {
            return Err(Error::parameter("cutoff", "must be a finite number"));
        }
        Ok(self)
    }
}

/// A measure with its constants settled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Formula {
    /// Which measure.
    pub measure: Measure,
    /// The weight of shared contexts.
    pub k: f64,
    /// G10's weight of imbalance.
    pub c: f64,
}

impl Formula {
    /// The measure with the given constants, and the paper's for the rest.
    pub fn new(measure: Measure, constants: Constants) -> Self {
        let k = constants.k.or(measure.default_k()).unwrap_or_default();
        Self { measure, k, c: constants.c.or(measure.default_c()).unwrap_or_default() }
    }

    /// The score of a pair.
    pub fn score(self, tally: &Tally) -> f64 {
        rounded(self.unrounded(tally))
    }

    #[inline(always)]
    pub(super) fn unrounded(self, tally: &Tally) -> f64 {
        let Self { measure, k, c } = self;
        let [a, b] = tally.alone;
        let both = |a: u32, b: u32| f64::from(a) + f64::from(b);
        let pairwise = f64::from(tally.pairwise);
        let (sum, min) = (f64::from(tally.shared_sum), f64::from(tally.shared_min));
        let (mean, max) = (sum / 2.0, sum - min);
        let unshared = both(a.contexts, b.contexts);
        let alone = both(a.mass, b.mass);
        let once = both(a.once, b.once);
        let reduced = alone - once;
        match measure {
            Measure::G1 => pairwise / (pairwise + unshared).max(1.0),
            Measure::G2 => k * pairwise - unshared,
            Measure::G3 => k * min - alone,
            Measure::G4 => k * mean - alone,
            Measure::G5 => k * max - alone,
            Measure::G6 => k * pairwise - (unshared - once),
            Measure::G7 => k * mean - reduced,
            Measure::G8 => k * max - reduced,
            Measure::G9 => k * min - reduced,
            Measure::G10 => k * mean - reduced + c * f64::from(tally.reduced_difference()),
            Measure::G11 => tally.excess,
        }
    }
}

pub(super) fn rounded(score: f64) -> f64 {
    const STEPS: f64 = (1.0 / PRECISION).round();
    // A large score has no ninth decimal to lose. Adding 0 turns -0 into 0.
    if score.abs() < 1e6 { (score * STEPS).round() / STEPS + 0.0 } else { score }
}

/// What the paper would say of a G7 or G10 score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Above the cutoff.
    Accept,
    /// At the cutoff or up to 20 below it.
    Undecided,
    /// Lower still.
    Reject,
}

impl Verdict {
    /// The verdict on a score; the paper's cutoff is 0.
    pub fn of(score: f64, cutoff: f64) -> Self {
        match score - cutoff {
            margin if margin > 0.0 => Self::Accept,
            margin if margin >= -UNDECIDED_SPAN => Self::Undecided,
            _ => Self::Reject,
        }
    }
}
