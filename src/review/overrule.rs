//! Decisions overrule the model: a rejected pair goes, and an accepted one comes first.

use std::cmp::Reverse;

use itertools::Itertools;

use super::usage::Usage;
use super::{Named, Stance, Standing};
use crate::Result;
use crate::measure::{self, MAX_LIMIT, SynonymOptions, Synonyms};
use crate::suggest::{
    self, Advisor, Evidence, Judgement, Relation, SuggestOptions, Suggestion, Suggestions, Term,
};

impl Standing {
    /// The suggestions for a word or phrase, with the decisions on it applied.
    pub(crate) fn suggestions(
        &self,
        advisor: Advisor<'_>,
        query: &str,
        options: &SuggestOptions,
    ) -> Result<Suggestions> {
        let mut reply = advisor.suggestions(query, options, |term, judged| {
            self.overrule(advisor, term, judged);
        })?;
        // The model knows no phrase that is rare or new, but a decision may name one.
        let own = Named::of(advisor.thesaurus, &reply.term);
        let unjudged = self.of(own.clone()).into_iter().filter(|(other, stance)| {
            !stance.hides() && !matches!((&own, other), (Named::Term(_), Named::Term(_)))
        });
        let rows = unjudged.filter_map(|(_, stance)| unjudged_row(advisor, stance));
        let rows = rows.filter(|row| options.relation.is_none_or(|wanted| wanted == row.relation));
        let accepted = reply.suggestions.partition_point(|row| row.accepted);
        reply.suggestions.splice(accepted..accepted, rows.take(options.limit));
        reply.suggestions.truncate(options.limit);
        reply.reason.take_if(|_| !reply.suggestions.is_empty());
        Ok(reply)
    }

    /// The screened scan, or the raw one of a small collection, with the decisions applied.
    pub(crate) fn synonyms(
        &self,
        advisor: Advisor<'_>,
        word: &str,
        options: &SynonymOptions,
    ) -> Result<Synonyms> {
        let named = |word: &str| Named::of(advisor.thesaurus, word);
        let own = named(advisor.index.word(advisor.index.resolve(word)?));
        let is_decided = !self.of(own.clone()).is_empty();
        // An accepted word may score too low for the limit, and a rejected one frees a place.
        let limit = if is_decided { MAX_LIMIT } else { options.limit };
        let wide = &SynonymOptions { limit, ..options.clone() };
        let mut reply = match suggest::can_screen(advisor.index) {
            true => advisor.synonyms(word, wide, |term, all| self.overrule(advisor, term, all))?,
            false => measure::synonyms(advisor.index, word, wide)?,
        };
        if is_decided {
            let stance = |word: &str| self.get(own.clone(), named(word));
            reply.candidates.retain(|it| !stance(&it.word).is_some_and(Stance::hides));
            reply.candidates.sort_by_cached_key(|it| stance(&it.word).is_none());
            reply.candidates.truncate(options.limit);
            if reply.candidates.is_empty() {
                reply.reason.get_or_insert("every word of the scan has been rejected".to_owned());
            }
        }
        Ok(reply)
    }

    fn overrule<'a>(&self, advisor: Advisor<'a>, term: Term<'a>, judged: &mut Vec<Judgement<'a>>) {
        let decided = self.of(term);
        if decided.is_empty() {
            return;
        }
        let proposed: foldhash::HashSet<u32> = judged.iter().map(|it| it.term.number()).collect();
        for (other, _) in decided {
            if let &Named::Term(number) = other
                && !proposed.contains(&number)
            {
                judged.push(Judgement::unjudged(
                    advisor.thesaurus.numbered(number),
                    Relation::Synonym,
                ));
            }
        }
        judged.retain_mut(|it| {
            let Some(stance) = self.get(term, it.term) else { return true };
            let models = Some(it.relation).filter(|relation| relation.is_equivalence());
            it.relation = stance.relation().or(models).unwrap_or(Relation::Synonym);
            it.accepted = true;
            (it.confidence, it.antonym) = match it.relation {
                Relation::Antonym => (0.0, 1.0),
                relation if relation.is_equivalence() => (1.0, 0.0),
                _ => (it.confidence, 0.0),
            };
            !stance.hides()
        });
        judged
            .sort_by_key(|it| Reverse((it.accepted, it.accepted && it.relation.is_equivalence())));
    }
}

/// `None` if no document holds the other term.
fn unjudged_row(advisor: Advisor<'_>, stance: &Stance) -> Option<Suggestion> {
    let words = advisor.index.query_words(stance.other()).ok()?;
    let units = Usage::of(advisor, stance.other(), &words).units;
    let relation = stance.relation().unwrap_or(Relation::Synonym);
    Some(Suggestion {
        term: stance.other().split_whitespace().join(" "),
        relation,
        confidence: relation.is_equivalence().into(),
        count: units.len() as u32,
        accepted: true,
        evidence: Evidence { term_example: Some(units.first()?.example()), ..Evidence::default() },
    })
}
