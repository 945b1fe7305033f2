//! Turns a vocabulary into accepted pairs.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Decision, Decisions, MAX_TERM_BYTES, Ruling};
use crate::analysis::term_identity;
use crate::import::MAX_PROBLEMS;
use crate::import::vocabulary::{Vocabulary, VocabularyFormat};
use crate::suggest::Relation;
use crate::{Code, Error, Result};

/// In a concept with more labels than this, each is paired with the first alone.
pub const MAX_MUTUAL_LABELS: usize = 100;
/// The most pairs that one vocabulary may make.
pub const MAX_IMPORTED_PAIRS: usize = 1_000_000;
/// The most bytes in the terms of those pairs.
const MAX_IMPORTED_BYTES: usize = 128 << 20;

/// What importing a vocabulary did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Imported {
    /// The format that it was read as.
    pub format: VocabularyFormat,
    /// Pairs that had no decision, and are accepted now.
    pub accepted: u64,
    /// Pairs that were accepted before, and stay as they were.
    pub already_accepted: u64,
    /// Pairs that were rejected before, and stay so.
    pub still_rejected: u64,
    /// How many things in the file were not taken as they stand.
    pub problem_count: u64,
    /// The first of them.
    pub problems: Vec<String>,
    /// The collection's version afterwards.
    pub version: u64,
}

impl Imported {
    fn note(&mut self, problem: impl FnOnce() -> String) {
        self.problem_count += 1;
        if self.problems.len() < MAX_PROBLEMS {
            self.problems.push(problem());
        }
    }
}

/// The pairs of a vocabulary, before they meet a collection's decisions.
pub(crate) struct Adoption {
    pairs: Decisions,
    pub report: Imported,
}

impl Adoption {
    pub fn of(vocabulary: &Vocabulary) -> Result<Self> {
        let mut report = Imported {
            format: vocabulary.format,
            accepted: 0,
            already_accepted: 0,
            still_rejected: 0,
            problem_count: 0,
            problems: Vec::new(),
            version: 0,
        };
        let mut concepts = Vec::new();
        for concept in &vocabulary.concepts {
            let labels = usable(&concept.labels, &mut report);
            if let count @ 1.. = labels.len().saturating_sub(MAX_MUTUAL_LABELS) {
                let (first, count) = (labels[0], count + MAX_MUTUAL_LABELS);
                report.note(|| {
                    format!("`{first}` has {count} labels, so each is paired with it alone")
                });
            }
            concepts.push(labels);
        }
        let rules = vocabulary.one_way.iter().map(|rule| {
            let [from, to] = [&rule.from, &rule.to].map(|labels| usable(labels, &mut report));
            (from, to, rule.narrower.then_some(Relation::Narrower))
        });
        let rules = rules.collect_vec();

        let mutual = concepts.iter().flat_map(|labels| {
            let hubs = if labels.len() > MAX_MUTUAL_LABELS { 1 } else { labels.len() };
            (0..hubs).flat_map(move |at| labels[at + 1..].iter().map(move |&b| [labels[at], b]))
        });
        let one_way = rules.iter().flat_map(|(from, to, relation)| {
            from.iter().cartesian_product(to).map(|(&a, &b)| ([a, b], *relation))
        });
        check_size(mutual.clone().chain(one_way.clone().map(|(terms, _)| terms)))?;

        let mut pairs = Decisions::default();
        for ([a, b], relation) in one_way.filter(|([a, b], _)| term_identity(a) != term_identity(b))
        {
            let back = pairs
                .get(a, b)
                .is_some_and(|it| !it.one_way || term_identity(&it.a) != term_identity(a));
            let forth = Decision { relation, one_way: true, ..Decision::accept(a, b) };
            pairs.extend([if back { Decision::accept(a, b) } else { forth }]);
        }
        pairs.extend(mutual.map(|[a, b]| Decision::accept(a, b)));
        if pairs.is_empty() {
            let detail = "the vocabulary pairs no two terms; give each line several, with commas \
                          or tabs between them";
            return Err(Error::new(Code::MalformedInput, detail));
        }
        Ok(Self { pairs, report })
    }

    /// The pairs that have no decision in `stored`. A file never overturns what a person decided.
    pub fn undecided(&mut self, stored: &Decisions) -> Vec<Decision> {
        let mut new = Vec::new();
        for pair in self.pairs.iter() {
            match stored.get(&pair.a, &pair.b).map(|it| it.decision) {
                None => new.push(pair.clone()),
                Some(Ruling::Accept) => self.report.already_accepted += 1,
                Some(Ruling::Reject) => {
                    self.report.still_rejected += 1;
                    self.report.note(|| format!("`{}` and `{}` stay rejected", pair.a, pair.b));
                }
            }
        }
        new
    }
}

/// The labels that a decision can name, each term once.
fn usable<'a>(labels: &'a [String], report: &mut Imported) -> Vec<&'a str> {
    let mut fits = |label: &&str| {
        let fault = match () {
            () if label.len() > MAX_TERM_BYTES => format!("is over {MAX_TERM_BYTES} bytes long"),
            () if term_identity(label).is_empty() => "is nothing but markup".to_owned(),
            () => return true,
        };
        report.note(|| format!("the label that begins `{label:.40}` {fault}, and is left out"));
        false
    };
    labels.iter().map(String::as_str).filter(&mut fits).unique_by(|it| term_identity(it)).collect()
}

fn check_size<'a>(pairs: impl Iterator<Item = [&'a str; 2]>) -> Result<()> {
    let sizes = pairs.take(MAX_IMPORTED_PAIRS + 1).map(|[a, b]| a.len() + b.len());
    let (count, bytes) = sizes.fold((0, 0), |(count, bytes), size| (count + 1, bytes + size));
    if count <= MAX_IMPORTED_PAIRS && bytes <= MAX_IMPORTED_BYTES {
        return Ok(());
    }
    let detail = format!(
        "the vocabulary makes more than {MAX_IMPORTED_PAIRS} pairs or {} MiB of them; \
         send it in parts",
        MAX_IMPORTED_BYTES >> 20
    );
    Err(Error::new(Code::TooLarge, detail).with("limit", MAX_IMPORTED_PAIRS))
}
