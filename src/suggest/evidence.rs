//! Why a term is suggested, in terms that a person can check.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::contexts::{Probe, View};
use super::live::Wording;
use super::signals::listing::Listing;
use super::{Judgement, Term};
use crate::counts::{Example, Index};
use crate::measure::{Constants, Formula, Measure, Subject};

/// How many shared contexts are named.
const CONTEXTS: usize = 6;

/// What speaks for a suggestion.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Evidence {
    /// The words that keep company with both terms most tellingly.
    pub shared_contexts: Vec<String>,
    /// A title with the query.
    pub query_example: Option<Example>,
    /// A title with the suggested term.
    pub term_example: Option<Example>,
    /// The paper's G7, when both are single words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub g7: Option<f64>,
    /// The paper's G10, when both are single words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub g10: Option<f64>,
    /// A title that has one of the two in brackets after the other.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub definition: Option<Example>,
    /// What WordNet lists the term as.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dictionary: Option<String>,
}

/// Gathers the evidence for the suggestions of one query.
pub(super) struct Witness<'a> {
    index: &'a Index,
    query: Term<'a>,
    wording: Wording<'a>,
    example: Option<Example>,
    subject: Option<Subject<'a>>,
    topic: Probe,
    dictionary: bool,
}

impl<'a> Witness<'a> {
    pub fn new(index: &'a Index, query: Term<'a>, dictionary: bool) -> Self {
        let wording = Wording::of(index, query);
        let subject = wording.words().next().map(|word| Subject::new(index, word, false));
        let topic =
            Probe::new(&query.thesaurus.contexts.sparse.view(View::Topic)[query.id as usize]);
        Self { index, query, example: wording.example(), wording, subject, topic, dictionary }
    }

    pub fn evidence(&self, judgement: &Judgement<'a>) -> Evidence {
        let wording = Wording::of(self.index, judgement.term);
        let tally = self.subject.as_ref().zip(wording.words().next()).map(|(a, b)| a.tally(b));
        let score =
            |measure| tally.map(|it| Formula::new(measure, Constants::default()).score(&it));
        Evidence {
            shared_contexts: self.shared_contexts(judgement.term),
            query_example: self.example.clone(),
            term_example: wording.example(),
            g7: score(Measure::G7),
            g10: score(Measure::G10),
            definition: judgement.defined.then(|| self.wording.definition(&wording)).flatten(),
            dictionary: self.listed_as(judgement.term).map(|it| format!("WordNet 3.0: {it}")),
        }
    }

    fn shared_contexts(&self, term: Term<'a>) -> Vec<String> {
        let thesaurus = term.thesaurus;
        let sparse = &thesaurus.contexts.sparse;
        let [mine, theirs] = [self.query, term].map(|it| &sparse.view(View::Topic)[it.id as usize]);
        let weighed = theirs.iter().map(|&entry| (self.topic.product(entry), entry.context()));
        let best = weighed.filter(|it| it.0 > 0.0).sorted_by(|a, b| b.0.total_cmp(&a.0));
        // The probe may mistake one context for another.
        let shared = best.filter(|it| mine.iter().any(|entry| entry.context() == it.1));
        let own = [self.query, term].map(|it| thesaurus.terms.keys.text(it.id));
        let words = shared.filter_map(|(_, context)| {
            let lemma = thesaurus.terms.text.squashed.text(sparse.lemmas[context as usize]);
            if own.iter().any(|key| key.contains(lemma)) {
                return None;
            }
            let term = thesaurus.numbered(thesaurus.terms.keys.number(lemma)?);
            let word = term
                .spellings()
                .find_map(|it| self.index.counted_id(it.iter().exactly_one().ok()?));
            word.map(|word| self.index.spelling(word))
        });
        words.take(CONTEXTS).collect()
    }

    fn listed_as(&self, term: Term<'_>) -> Option<&'static str> {
        let [query, term] = [self.query, term].map(|it| it.thesaurus.terms.entries[it.id as usize]);
        let listing = self.dictionary.then(|| Listing::of(query, term))?;
        let links = [
            (listing.antonym, "an antonym"),
            (listing.synonym, "a synonym"),
            (listing.broader, "a broader term"),
            (listing.narrower, "a narrower term"),
            (listing.similar, "similar in meaning"),
            (listing.derived, "a derived word"),
        ];
        links.into_iter().find(|&(strength, _)| strength > 0.0).map(|(_, link)| link)
    }
}
