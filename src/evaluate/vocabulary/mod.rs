//! Asks for each label of a vocabulary, and sees where its concept's other labels rank.

mod occurrences;
mod questions;

use itertools::Itertools;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use self::questions::{Question, Questions, Stems};
use super::statistics::{Rate, mean, spread};
use super::{Corpus, EvaluateOptions, Subject};
use crate::import::vocabulary::{Vocabulary, VocabularyFormat};
use crate::suggest::{DEFAULT_MIN_CONFIDENCE, Judgement, SuggestOptions, Term};
use crate::{Code, Error, Result};

/// Of more queries than this, an even sample is asked.
pub const MAX_QUERIES: usize = 5000;
/// With fewer queries, the figures are marked as unreliable.
pub const ENOUGH_QUERIES: usize = 30;
const MAX_LONE_QUERIES: usize = 1000;
/// The 10 of MRR@10 and hit@10.
const DEPTH: usize = 10;
const EXPECTED_SHOWN: usize = 5;
const BAND_STARTS: [u32; 6] = [1, 10, 20, 50, 200, 1000];
const CALIBRATION_STARTS: [f64; 5] = [0.0, 0.2, 0.4, 0.6, 0.8];
const CUTOFFS: [f64; 6] = [DEFAULT_MIN_CONFIDENCE, 0.3, 0.5, 0.7, 0.8, 0.9];

/// How well the suggestions recover a vocabulary.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct VocabularyReport {
    /// What was evaluated.
    #[serde(flatten)]
    pub subject: Subject,
    /// The format that the vocabulary was read as.
    pub format: VocabularyFormat,
    /// Whether WordNet counted as a signal.
    pub dictionary: bool,
    /// The fewest documents in which a query stands.
    pub min_count: u32,
    /// The vocabulary's concepts and one-way rules.
    pub concepts: usize,
    /// Its distinct labels that some document holds.
    pub labels_found: usize,
    /// Those that are common enough to ask for and have a right answer in the collection.
    pub answerable: usize,
    /// Whether there are 30 queries, below which the figures mean little.
    pub enough: bool,
    /// The figures of all queries.
    #[serde(flatten)]
    pub overall: Ranking,
    /// The same by the query's frequency.
    pub bands: Vec<Band>,
    /// How often the first suggestion is right, by its confidence.
    pub calibration: Vec<Bin>,
    /// The mean distance between a bin's confidence and its share of right answers, by query.
    pub calibration_error: f64,
    /// What each `min_confidence` would give.
    pub cutoffs: Vec<Cutoff>,
    /// Each query, commonest first.
    pub answers: Vec<Answer>,
}

/// Where the first right answer stands, over some queries.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Ranking {
    /// How many were asked.
    pub queries: usize,
    /// The share with a right answer first.
    pub p_at_1: f64,
    /// The mean of 1/rank, with 0 past rank 10.
    pub mrr_at_10: f64,
    /// The share with a right answer in the first 10.
    pub hit_at_10: f64,
    /// The share whose default list has a synonym, variant or abbreviation.
    pub coverage: f64,
    /// MRR@10 of just those rows.
    pub default_list_mrr: f64,
}

/// The queries of one range of frequencies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Band {
    /// The fewest documents.
    pub from: u32,
    /// The most, unless this is the last band.
    pub to: Option<u32>,
    /// Their figures.
    #[serde(flatten)]
    pub ranking: Ranking,
}

/// The first suggestions of one range of confidence.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Bin {
    /// The least confidence of the range, which is 0.2 wide.
    pub from: f64,
    /// Their mean confidence.
    pub confidence: f64,
    /// Those that the vocabulary lists.
    pub right: Rate,
}

/// The result of taking the first synonym, variant or abbreviation if it is confident enough.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Cutoff {
    /// The least confidence that is taken.
    pub min_confidence: f64,
    /// The share of queries that get one.
    pub answered: f64,
    /// Those of them that the vocabulary lists.
    pub precision: Option<Rate>,
    /// The labels that get one although the vocabulary has no partner for them in the collection.
    pub without_partner: Option<Rate>,
}

/// What one query got.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = QueryAnswer)]
pub struct Answer {
    /// The label, as the documents have it.
    pub query: String,
    /// The documents that hold it.
    pub count: u32,
    /// Up to five of its right answers.
    pub expected: Vec<String>,
    /// The place of the first right answer, if it is among the first 10.
    pub rank: Option<usize>,
    /// Its place among the synonyms, variants and abbreviations of the default list.
    pub default_rank: Option<usize>,
    /// The first suggestion, however weak.
    pub first: Option<Guess>,
    /// The first synonym, variant or abbreviation of the default list.
    pub offered: Option<Guess>,
}

/// One suggestion.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Guess {
    /// The term.
    pub term: String,
    /// The model's confidence.
    pub confidence: f64,
    /// Whether the vocabulary lists it.
    pub right: bool,
}

impl VocabularyReport {
    /// Decisions play no part, as they may have been imported from this very vocabulary.
    pub(crate) fn of(
        subject: Subject,
        vocabulary: &Vocabulary,
        corpus: Corpus<'_>,
        options: &EvaluateOptions,
    ) -> Result<Self> {
        let &EvaluateOptions { min_count, dictionary, .. } = options;
        let questions = Questions::of(vocabulary, corpus.index, min_count);
        if questions.answerable.is_empty() {
            let detail = format!(
                "read as a vocabulary, the file has {} labels that occur in the collection, and no \
                 concept with one label in {min_count} documents and another in {}; lower \
                 `min_count`, or, if these are pairs, give each a yes, no or rating",
                questions.labels_found,
                min_count.div_ceil(2)
            );
            return Err(Error::new(Code::MalformedInput, detail));
        }
        let ask = |some: &[Question], most| -> Vec<Answer> {
            let answer = |it: &Question| {
                Answer::to(it, corpus.thesaurus.term(&it.text), &questions, dictionary)
            };
            spread(some.iter().collect(), most).into_par_iter().map(answer).collect()
        };
        let mut answers = ask(&questions.answerable, MAX_QUERIES);
        answers.sort_by_key(|it| std::cmp::Reverse(it.count));
        let lone = ask(&questions.lone, MAX_LONE_QUERIES);
        let calibration = calibration(&answers);
        let gaps = calibration.iter().flat_map(|bin| {
            std::iter::repeat_n((bin.confidence - bin.right.value).abs(), bin.right.of)
        });
        Ok(Self {
            subject,
            format: vocabulary.format,
            dictionary,
            min_count,
            concepts: vocabulary.concepts.len()
                + vocabulary.one_way.iter().filter(|it| !it.narrower).count(),
            labels_found: questions.labels_found,
            answerable: questions.answerable.len(),
            enough: answers.len() >= ENOUGH_QUERIES,
            overall: Ranking::of(&answers),
            bands: bands(&answers, min_count),
            calibration_error: mean(gaps),
            calibration,
            cutoffs: CUTOFFS.map(|least| Cutoff::at(least, &answers, &lone)).into(),
            answers,
        })
    }
}

impl Answer {
    fn to(
        question: &Question,
        term: Option<Term<'_>>,
        questions: &Questions,
        dictionary: bool,
    ) -> Self {
        let is_right = |term: &str| questions.is_right(question, &Stems::of(term));
        let judged = term.map(|term| term.judgements(dictionary)).unwrap_or_default();
        let listed = judged.iter().filter(|it| it.confidence >= DEFAULT_MIN_CONFIDENCE);
        let listed = listed.take(SuggestOptions::default().limit);
        let offered = listed.filter(|it| it.relation.is_equivalence()).copied().collect_vec();
        // A user sees an irregular plural above the list, so it ranks first.
        let among_forms = term.is_some_and(|term| term.forms().iter().any(|form| is_right(form)));
        let rank = |list: &[Judgement<'_>]| {
            let others =
                list.iter().map(|it| Stems::of(&it.term.text())).filter(|it| *it != question.stems);
            let place =
                || others.unique().take(DEPTH).position(|it| questions.is_right(question, &it));
            among_forms.then_some(0).or_else(place).map(|place| place + 1)
        };
        let guess = |it: &Judgement<'_>| {
            let term = it.term.text();
            Guess { right: is_right(&term), term, confidence: it.confidence }
        };
        Self {
            query: question.text.clone(),
            count: question.count,
            expected: questions
                .expected(question)
                .unique()
                .take(EXPECTED_SHOWN)
                .map(String::from)
                .collect(),
            rank: rank(&judged),
            default_rank: rank(&offered),
            first: judged.first().map(guess),
            offered: offered.first().map(guess),
        }
    }
}

impl Ranking {
    fn of(answers: &[Answer]) -> Self {
        let over = |value: fn(&Answer) -> f64| mean(answers.iter().map(value));
        fn reciprocal(rank: Option<usize>) -> f64 {
            rank.map_or(0.0, |rank| 1.0 / rank as f64)
        }
        Self {
            queries: answers.len(),
            p_at_1: over(|it| (it.rank == Some(1)).into()),
            mrr_at_10: over(|it| reciprocal(it.rank)),
            hit_at_10: over(|it| it.rank.is_some().into()),
            coverage: over(|it| it.offered.is_some().into()),
            default_list_mrr: over(|it| reciprocal(it.default_rank)),
        }
    }
}

impl Cutoff {
    fn at(min_confidence: f64, answers: &[Answer], lone: &[Answer]) -> Self {
        let taken = |it: &Answer| {
            it.offered.as_ref().filter(|it| it.confidence >= min_confidence).map(|it| it.right)
        };
        Self {
            min_confidence,
            answered: mean(answers.iter().map(|it| taken(it).is_some().into())),
            precision: Rate::among(answers.iter().filter_map(taken)),
            without_partner: Rate::among(lone.iter().map(|it| taken(it).is_some())),
        }
    }
}

/// `answers` are commonest first.
fn bands(answers: &[Answer], min_count: u32) -> Vec<Band> {
    let band = |answer: &Answer| BAND_STARTS.partition_point(|&start| start <= answer.count);
    let bands = answers.chunk_by(|a, b| band(a) == band(b)).map(|members| Band {
        from: BAND_STARTS[band(&members[0]) - 1].max(min_count),
        to: BAND_STARTS.get(band(&members[0])).map(|next| next - 1),
        ranking: Ranking::of(members),
    });
    bands.rev().collect()
}

fn calibration(answers: &[Answer]) -> Vec<Bin> {
    let start = |guess: &Guess| CALIBRATION_STARTS.into_iter().rfind(|&it| it <= guess.confidence);
    let bin = |from| {
        let guesses =
            || answers.iter().flat_map(|it| &it.first).filter(|it| start(it) == Some(from));
        let right = Rate::among(guesses().map(|it| it.right))?;
        Some(Bin { from, confidence: mean(guesses().map(|it| it.confidence)), right })
    };
    CALIBRATION_STARTS.into_iter().filter_map(bin).collect()
}
