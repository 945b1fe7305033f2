//! Two terms side by side, for a person who is about to decide on them.

use foldhash::HashMap;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::usage::Usage;
use super::{Decision, Named, Standing};
use crate::Result;
use crate::counts::{Example, Index, Posting, WordId};
use crate::measure::Context;
use crate::suggest::{Advisor, Evidence, Relation};

/// How many contexts of each kind are listed.
const CONTEXTS: usize = 8;
/// How many titles of each kind are shown.
const EXAMPLES: usize = 3;

/// Two words or phrases, each in all its forms.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Comparison {
    /// The first.
    pub a: Side,
    /// The second.
    pub b: Side,
    /// The units that hold both.
    pub together: usize,
    /// The most telling words that keep company with both.
    pub shared: Vec<Context>,
    /// Titles that hold both, a bracketed definition first.
    pub examples: Vec<MarkedExample>,
    /// What the model makes of `b` as a stand-in for `a`, if both are terms.
    pub opinion: Option<Opinion>,
    /// The decisions on the pair in any of its forms, the prevailing one first.
    pub decisions: Vec<Decision>,
}

/// One term of a [`Comparison`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Side {
    /// As it was asked for.
    pub term: String,
    /// The units that hold it.
    pub count: usize,
    /// The most telling words that keep company with it and never with the other.
    pub only: Vec<Context>,
    /// Titles that hold it and not the other.
    pub examples: Vec<MarkedExample>,
}

/// The model's judgement of a pair.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Opinion {
    /// How `b` relates to `a`.
    pub relation: Relation,
    /// The chance that `b` can stand for `a`; for an antonym, that it is one.
    pub confidence: f64,
    /// What speaks for it.
    pub evidence: Evidence,
}

/// A title, and where the two terms stand in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct MarkedExample {
    /// The title.
    #[serde(flatten)]
    pub example: Example,
    /// The start and end of each occurrence of `a`, in UTF-8 bytes.
    pub a: Vec<[usize; 2]>,
    /// The same for `b`.
    pub b: Vec<[usize; 2]>,
}

impl Comparison {
    /// A term that no document holds has a count of 0, since a decision may name one.
    pub(crate) fn new(advisor: Advisor<'_>, standing: &Standing, terms: [&str; 2]) -> Result<Self> {
        Decision::accept(terms[0], terms[1]).check()?;
        let words = [advisor.index.query_words(terms[0])?, advisor.index.query_words(terms[1])?];
        let usages = [0, 1].map(|side| Usage::of(advisor, terms[side], &words[side]));
        let opinion = usages[0].term.zip(usages[1].term).and_then(|(a, b)| {
            let judged = a.judge(b, true)?;
            let opposed = judged.relation == Relation::Antonym;
            Some(Opinion {
                relation: judged.relation,
                confidence: if opposed { judged.antonym } else { judged.confidence },
                evidence: advisor.evidence(a, &judged, true),
            })
        });
        let [(both, only_a), (_, only_b)] = [0, 1].map(|side| {
            let others = &usages[1 - side].units;
            usages[side].units.iter().partition::<Vec<&Posting<'_>>, _>(|unit| {
                others.binary_search_by_key(&unit.place(), Posting::place).is_ok()
            })
        });
        let examples = |first: Option<Example>, units: &[&Posting<'_>]| {
            let all = first.into_iter().chain(units.iter().map(|unit| unit.example()));
            let distinct = all.unique_by(|example| example.title.clone());
            distinct.take(EXAMPLES).map(|example| marked(example, &usages)).collect()
        };
        let company = Company::new(advisor.index, &usages);
        let side = |side: usize, alone: &[&Posting<'_>]| Side {
            term: terms[side].to_owned(),
            count: usages[side].units.len(),
            only: company.telling(|counts| counts[1 - side] == 0, |lifts| lifts[side]),
            examples: examples(None, alone),
        };
        let [a, b] = terms.map(|text| Named::of(advisor.thesaurus, text));
        let decisions = standing.all(a, b).iter().map(|it| (*it.decision).clone());
        Ok(Self {
            a: side(0, &only_a),
            b: side(1, &only_b),
            together: both.len(),
            shared: company.telling(|counts| !counts.contains(&0), |[a, b]| a.min(b)),
            examples: examples(
                opinion.as_ref().and_then(|it| it.evidence.definition.clone()),
                &both,
            ),
            opinion,
            decisions: decisions.dedup().collect(),
        })
    }
}

fn marked(example: Example, usages: &[Usage<'_>; 2]) -> MarkedExample {
    let places = |usage: &Usage<'_>| usage.wording.places(&example.title).into_iter();
    let [a, b] = usages.each_ref().map(|it| places(it).map(|at| [at.start, at.end]).collect());
    MarkedExample { example, a, b }
}

/// The words that share a unit with either term, but for the terms' own.
struct Company<'a> {
    index: &'a Index,
    sizes: [usize; 2],
    counts: HashMap<WordId, [u32; 2]>,
}

impl<'a> Company<'a> {
    fn new(index: &'a Index, usages: &[Usage<'_>; 2]) -> Self {
        let mut counts = HashMap::<WordId, [u32; 2]>::default();
        for (side, usage) in usages.iter().enumerate() {
            for &word in usage.units.iter().flat_map(|unit| unit.words) {
                counts.entry(word).or_default()[side] += 1;
            }
        }
        for own in usages.iter().flat_map(|it| it.wording.parts()) {
            counts.remove(&own);
        }
        Self { index, sizes: usages.each_ref().map(|usage| usage.units.len()), counts }
    }

    /// The `wanted` words that `weigh` most, given what each adds to either term's divergence from
    /// the collection. Raw counts would name the same common words for every pair.
    fn telling(
        &self,
        wanted: impl Fn([u32; 2]) -> bool,
        weigh: impl Fn([f64; 2]) -> f64,
    ) -> Vec<Context> {
        let index = self.index;
        let units = index.sizes().units as f64;
        let weighed = self.counts.iter().filter(|(_, counts)| wanted(**counts));
        let weighed = weighed.map(|(&word, &counts)| {
            let usual = f64::from(index.count(word)) / units;
            let shares = [0, 1].map(|at| f64::from(counts[at]) / self.sizes[at].max(1) as f64);
            (weigh(shares.map(|share| share * (share / usual).ln_1p())), word, counts)
        });
        let best = weighed.k_smallest_by(CONTEXTS, |a, b| {
            b.0.total_cmp(&a.0).then_with(|| index.word(a.1).cmp(index.word(b.1)))
        });
        best.map(|(_, word, [n_a, n_b])| Context { word: index.spelling(word), n_a, n_b }).collect()
    }
}
