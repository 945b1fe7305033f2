//! Gives each pair its scores, on all documents and on half of them, or says why it has none.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Group;
use crate::analysis::term_identity;
use crate::counts::{Index, Rules};
use crate::evaluate::labels::too_many_pairs;
use crate::evaluate::statistics::{mean, rounded};
use crate::evaluate::{Corpus, LabelledPair, MAX_PAIRS};
use crate::measure::{Constants, Formula, Measure, Tally};
use crate::suggest::{DEFAULT_MIN_CONFIDENCE, Term};
use crate::{Code, Error, Result};

/// Something that gives a pair a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Scorer {
    /// `g1` to `g11`.
    Measure(Measure),
    /// `model`: 1 for forms of one word, and otherwise the chance of synonyms or antonyms.
    Model,
    /// `model_without_dictionary`: the same, from the documents alone.
    ModelWithoutDictionary,
}

impl Scorer {
    fn all() -> impl Iterator<Item = Self> {
        Measure::ALL
            .map(Self::Measure)
            .into_iter()
            .chain([Self::Model, Self::ModelWithoutDictionary])
    }

    /// The constants that it has: those asked for, else the collection's, else the defaults.
    pub(super) fn constants(
        self,
        asked: Constants,
        own: &BTreeMap<Measure, Constants>,
    ) -> Constants {
        let Self::Measure(measure) = self else {
            return Constants { cutoff: Some(DEFAULT_MIN_CONFIDENCE), ..Constants::default() };
        };
        let given = asked.or(own.get(&measure).copied().unwrap_or_default());
        Constants {
            k: measure.default_k().map(|default| given.k.unwrap_or(default)),
            c: measure.default_c().map(|default| given.c.unwrap_or(default)),
            cutoff: given.cutoff.or(Some(0.0)),
        }
    }
}

impl fmt::Display for Scorer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Measure(measure) => measure.fmt(f),
            Self::Model => f.write_str("model"),
            Self::ModelWithoutDictionary => f.write_str("model_without_dictionary"),
        }
    }
}

impl From<Scorer> for String {
    fn from(scorer: Scorer) -> Self {
        scorer.to_string()
    }
}

impl TryFrom<String> for Scorer {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Self::all().find(|it| it.to_string() == name).ok_or(format!("unknown scorer `{name}`"))
    }
}

/// A labelled pair with its scores.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ScoredPair {
    /// The first word, as given.
    pub a: String,
    /// The second.
    pub b: String,
    /// Whether it is labelled as synonyms or antonyms; `null` if it has only a rating.
    pub positive: Option<bool>,
    /// Its graded rating.
    pub rating: Option<f64>,
    /// `separate`, `together` or `phrases`.
    pub group: Group,
    /// The units that hold both.
    pub n_ab: u32,
    /// The mean of the two words' numbers of units.
    pub mean_frequency: f64,
    /// How unequal their reduced contexts are, from 0 to 1. Phrases have none.
    pub imbalance: Option<f64>,
    /// By `g1` to `g11`, `model` and `model_without_dictionary`.
    #[schema(value_type = BTreeMap<String, Score>)]
    pub scores: BTreeMap<Scorer, Score>,
}

/// One score of one pair.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Score {
    /// On all documents.
    pub all: f64,
    /// On half of them, if that half has both words.
    pub half: Option<f64>,
    /// Which way it moves from half to all.
    pub moves: Option<Direction>,
}

/// Which way a score moves as documents are added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    /// It rises.
    Up,
    /// It stays.
    Level,
    /// It falls.
    Down,
}

impl Score {
    fn new(all: f64, half: Option<f64>) -> Self {
        let moves = half.map(|half| match all - half {
            0.0 => Direction::Level,
            0.0.. => Direction::Up,
            _ => Direction::Down,
        });
        Self { all, half, moves }
    }
}

/// A pair that has no scores.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = LeftOutPair)]
pub struct LeftOut {
    /// The pair as given.
    #[serde(flatten)]
    pub pair: LabelledPair,
    /// Why, for programs.
    pub cause: Cause,
    /// Why, for people.
    pub reason: String,
}

/// Why a pair is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// It lacks a word, or has neither an answer nor a rating.
    Incomplete,
    /// It was given before, with the same answer.
    Repeated,
    /// It is given with both answers.
    Contradicted,
    /// Its two words are the same.
    SameWord,
    /// No document holds one of its words.
    UnknownWord,
    /// One of its words is on the stop list.
    StopWord,
    /// One of its phrases does not recur as a term.
    UnknownPhrase,
}

/// The first half of the documents by key, which is a hash: a random half, and always the same.
pub(crate) fn half(index: &Index) -> Index {
    let documents = index.documents().take(index.sizes().documents as usize / 2);
    let rules = Rules { languages: Some(index.languages().to_vec()), ..index.rules().clone() };
    Index::new(rules).apply(&documents.collect(), &[])
}

/// The labelled pairs that a corpus can score, and the others.
pub(crate) struct Sample<'a> {
    found: Vec<(&'a LabelledPair, Reading<'a>)>,
    left_out: Vec<LeftOut>,
}

/// A scored pair, with what fitting needs.
pub(super) struct Observation {
    pub pair: ScoredPair,
    pub tally: Option<Tally>,
    pub identity: [String; 2],
}

impl<'a> Sample<'a> {
    /// Fails if no pair can be scored.
    pub fn find(pairs: &'a [LabelledPair], corpus: Corpus<'a>) -> Result<Self> {
        if pairs.len() > MAX_PAIRS {
            return Err(too_many_pairs());
        }
        let is_labelled = |pair: &LabelledPair| pair.positive.is_some() || pair.rating.is_some();
        let labelled = pairs.iter().filter(|pair| is_labelled(pair));
        let copies = labelled.into_group_map_by(|pair| identity(pair));
        let read = |pair: &LabelledPair| {
            if !is_labelled(pair) || pair.a.is_empty() || pair.b.is_empty() {
                let reason = "it lacks a word or a label, or is a heading";
                return Err((Cause::Incomplete, reason.to_owned()));
            }
            let copies = &copies[&identity(pair)];
            let differs =
                |it: &&&LabelledPair| it.positive.zip(pair.positive).is_some_and(|(a, b)| a != b);
            if let Some(other) = copies.iter().find(differs) {
                return Err((Cause::Contradicted, format!("line {} says otherwise", other.line)));
            }
            let first = copies.iter().find(|it| it.positive.is_some()).unwrap_or(&copies[0]);
            if !std::ptr::eq(*first, pair) {
                return Err((Cause::Repeated, format!("it repeats line {}", first.line)));
            }
            Reading::of(pair, corpus)
        };
        let readings: Vec<_> = pairs.par_iter().map(read).collect();
        let (found, left_out): (Vec<_>, Vec<_>) = (pairs.iter().zip(readings))
            .map(|(pair, reading)| match reading {
                Ok(reading) => Ok((pair, reading)),
                Err((cause, reason)) => Err(LeftOut { pair: pair.clone(), cause, reason }),
            })
            .partition_result();
        if found.is_empty() {
            let causes =
                left_out.iter().take(3).map(|it| format!("; line {}: {}", it.pair.line, it.reason));
            let detail = format!("the labels hold no pair that can be scored{}", causes.format(""));
            return Err(Error::new(Code::MalformedInput, detail));
        }
        Ok(Self { found, left_out })
    }

    pub(super) fn score(
        self,
        half: Corpus<'_>,
        constants: &(impl Fn(Scorer) -> Constants + Sync),
    ) -> (Vec<Observation>, Vec<LeftOut>) {
        let observe = |(labelled, reading): (&LabelledPair, Reading<'_>)| {
            let earlier = Reading::of(labelled, half).ok();
            let scores = Scorer::all().filter_map(|scorer| {
                let score = |reading: &Reading<'_>| reading.score(scorer, constants(scorer));
                Some((scorer, Score::new(score(&reading)?, earlier.as_ref().and_then(score))))
            });
            let Reading { tally, counts, together, .. } = reading;
            let pair = ScoredPair {
                a: labelled.a.clone(),
                b: labelled.b.clone(),
                positive: labelled.positive,
                rating: labelled.rating,
                group: match (tally, together) {
                    (None, _) => Group::Phrases,
                    (_, 0) => Group::Separate,
                    _ => Group::Together,
                },
                n_ab: together,
                mean_frequency: mean(counts.map(f64::from)),
                imbalance: tally.map(|it| rounded(it.imbalance())),
                scores: scores.collect(),
            };
            Observation { pair, tally, identity: identity(labelled) }
        };
        (self.found.into_par_iter().map(observe).collect(), self.left_out)
    }
}

/// What a pair is, whatever its case and order.
fn identity(pair: &LabelledPair) -> [String; 2] {
    let mut words = [&pair.a, &pair.b].map(|word| term_identity(word));
    words.sort();
    words
}

/// A pair as one corpus has it.
struct Reading<'a> {
    /// The measures know no phrases.
    tally: Option<Tally>,
    terms: Option<(Term<'a>, Term<'a>)>,
    counts: [u32; 2],
    together: u32,
}

impl<'a> Reading<'a> {
    fn of(pair: &LabelledPair, corpus: Corpus<'a>) -> Result<Self, (Cause, String)> {
        let Corpus { index, thesaurus } = corpus;
        let mut has_phrase = false;
        for word in [&pair.a, &pair.b] {
            let Err(Error { code, detail, .. }) = index.resolve(word) else { continue };
            match code {
                Code::SeveralWords => has_phrase = true,
                Code::StopWord => return Err((Cause::StopWord, detail)),
                _ => return Err((Cause::UnknownWord, detail)),
            }
        }
        let same = || (Cause::SameWord, "the two are the same word".to_owned());
        let term = |text: &str| {
            let unknown = || (Cause::UnknownPhrase, format!("`{text}` does not recur as a term"));
            thesaurus.term(text).ok_or_else(unknown)
        };
        if has_phrase {
            let (a, b) = (term(&pair.a)?, term(&pair.b)?);
            let (counts, together) = ([a.count(), b.count()], a.count() - a.count_without(b));
            let differ = !identity(pair).iter().all_equal();
            return differ
                .then_some(Self { tally: None, terms: Some((a, b)), counts, together })
                .ok_or_else(same);
        }
        let tally = Tally::of(index, &pair.a, &pair.b).map_err(|_| same())?;
        let terms = term(&pair.a).ok().zip(term(&pair.b).ok());
        Ok(Self { tally: Some(tally), terms, counts: tally.counts, together: tally.together })
    }

    fn score(&self, scorer: Scorer, constants: Constants) -> Option<f64> {
        if let Scorer::Measure(measure) = scorer {
            return Some(Formula::new(measure, constants).score(self.tally.as_ref()?));
        }
        let chance = |from: Term<'a>, to| {
            from.judge(to, scorer == Scorer::Model).map_or(0.0, |it| it.plausibility())
        };
        Some(match self.terms {
            // What is no term is never suggested.
            None => 0.0,
            Some((a, b)) if a == b => 1.0,
            // The order of the columns must not matter.
            Some((a, b)) => mean([chance(a, b), chance(b, a)]),
        })
    }
}
