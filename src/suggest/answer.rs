//! The list of suggestions that a user sees.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::evidence::{Evidence, Witness};
use super::live::Wording;
use super::{Judgement, Relation, Term, Thesaurus};
use crate::analysis::term_identity;
use crate::counts::Index;
use crate::measure::check_limit;
use crate::{Code, Error, Result};

/// Rows below this confidence are left out by default.
pub const DEFAULT_MIN_CONFIDENCE: f64 = 0.15;

/// Which suggestions to list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, IntoParams, ToSchema)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub struct SuggestOptions {
    /// How many to list.
    #[param(minimum = 1, maximum = 10_000, default = 10)]
    pub limit: usize,
    /// Leaves weaker rows out: 0.15 by default, and 0 for `narrower`, `broader` or `related`.
    #[param(minimum = 0, maximum = 1)]
    pub min_confidence: Option<f64>,
    /// Lists only this relation. Antonyms are then ranked by their own chance.
    #[param(inline)]
    pub relation: Option<Relation>,
    /// Whether English word relations from WordNet count as a signal.
    #[param(default = true)]
    pub dictionary: bool,
    /// Waits until the signals have seen every write.
    pub fresh: bool,
}

impl Default for SuggestOptions {
    fn default() -> Self {
        Self { limit: 10, min_confidence: None, relation: None, dictionary: true, fresh: false }
    }
}

impl SuggestOptions {
    pub(crate) fn check(&self) -> Result<()> {
        if self.min_confidence.is_some_and(|it| !(0.0..=1.0).contains(&it)) {
            return Err(Error::parameter("min_confidence", "must be from 0 to 1"));
        }
        check_limit(self.limit)
    }

    pub(crate) fn floor(&self) -> f64 {
        let loose = matches!(
            self.relation,
            Some(Relation::Narrower | Relation::Broader | Relation::Related)
        );
        self.min_confidence.unwrap_or(if loose { 0.0 } else { DEFAULT_MIN_CONFIDENCE })
    }

    /// The chance by which a row is ranked and shown.
    fn chance(&self, judgement: &Judgement<'_>) -> f64 {
        if self.relation == Some(Relation::Antonym) {
            judgement.antonym
        } else {
            judgement.confidence
        }
    }
}

/// The terms of the collection that can stand for a query.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Suggestions {
    /// The query as the collection spells it.
    pub term: String,
    /// The number of units that hold it in any form.
    pub count: u32,
    /// The version of the collection that the signals come from.
    pub version: u64,
    /// The query's other plurals and hyphenations in the collection, commonest first.
    pub forms: Vec<String>,
    /// Best first.
    pub suggestions: Vec<Suggestion>,
    /// Why the list is empty.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// One suggested term.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Suggestion {
    /// Its commonest form.
    pub term: String,
    /// How it relates to the query.
    pub relation: Relation,
    /// The chance that it can stand for the query; under `relation=antonym`, that it is an antonym.
    pub confidence: f64,
    /// The number of units that hold it in any form.
    pub count: u32,
    /// Whether a person has accepted the pair.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub accepted: bool,
    /// Why it is suggested.
    pub evidence: Evidence,
}

/// A thesaurus and the collection as it is now, which may have changed since.
#[derive(Clone, Copy, Debug)]
pub struct Advisor<'a> {
    /// The signals.
    pub thesaurus: &'a Thesaurus,
    /// The documents and counts.
    pub index: &'a Index,
    /// The version of the index.
    pub version: u64,
}

impl<'a> Advisor<'a> {
    /// The suggestions for a word or phrase. `review` may change its judgements, which are best first.
    pub fn suggestions(
        self,
        query: &str,
        options: &SuggestOptions,
        review: impl FnOnce(Term<'a>, &mut Vec<Judgement<'a>>),
    ) -> Result<Suggestions> {
        options.check()?;
        let words = self.index.query_words(query)?;
        let named = self.named(&words).map(|term| (term, self.count(term)));
        let Some((term, count)) = named.filter(|&(_, count)| count > 0) else {
            return self.without_signals(&words);
        };
        let mut judged = term.judgements(options.dictionary);
        review(term, &mut judged);
        judged.retain(|it| options.relation.is_none_or(|wanted| wanted == it.relation));
        if options.relation == Some(Relation::Antonym) {
            judged.sort_by(|a, b| b.antonym.total_cmp(&a.antonym));
        }
        let witness =
            std::cell::LazyCell::new(|| Witness::new(self.index, term, options.dictionary));
        let strong =
            judged.iter().filter(|it| it.accepted || options.chance(it) >= options.floor());
        let present = strong.map(|it| (it, self.count(it.term))).filter(|&(_, count)| count > 0);
        let suggestions = present.take(options.limit).map(|(judgement, count)| Suggestion {
            term: self.shown(judgement),
            relation: judgement.relation,
            confidence: options.chance(judgement),
            count,
            accepted: judgement.accepted,
            evidence: witness.evidence(judgement),
        });
        let suggestions = suggestions.collect_vec();
        let mut forms = self.forms(term).collect_vec();
        let asked = term_identity(query);
        let term =
            forms.remove(forms.iter().position(|it| term_identity(it) == asked).unwrap_or(0));
        let reason = suggestions.is_empty().then(|| match (options.floor(), options.relation) {
            (0.0, _) | (_, Some(_)) if judged.is_empty() => {
                "no term of the collection fits".to_owned()
            }
            (floor, _) => format!(
                "no term reaches a confidence of {floor}; lower `min_confidence` to see weaker ones"
            ),
        });
        Ok(Suggestions { term, count, version: self.signals_version(), forms, suggestions, reason })
    }

    /// What speaks for one judgement of `term`.
    pub fn evidence(self, term: Term<'a>, judgement: &Judgement<'a>, dictionary: bool) -> Evidence {
        Witness::new(self.index, term, dictionary).evidence(judgement)
    }

    /// The number of units that hold a term now.
    pub fn count(self, term: Term<'a>) -> u32 {
        if self.is_current() { term.count() } else { Wording::of(self.index, term).count() }
    }

    /// The forms of a term that the collection still has, commonest first.
    pub fn forms(self, term: Term<'a>) -> impl Iterator<Item = String> {
        let terms = &term.thesaurus.terms;
        let spans = terms.forms[term.id as usize].iter().map(|form| form.span);
        let words = |span| terms.text.words_of(span).collect();
        let present =
            spans.filter(move |&span| self.is_current() || Wording::has(self.index, words(span)));
        present.map(|span| terms.text.display(span)).unique()
    }

    /// A suggested term's commonest form; in capitals where it is an acronym that is a word too.
    fn shown(self, judgement: &Judgement<'a>) -> String {
        let Judgement { term, relation, .. } = *judgement;
        let (terms, text) = (&self.thesaurus.terms, self.forms(term).next().unwrap_or_default());
        let acronym = relation == Relation::Abbreviation
            && terms.is_word(term.id)
            && terms.shapes[term.id as usize].acronym > 0.1
            && text.bytes().all(|letter| letter.is_ascii_lowercase());
        if acronym { text.to_uppercase() } else { text }
    }

    pub(super) fn is_current(self) -> bool {
        self.index.stamp() == self.thesaurus.stamp
    }

    /// The version of the collection that the signals stand for.
    pub fn signals_version(self) -> u64 {
        if self.is_current() { self.version } else { self.thesaurus.version }
    }

    /// The term that the words name, if need be without the stop words around it.
    fn named(self, words: &[String]) -> Option<Term<'a>> {
        let counts = |word: &String| !self.index.is_stopped(word);
        if let [word] = words
            && !counts(word)
            && self.index.counted_id(word).is_none()
        {
            return None;
        }
        let trimmed =
            || words.get(words.iter().position(counts)?..=words.iter().rposition(counts)?);
        let by_stem = || Some(self.thesaurus.numbered(self.thesaurus.terms.inflected(words)?));
        let unknown =
            || words.iter().any(|word| counts(word) && self.index.counted_id(word).is_none());
        let named = |words| self.thesaurus.named(words);
        named(words).or_else(|| named(trimmed()?)).or_else(|| unknown().then(by_stem)?)
    }

    /// The answer for a query that is no term: too rare, newer than the signals, or absent.
    fn without_signals(self, words: &[String]) -> Result<Suggestions> {
        let index = self.index;
        let count = Wording::written(index, words, None).count();
        let spelled =
            |word: &String| index.counted_id(word).map_or(word.clone(), |it| index.spelling(it));
        let term = words.iter().map(spelled).join(" ");
        if count == 0 {
            let mut missing = words.iter().filter(|word| index.counted_id(word).is_none());
            let stopped = words.iter().all(|word| index.is_stopped(word));
            return Err(match missing.find(|word| stopped || !index.is_stopped(word)) {
                Some(word) => index.absent(word),
                None => {
                    Error::new(Code::UnknownWord, format!("no document holds the phrase `{term}`"))
                        .with("word", term)
                        .with("near", Vec::<String>::new())
                }
            });
        }
        let reason = match self.is_current() {
            true => {
                format!("`{term}` does not recur as a term, so there is nothing to judge it by")
            }
            false => format!(
                "`{term}` is too new or too rare to judge; `fresh=true` waits for new signals"
            ),
        };
        let (version, forms, suggestions) = (self.signals_version(), Vec::new(), Vec::new());
        Ok(Suggestions { term, count, version, forms, suggestions, reason: Some(reason) })
    }
}
