//! Lines two terms up and compares the parts in which they differ: `renal` and `kidney` in
//! `renal failure` and `kidney failure`, or the extra word of `bronchial asthma`.

use bytemuck::{Pod, Zeroable};
use itertools::Itertools;
use serde::Serialize;

use super::Comparison;
use super::listing::Listing;
use crate::suggest::contexts::{View, cosine};
use crate::suggest::dictionary::DICTIONARY;
use crate::suggest::letters::{Abbreviation, Letters};
use crate::suggest::meeting::Meeting;
use crate::suggest::rewrites::Learned;
use crate::suggest::terms::{Piece, TermId};

/// The content pieces of two terms, sorted by whether the other has their stem.
pub struct Alignment {
    pub shared: Vec<Piece>,
    /// Those of the query alone, then those of the candidate alone.
    pub own: [Vec<Piece>; 2],
}

impl Alignment {
    pub fn of(query: &[Piece], candidate: &[Piece]) -> Self {
        let content =
            |pieces: &[Piece]| pieces.iter().copied().filter(|it| !it.function).collect_vec();
        let mut theirs = content(candidate);
        let (shared, mine) = content(query).into_iter().partition(|piece| {
            theirs.iter().position(|it| it.gist == piece.gist).map(|at| theirs.remove(at)).is_some()
        });
        Self { shared, own: [mine, theirs] }
    }
}

#[derive(Clone, Copy, Default, Pod, Zeroable, Serialize)]
#[repr(C)]
pub struct Difference {
    pub shared: f32,
    pub query_only: f32,
    pub candidate_only: f32,
    /// How rare the rarest shared word is, and the rarest and commonest of the others.
    pub shared_rarity: f32,
    pub own_rarity: f32,
    pub own_commonness: f32,
    pub same_first: f32,
    pub same_last: f32,
    /// The shared pieces are the same words, not just the same stems.
    pub same_words: f32,
    /// The cosine of the sums of their words' vectors.
    pub composed: f32,
    /// The mean and the least of each differing word's best cosine with a word of the other term.
    pub matched: f32,
    pub least_matched: f32,
    pub swap: Swap,
    pub extra: Extra,
}

/// The differing parts, when each term has one.
#[derive(Clone, Copy, Default, Pod, Zeroable, Serialize)]
#[repr(C)]
pub struct Swap {
    pub topic: f32,
    pub neighbour: f32,
    pub exact_topic: f32,
    pub exact_neighbour: f32,
    pub usage: f32,
    pub grammar: f32,
    pub named: f32,
    pub letters: Letters,
    pub abbreviation: f32,
    pub meeting: Meeting,
    pub listing: Listing,
    pub learned: Learned,
    pub learned_affix: f32,
}

/// The differing part, when one term is the other and more.
#[derive(Clone, Copy, Default, Pod, Zeroable, Serialize)]
#[repr(C)]
pub struct Extra {
    /// How close it is to the shorter term: a part that says nothing new is close.
    pub topic: f32,
    /// The share of its occurrences that are in the longer term.
    pub devoted: f32,
    pub free_right: f32,
    pub plural: f32,
    pub length: f32,
    /// Whether the dictionary has the shorter term as a kind of it.
    pub is_kind: f32,
    pub learned: Learned,
}

impl Comparison<'_> {
    pub fn difference(&self, candidate: TermId) -> Difference {
        let (terms, contexts) = (&self.thesaurus.terms, &self.thesaurus.contexts);
        let both = [self.query, candidate].map(|term| terms.pieces.of_term(term));
        let Alignment { shared, own } = Alignment::of(both[0], both[1]);
        let words =
            |pieces: &[Piece]| pieces.iter().filter_map(|&it| terms.of_pieces(&[it])).collect_vec();
        let own_words = [words(&own[0]), words(&own[1])];
        let shared_words = words(&shared);
        let rarity =
            |&word: &TermId| -(terms.occurrences(word) as f32 / terms.text.units.len() as f32).ln();
        let differing = || own_words.iter().flatten().map(rarity);
        let best_matches = [(0, 1), (1, 0)].into_iter().flat_map(|(from, to)| {
            let others = own_words[to].iter().chain(&shared_words);
            let best = move |&word| {
                others.clone().map(|&it| contexts.closeness(word, it)).fold(0.0, f32::max)
            };
            own_words[from].iter().map(best)
        });
        let best_matches = best_matches.collect_vec();
        let same = |a: Option<&Piece>, b: Option<&Piece>| {
            f32::from(a.map(|it| it.gist) == b.map(|it| it.gist))
        };
        Difference {
            shared: shared.len() as f32,
            query_only: own[0].len() as f32,
            candidate_only: own[1].len() as f32,
            shared_rarity: shared_words.iter().map(rarity).fold(0.0, f32::max),
            own_rarity: differing().fold(0.0, f32::max),
            own_commonness: differing().fold(20.0, f32::min),
            same_first: same(both[0].first(), both[1].first()),
            same_last: same(both[0].last(), both[1].last()),
            same_words: f32::from(shared.iter().all(|piece| both[1].contains(piece))),
            composed: cosine(&self.composed, &self.thesaurus.composed(candidate)),
            matched: best_matches.iter().sum::<f32>() / best_matches.len().max(1) as f32,
            least_matched: best_matches.iter().copied().fold(1.0, f32::min),
            swap: match &own {
                [mine, theirs] if !mine.is_empty() && !theirs.is_empty() => {
                    self.swap(mine, theirs, !shared.is_empty())
                }
                _ => Swap::default(),
            },
            extra: match &own {
                [mine, extra] if mine.is_empty() && !extra.is_empty() => {
                    self.extra(extra, self.query, candidate)
                }
                [extra, theirs] if theirs.is_empty() && !extra.is_empty() => {
                    self.extra(extra, candidate, self.query)
                }
                _ => Extra::default(),
            },
        }
    }

    /// Unless the parts are `inside` longer terms, they are the terms, which are compared elsewhere.
    fn swap(&self, mine: &[Piece], theirs: &[Piece], inside: bool) -> Swap {
        let (terms, contexts) = (&self.thesaurus.terms, &self.thesaurus.contexts);
        let text =
            |pieces: &[Piece]| pieces.iter().map(|&it| terms.pieces.text(it)).collect::<String>();
        let (a, b) = (text(mine), text(theirs));
        let learned = self.rewrites.swap(&self.stems(mine), &self.stems(theirs));
        let mut swap =
            Swap { learned, learned_affix: self.rewrites.affix(&a, &b), ..Swap::default() };
        if !inside {
            return swap;
        }
        swap.letters = Letters::of(&a, &b);
        let fit = Abbreviation::of(&a, terms, theirs).or_else(|| Abbreviation::of(&b, terms, mine));
        swap.abbreviation = fit.map_or(0.0, Abbreviation::quality);
        swap.listing = self.listing([&a, &b].map(|it| DICTIONARY.words.number(it)));
        if let [Some(a), Some(b)] = [&a, &b].map(|key| terms.keys.number(key)) {
            swap.topic = contexts.topics.cosine(a, b);
            swap.neighbour = contexts.neighbours.cosine(a, b);
            [swap.exact_topic, swap.exact_neighbour] =
                self.exact(a, b, [View::Topic, View::Neighbour]);
            swap.usage = contexts.usages.cosine(a, b);
            swap.grammar = contexts.grammar(a, b);
            swap.named = terms.shapes[a as usize].named.max(terms.shapes[b as usize].named);
            swap.meeting = Meeting::of(terms, a, b);
        }
        swap
    }

    fn extra(&self, extra: &[Piece], shorter: TermId, longer: TermId) -> Extra {
        let (terms, contexts) = (&self.thesaurus.terms, &self.thesaurus.contexts);
        let learned = self.rewrites.swap(&self.stems(extra), "");
        let length =
            extra.iter().map(|&piece| terms.pieces.text(piece).len()).sum::<usize>() as f32;
        let known = Extra { learned, length, ..Extra::default() };
        let Some(part) = terms.of_pieces(extra) else { return known };
        let listing = self.listing([shorter, part].map(|term| terms.entries[term as usize]));
        Extra {
            topic: contexts.topics.cosine(part, shorter),
            devoted: terms.occurrences(longer) as f32 / terms.occurrences(part) as f32,
            free_right: terms.shapes[part as usize].free[1],
            plural: terms.shapes[part as usize].plural,
            is_kind: listing.broader + listing.synonym,
            ..known
        }
    }

    fn stems(&self, pieces: &[Piece]) -> String {
        pieces.iter().map(|piece| self.thesaurus.terms.pieces.stems.text(piece.stem)).join(" ")
    }
}
