//! Finds every word, and every phrase that recurs, with all the places where it stands.

use rayon::prelude::*;

use super::text::{Lemma, Text};
use super::token::{Role, Span, Token};
use crate::analysis::Gap;
use crate::ragged::Ragged;

/// The most tokens in a phrase.
pub const LONGEST_PHRASE: usize = 5;

/// A row for each sequence of lemmas that can be a term, in an order that the text alone decides.
pub fn occurrences(text: &Text, fewest: usize, connectors: &[Lemma]) -> Vec<Ragged<Span>> {
    let words = Ragged::grouped(text.lemma_limit(), || {
        text.units.iter().zip(0..).flat_map(|(tokens, unit)| {
            let content = tokens.iter().zip(0..).filter(|(token, _)| token.role() == Role::Content);
            content.map(move |(&it, start)| (text.lemma(it), Span { unit, start, end: start + 1 }))
        })
    });
    let miner = Miner { text, fewest, connectors };
    let grow = |mut found: Ragged<Span>, lemma: usize| {
        miner.grow(&words[lemma], &mut found);
        found
    };
    (0..words.len()).into_par_iter().with_max_len(64).fold(Ragged::default, grow).collect()
}

struct Miner<'a> {
    text: &'a Text,
    fewest: usize,
    /// The function words that may stand inside a phrase without hyphens, as `of` does.
    connectors: &'a [Lemma],
}

impl Miner<'_> {
    /// Records the occurrences of one sequence, then those of each longer one that begins with it.
    fn grow(&self, spans: &[Span], found: &mut Ragged<Span>) {
        let Some(&first) = spans.first() else { return };
        let length = first.range().len();
        if self.text.tokens(first)[length - 1].role() != Role::Function {
            found.push(spans);
        }
        if spans.len() < self.fewest || length == LONGEST_PHRASE {
            return;
        }
        let mut longer: Vec<(u64, Span)> = Vec::new();
        self.text.visit(spans, |span, unit| longer.extend(self.extended(span, unit)));
        longer.sort_unstable_by_key(|&(next, _)| next);
        let groups = longer.chunk_by(|a, b| a.0 >> 32 == b.0 >> 32);
        for group in groups.filter(|group| group.len() >= self.fewest) {
            let mut spans: Vec<Span> = group.iter().map(|&(_, span)| span).collect();
            spans.sort_unstable();
            self.grow(&spans, found);
        }
    }

    /// The span with one more token, under a sort key of that token's lemma and then the unit.
    fn extended(&self, span: Span, unit: &[Token]) -> Option<(u64, Span)> {
        let next = *unit.get(usize::from(span.end))?;
        let (lemma, function) = (self.text.lemma(next), next.role() == Role::Function);
        let allowed = !function || next.follows(Gap::Hyphen) || self.connectors.contains(&lemma);
        let key = u64::from(lemma << 1 | u32::from(function)) << 32 | u64::from(span.unit);
        (next.is_joined() && allowed).then_some((key, Span { end: span.end + 1, ..span }))
    }
}
