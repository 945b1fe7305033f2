//! Everything that the method knows about two words.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::formula::{Constants, Formula, Measure, Verdict, rounded};
use super::synonyms::check_limit;
use super::tally::Subject;
use crate::counts::{Example, Index, WordId};
use crate::{Error, Result};

/// How many example titles of each kind a pair shows.
const EXAMPLES: usize = 3;

/// How to describe a pair.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, IntoParams, ToSchema)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub struct PairOptions {
    /// The weight of shared contexts in every measure; each one's own by default.
    #[param(minimum = 0, maximum = 1_000_000)]
    pub k: Option<f64>,
    /// G10's weight of imbalance.
    #[param(minimum = 0, maximum = 1_000_000)]
    pub c: Option<f64>,
    /// How many contexts of each kind to list.
    #[param(minimum = 1, maximum = 10_000, default = 10)]
    pub limit: usize,
    /// The collection's own constants, which `k` and `c` override.
    #[serde(skip)]
    pub constants: BTreeMap<Measure, Constants>,
}

impl Default for PairOptions {
    fn default() -> Self {
        Self { k: None, c: None, limit: 10, constants: BTreeMap::new() }
    }
}

/// Two words side by side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Pair {
    /// The first word in its usual spelling.
    pub a: String,
    /// The second.
    pub b: String,
    /// Units in the collection.
    pub n: u64,
    /// Units with `a`.
    pub n_a: u32,
    /// Units with `b`.
    pub n_b: u32,
    /// Units with both.
    pub n_ab: u32,
    /// The context sizes.
    #[serde(flatten)]
    pub sizes: ContextSizes,
    /// How unequal the two words' reduced contexts are, from 0 to 1.
    pub imbalance: f64,
    /// `g1` to `g11`.
    pub measures: BTreeMap<Measure, f64>,
    /// What the paper's cutoffs make of G7 and G10.
    pub paper_verdict: PaperVerdict,
    /// The verdict of each measure for which the collection's settings hold a cutoff.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub verdicts: BTreeMap<Measure, Verdict>,
    /// The pairwise contexts that weigh most.
    pub shared: Vec<Context>,
    /// The contexts of `a` alone that weigh most.
    pub only_a: Vec<Context>,
    /// The contexts of `b` alone that weigh most.
    pub only_b: Vec<Context>,
    /// Titles that hold the words.
    pub examples: Examples,
}

/// The sizes of a pair's contexts, in the paper's symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct ContextSizes {
    /// Contexts of `a`, other than `b`.
    pub d_a: u32,
    /// Contexts of `b`, other than `a`.
    pub d_b: u32,
    /// Contexts of both.
    pub d_ab: u32,
    /// Those that share one unit with both words, and count neither for nor against them.
    pub j_ab: u32,
    /// The others: the pairwise context.
    pub p_ab: u32,
    /// Contexts of `a` alone that it meets more than once.
    pub r_a: u32,
    /// Contexts of `b` alone that it meets more than once.
    pub r_b: u32,
}

/// The paper's verdict, with the paper's constants.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct PaperVerdict {
    /// By G7.
    pub g7: Verdict,
    /// By G10.
    pub g10: Verdict,
    /// Why it may not hold for this collection.
    pub note: String,
}

/// A word that keeps company with one or both of a pair.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Context {
    /// Its usual spelling.
    pub word: String,
    /// Units that it shares with `a`.
    pub n_a: u32,
    /// Units that it shares with `b`.
    pub n_b: u32,
}

/// A few units for each word of a pair, and for both.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Examples {
    /// With `a`.
    pub a: Vec<Example>,
    /// With `b`.
    pub b: Vec<Example>,
    /// With both.
    pub both: Vec<Example>,
}

/// Describes two different words.
pub fn pair(index: &Index, a: &str, b: &str, options: &PairOptions) -> Result<Pair> {
    let asked = Constants { k: options.k, c: options.c, cutoff: None }.check()?;
    check_limit(options.limit)?;
    let (a, b) = resolve_both(index, a, b)?;
    let (first, second) = (Subject::new(index, a, true), Subject::new(index, b, false));
    let joint = first.joint(b);
    let tally = first.tally_given(b, &joint);

    let own = |measure| options.constants.get(&measure).copied().unwrap_or_default();
    let score = |measure, constants| Formula::new(measure, constants).score(&tally);
    let by_paper = |measure| Verdict::of(score(measure, Constants::default()), 0.0);
    let by_settings =
        |measure| Some((measure, Verdict::of(score(measure, own(measure)), own(measure).cutoff?)));
    let heaviest = |of: &Subject<'_>, wanted: &dyn Fn(WordId) -> bool| {
        let words = of.row.iter().map(|cell| cell.word).filter(|&k| k != a && k != b && wanted(k));
        let weight = |&k: &WordId| (Reverse(first.together(k) + second.together(k)), index.word(k));
        let context = |k| Context {
            word: index.spelling(k),
            n_a: first.together(k),
            n_b: second.together(k),
        };
        words.k_smallest_by_key(options.limit, weight).map(context).collect()
    };
    let examples = |word: WordId, with: WordId, found: u32| {
        let units = index.postings(word).filter(|unit| unit.words.contains(&with));
        units.take(EXAMPLES.min(found as usize)).map(|unit| unit.example()).collect()
    };

    let ([n_a, n_b], [r_a, r_b]) = (tally.counts, tally.reduced());
    let d_ab = tally.pairwise + tally.joint;
    let [d_a, d_b] = tally.alone.map(|alone| alone.contexts + d_ab);
    Ok(Pair {
        a: index.spelling(a),
        b: index.spelling(b),
        n: index.sizes().units,
        n_a,
        n_b,
        n_ab: tally.together,
        sizes: ContextSizes { d_a, d_b, d_ab, j_ab: tally.joint, p_ab: tally.pairwise, r_a, r_b },
        imbalance: rounded(tally.imbalance()),
        measures: Measure::ALL.map(|it| (it, score(it, asked.or(own(it))))).into(),
        paper_verdict: PaperVerdict {
            g7: by_paper(Measure::G7),
            g10: by_paper(Measure::G10),
            note: "The paper chose its cutoffs on 6,000 titles; they may not suit this collection."
                .to_owned(),
        },
        verdicts: Measure::ALL.into_iter().filter_map(by_settings).collect(),
        shared: heaviest(&first, &|k| second.together(k) > 0 && joint.binary_search(&k).is_err()),
        only_a: heaviest(&first, &|k| second.together(k) == 0),
        only_b: heaviest(&second, &|k| first.together(k) == 0),
        examples: Examples {
            a: examples(a, a, n_a),
            b: examples(b, b, n_b),
            both: examples(a, b, tally.together),
        },
    })
}

pub(super) fn resolve_both(index: &Index, a: &str, b: &str) -> Result<(WordId, WordId)> {
    match (index.resolve(a)?, index.resolve(b)?) {
        (a, b) if a == b => Err(Error::parameter("b", "must be another word than `a`")),
        words => Ok(words),
    }
}
