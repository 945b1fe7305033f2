//! The paper's scan, over only the words that the signals find plausible.

use foldhash::HashMap;
use itertools::Itertools;

use super::live::Wording;
use super::{Advisor, DEFAULT_MIN_CONFIDENCE, Judgement, Term};
use crate::Result;
use crate::counts::{Index, WordId};
use crate::measure::{self, SynonymOptions, Synonyms};

/// With fewer units than this, contexts are too thin to rule a word out.
const FEWEST_UNITS: u64 = 1000;
/// The least chance of being a synonym, an antonym or another form that passes the screen.
const PLAUSIBLE: f64 = 0.05;

/// Whether a collection is large enough for the screen.
pub fn can_screen(index: &Index) -> bool {
    index.sizes().units >= FEWEST_UNITS
}

impl<'a> Advisor<'a> {
    /// The screened scan, after `review` has had its say on the word's judgements.
    pub fn synonyms(
        self,
        query: &str,
        options: &SynonymOptions,
        review: impl FnOnce(Term<'a>, &mut Vec<Judgement<'a>>),
    ) -> Result<Synonyms> {
        options.check()?;
        let index = self.index;
        let word = index.resolve(query)?;
        let version = Some(self.signals_version());
        let Some(term) = self.thesaurus.named(&[index.word(word).to_owned()]) else {
            let mut raw = measure::ranked(index, word, None, options);
            let note =
                "the word is newer than the signals, so nothing is screened out; see `fresh`";
            raw.reason.get_or_insert(note.to_owned());
            return Ok(Synonyms { version, ..raw });
        };
        let mut judged = term.judgements(options.dictionary);
        review(term, &mut judged);
        let words = |term| Wording::of(index, term).words().filter(|&it| it != word).collect_vec();
        let others = judged.iter().filter(|it| it.attested || it.plausibility() >= PLAUSIBLE);
        let plausible =
            [(term, 1.0)].into_iter().chain(others.map(|it| (it.term, it.plausibility())));
        let chances = plausible
            .flat_map(|(term, chance)| words(term).into_iter().map(move |it| (it, chance)));
        let (among, chances): (Vec<WordId>, HashMap<String, f64>) =
            chances.map(|(word, chance)| (word, (index.spelling(word), chance))).unzip();

        let mut reply = measure::ranked(index, word, Some(&among), options);
        for candidate in &mut reply.candidates {
            candidate.confidence = chances.get(&candidate.word).copied();
        }
        let good = judged.iter().filter(|it| it.confidence >= DEFAULT_MIN_CONFIDENCE);
        let good = good.filter_map(|it| words(it.term).first().copied()).collect_vec();
        let together = good.iter().filter(|&&it| index.together(word, it) > options.max_together);
        reply.co_occurring = together.map(|&it| index.spelling(it)).collect();
        reply.reason = if !good.is_empty() && good.len() == reply.co_occurring.len() {
            let names = reply.co_occurring.iter().map(|it| format!("`{it}`")).join(", ");
            Some(format!(
                "the likely synonyms all co-occur with `{}`: {names}; suggestions include them",
                reply.word
            ))
        } else {
            let none = "no plausible word passes the scan; `screen=false` gives the raw one";
            reply.candidates.is_empty().then(|| none.to_owned())
        };
        Ok(Synonyms { version, ..reply })
    }
}
