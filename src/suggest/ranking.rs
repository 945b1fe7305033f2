//! Judges pairs of terms, without evidence: what the queue, exports and evaluation work from.

use itertools::Itertools;

use super::Relation;
use super::Thesaurus;
use super::candidates::{self, Nearness};
use super::classify::classify;
use super::signals::{Comparison, Signals};
use super::terms::TermId;
use crate::analysis;

/// A word or phrase of a [`Thesaurus`], with its plurals and hyphenations.
#[derive(Clone, Copy)]
pub struct Term<'a> {
    pub(super) thesaurus: &'a Thesaurus,
    pub(super) id: TermId,
}

/// What the model makes of a term as a stand-in for another.
#[derive(Clone, Copy, Debug)]
pub struct Judgement<'a> {
    /// The term that is judged.
    pub term: Term<'a>,
    /// How it relates to the query.
    pub relation: Relation,
    /// The chance that it can stand for the query.
    pub confidence: f64,
    /// The chance that it is the query's opposite.
    pub antonym: f64,
    /// Whether it is the query's own word with another ending, as decaying is to decay.
    pub same_stem: bool,
    /// Whether a person has accepted the pair, so that it is listed however weak it is.
    pub accepted: bool,
    /// Whether the dictionary has it as a synonym in a sense that the query has in this collection.
    pub(super) attested: bool,
    /// Whether some unit has one of the two in brackets after the other.
    pub(super) defined: bool,
}

impl<'a> Judgement<'a> {
    /// A term that the model has not judged, with no chance of anything.
    pub fn unjudged(term: Term<'a>, relation: Relation) -> Self {
        let (same_stem, accepted, defined) = (false, false, relation == Relation::Abbreviation);
        Self {
            term,
            relation,
            confidence: 0.0,
            antonym: 0.0,
            same_stem,
            accepted,
            attested: false,
            defined,
        }
    }

    /// The chance that it is a synonym, an antonym or another form: what the paper looks for.
    pub fn plausibility(&self) -> f64 {
        if self.same_stem || self.accepted {
            1.0
        } else {
            rounded((self.confidence + self.antonym).min(1.0))
        }
    }
}

impl Thesaurus {
    /// The term that `text` names, in any inflection, case or hyphenation.
    pub fn term(&self, text: &str) -> Option<Term<'_>> {
        let words = analysis::folded_words(text);
        let as_descriptor = || self.named(&[analysis::term_identity(text)]);
        self.named(&words).or_else(as_descriptor)
    }

    /// The terms that stand in at least `min_count` units and are no fragments, commonest first.
    pub fn terms(&self, min_count: u32) -> impl Iterator<Item = Term<'_>> {
        let all = (0..self.terms.len() as TermId).map(|id| self.numbered(id));
        all.filter(move |term| term.count() >= min_count && !term.is_fragment())
    }

    /// The term with this [`Term::number`].
    pub fn numbered(&self, id: u32) -> Term<'_> {
        Term { thesaurus: self, id }
    }

    pub(super) fn named(&self, words: &[String]) -> Option<Term<'_>> {
        self.terms.named(words).map(|id| self.numbered(id))
    }
}

impl<'a> Term<'a> {
    /// Its number in this thesaurus. Commoner terms have smaller ones.
    pub fn number(self) -> u32 {
        self.id
    }

    /// Its commonest form, in the usual spelling.
    pub fn text(self) -> String {
        self.thesaurus.terms.display(self.id)
    }

    /// Every form in which the collection has it, commonest first.
    pub fn forms(self) -> Vec<String> {
        let terms = &self.thesaurus.terms;
        terms.forms[self.id as usize]
            .iter()
            .map(|form| terms.text.display(form.span))
            .unique()
            .collect()
    }

    /// The number of units that hold it.
    pub fn count(self) -> u32 {
        self.thesaurus.terms.count(self.id)
    }

    /// The number of units that hold this term and not the other.
    pub fn count_without(self, other: Self) -> u32 {
        let terms = &self.thesaurus.terms;
        let theirs = &terms.spans[other.id as usize];
        let units = terms.spans[self.id as usize].iter().map(|span| span.unit).dedup();
        let own = units.filter(|unit| theirs.binary_search_by_key(unit, |span| span.unit).is_err());
        own.map(|unit| terms.text.copies[unit as usize]).sum()
    }

    /// Whether it is only ever part of a longer term, as `Einstein condensate` is.
    pub fn is_fragment(self) -> bool {
        self.thesaurus.terms.shapes[self.id as usize].fragment
    }

    /// Whether it is an everyday word when its case is ignored, as SAW, WHO and AIDS are.
    pub fn is_ordinary_word(self) -> bool {
        let terms = &self.thesaurus.terms;
        terms.forms[self.id as usize].iter().any(|form| match terms.text.tokens(form.span) {
            &[token] => terms.is_ordinary(token),
            _ => false,
        })
    }

    /// Every candidate, best first. `dictionary` lets English word relations count.
    pub fn judgements(self, dictionary: bool) -> Vec<Judgement<'a>> {
        self.judged(None, dictionary)
    }

    /// The judgement of any other term, whether or not it would be a candidate.
    pub fn judge(self, other: Self, dictionary: bool) -> Option<Judgement<'a>> {
        self.judged(Some(other.id), dictionary).into_iter().find(|it| it.term.id == other.id)
    }

    fn judged(self, also: Option<TermId>, dictionary: bool) -> Vec<Judgement<'a>> {
        let Self { thesaurus, id } = self;
        let dictionary = dictionary && thesaurus.terms.morphology.english;
        let rewrites = thesaurus.model.rewrites();
        let nearness = Nearness::to(thesaurus, id);
        let mut found = candidates::gather(&nearness, rewrites, dictionary);
        found.extend(also.filter(|other| *other != id && !found.contains(other)));
        let signals = Comparison::new(&nearness, rewrites, dictionary).signals(&found);
        let chances = thesaurus.model.chances(&signals);
        let judge = |((&other, signals), chances): ((&TermId, &Signals), _)| {
            let (relation, chances) = classify(&thesaurus.terms, [id, other], signals, chances);
            let judgement = Judgement {
                term: thesaurus.numbered(other),
                relation,
                confidence: rounded(chances.synonym.into()),
                antonym: rounded(chances.antonym.into()),
                same_stem: thesaurus.terms.same_stems(id, other),
                accepted: false,
                attested: signals.sense.is_in_use() && signals.company.grammar > 0.75,
                defined: signals.meeting.defined > 0.0,
            };
            (chances.synonym, judgement)
        };
        let mut judged = found.iter().zip(&signals).zip(chances).map(judge).collect_vec();
        let key = |it: &Judgement<'_>| thesaurus.terms.keys.text(it.term.id);
        judged.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| key(&a.1).cmp(key(&b.1))));
        judged.into_iter().map(|(_, judgement)| judgement).collect()
    }

    /// Each form as its folded words.
    pub(crate) fn spellings(self) -> impl Iterator<Item = Vec<&'a str>> {
        let text = &self.thesaurus.terms.text;
        let forms = self.thesaurus.terms.forms[self.id as usize].iter();
        forms.map(|form| text.words_of(form.span).collect()).unique()
    }
}

impl PartialEq for Term<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl std::fmt::Debug for Term<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.text().fmt(f)
    }
}

/// Four decimals are more than the calibration can vouch for.
fn rounded(chance: f64) -> f64 {
    (chance * 1e4).round() / 1e4
}
