//! The numbers that describe a query and a candidate to the model.

pub mod difference;
pub mod listing;
mod sense;

use std::cell::RefCell;

use bytemuck::{Pod, Zeroable};
use foldhash::HashMap;
use serde::Serialize;
use serde_json::Value;

use self::difference::Difference;
use self::listing::Listing;
use self::sense::{SenseFit, Senses};
use super::Thesaurus;
use super::candidates::Nearness;
use super::contexts::{Probe, TOPIC_SIZE, View, quantised};
use super::dictionary::{DICTIONARY, Entry};
use super::letters::{Abbreviation, Letters};
use super::meeting::Meeting;
use super::rewrites::Rewrites;
use super::terms::TermId;

/// Everything that is known about a pair. It is all `f32`, so the model reads it as a row.
#[derive(Clone, Copy, Default, Pod, Zeroable, Serialize)]
#[repr(C)]
pub struct Signals {
    pub query: Profile,
    pub candidate: Profile,
    pub contrast: Contrast,
    pub company: Company,
    pub letters: Letters,
    pub abbreviation: Abbreviation,
    pub meeting: Meeting,
    pub listing: Listing,
    pub sense: SenseFit,
    pub difference: Difference,
    pub standing: Standing,
}

/// One term by itself. The shares are those of its `Shape`.
#[derive(Clone, Copy, Default, Pod, Zeroable, Serialize)]
#[repr(C)]
pub struct Profile {
    pub log_count: f32,
    pub pieces: f32,
    pub letters: f32,
    pub free_left: f32,
    pub free_right: f32,
    pub alone: f32,
    pub bound_left: f32,
    pub bound_right: f32,
    pub hyphenated: f32,
    pub named: f32,
    pub acronym: f32,
    pub bracketed: f32,
    pub plural: f32,
    /// Its senses in the dictionary, or -1 when that is not consulted.
    pub senses: f32,
}

/// The candidate's profile less the query's, and the extremes of the two.
#[derive(Clone, Copy, Default, Pod, Zeroable, Serialize)]
#[repr(C)]
pub struct Contrast {
    pub log_count: f32,
    pub least_log_count: f32,
    pub free_left: f32,
    pub free_right: f32,
    pub plural: f32,
    /// Shares of the one with fewer letters.
    pub short_named: f32,
    pub short_acronym: f32,
    pub short_bracketed: f32,
    /// How often the one with more letters is bound to one neighbour.
    pub long_bound: f32,
}

/// How alike their contexts are.
#[derive(Clone, Copy, Default, Pod, Zeroable, Serialize)]
#[repr(C)]
pub struct Company {
    pub topic: f32,
    pub neighbour: f32,
    pub usage: f32,
    pub exact_topic: f32,
    pub exact_neighbour: f32,
    pub exact_usage: f32,
    pub grammar: f32,
}

/// How the candidate stands among the query's others.
#[derive(Clone, Copy, Default, Pod, Zeroable, Serialize)]
#[repr(C)]
pub struct Standing {
    /// Among all words, as `Nearness::log_ranks` gives it.
    pub word_rank: f32,
    pub neighbour_word_rank: f32,
    pub usage_word_rank: f32,
    pub topic: Place,
    pub neighbour: Place,
    pub exact_topic: Place,
    pub exact_neighbour: Place,
    pub overall: Place,
    pub abbreviation: Place,
    pub swap: Place,
    pub synonym: Place,
}

/// A value's rank among the candidates that do not overlap the query, and its lead over the best.
#[derive(Clone, Copy, Default, Pod, Zeroable, Serialize)]
#[repr(C)]
pub struct Place {
    pub rank: f32,
    pub lead: f32,
}

impl Signals {
    pub fn row(&self) -> &[f32] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    /// The name of each number in a row, such as `company.topic`.
    pub fn names() -> Vec<String> {
        fn leaves(value: &Value, path: &str) -> Vec<String> {
            let Some(fields) = value.as_object() else { return vec![path[1..].to_owned()] };
            fields.iter().flat_map(|(name, it)| leaves(it, &format!("{path}.{name}"))).collect()
        }
        leaves(&serde_json::json!(Self::default()), "")
    }
}

/// A query, made ready to be compared with its candidates.
pub struct Comparison<'a> {
    thesaurus: &'a Thesaurus,
    nearness: &'a Nearness<'a>,
    rewrites: &'a Rewrites,
    query: TermId,
    dictionary: bool,
    senses: Senses,
    /// For the query, and for those of its parts that have been compared.
    probes: RefCell<HashMap<(TermId, usize), Probe>>,
    composed: [i8; TOPIC_SIZE],
}

impl<'a> Comparison<'a> {
    pub fn new(nearness: &'a Nearness<'a>, rewrites: &'a Rewrites, dictionary: bool) -> Self {
        let Nearness { thesaurus, query, .. } = *nearness;
        let (probes, composed) = (RefCell::default(), thesaurus.composed(query));
        let senses = if dictionary { Senses::of(nearness) } else { Senses::default() };
        Self { thesaurus, nearness, rewrites, query, dictionary, senses, probes, composed }
    }

    pub fn signals(&self, candidates: &[TermId]) -> Vec<Signals> {
        let query = self.profile(self.query);
        let mut rows: Vec<Signals> = candidates.iter().map(|&it| self.pair(query, it)).collect();
        place(&mut rows, |it| it.company.topic, |it| &mut it.topic);
        place(&mut rows, |it| it.company.neighbour, |it| &mut it.neighbour);
        place(&mut rows, |it| it.company.exact_topic, |it| &mut it.exact_topic);
        place(&mut rows, |it| it.company.exact_neighbour, |it| &mut it.exact_neighbour);
        place(&mut rows, |it| it.company.overall(), |it| &mut it.overall);
        let abbreviation = |it: &Signals| it.abbreviation.quality() * (0.3 + it.company.overall());
        place(&mut rows, abbreviation, |it| &mut it.abbreviation);
        let swap = |it: &Signals| it.difference.swap.topic + it.difference.swap.neighbour;
        place(&mut rows, |it| swap(it) * it.company.overall(), |it| &mut it.swap);
        place(
            &mut rows,
            |it| it.listing.synonym.sqrt() * (0.1 + it.company.overall()),
            |it| &mut it.synonym,
        );
        rows
    }

    fn pair(&self, query: Profile, term: TermId) -> Signals {
        let Thesaurus { terms, contexts, .. } = self.thesaurus;
        let candidate = self.profile(term);
        let [a, b] = [self.query, term].map(|it| terms.keys.text(it));
        let (short, long) =
            if a.len() <= b.len() { (query, candidate) } else { (candidate, query) };
        let [word_rank, neighbour_word_rank, usage_word_rank] = self.nearness.log_ranks(term);
        let views = [View::Topic, View::Neighbour, View::Usage];
        let [exact_topic, exact_neighbour, exact_usage] = self.exact(self.query, term, views);
        let abbreviation = Abbreviation::of(a, terms, terms.pieces.of_term(term))
            .or_else(|| Abbreviation::of(b, terms, terms.pieces.of_term(self.query)));
        Signals {
            query,
            candidate,
            contrast: Contrast {
                log_count: candidate.log_count - query.log_count,
                least_log_count: candidate.log_count.min(query.log_count),
                free_left: candidate.free_left - query.free_left,
                free_right: candidate.free_right - query.free_right,
                plural: candidate.plural - query.plural,
                short_named: short.named,
                short_acronym: short.acronym,
                short_bracketed: short.bracketed,
                long_bound: long.bound_left.max(long.bound_right),
            },
            company: Company {
                topic: contexts.topics.cosine(self.query, term),
                neighbour: contexts.neighbours.cosine(self.query, term),
                usage: contexts.usages.cosine(self.query, term),
                exact_topic,
                exact_neighbour,
                exact_usage,
                grammar: contexts.grammar(self.query, term),
            },
            letters: Letters::of(a, b),
            abbreviation: abbreviation.unwrap_or_default(),
            meeting: Meeting::of(terms, self.query, term),
            listing: self.listing([self.query, term].map(|it| terms.entries[it as usize])),
            sense: self.senses.fit(terms, term),
            difference: self.difference(term),
            standing: Standing {
                word_rank,
                neighbour_word_rank,
                usage_word_rank,
                ..Standing::default()
            },
        }
    }

    /// The cosines of the sparse vectors, where `mine` is the query or a part of it.
    fn exact<const N: usize>(&self, mine: TermId, theirs: TermId, views: [View; N]) -> [f32; N] {
        let mut probes = self.probes.borrow_mut();
        views.map(|view| {
            let vectors = self.thesaurus.contexts.sparse.view(view);
            let probe = probes.entry((mine, view as usize));
            probe
                .or_insert_with(|| Probe::new(&vectors[mine as usize]))
                .cosine(&vectors[theirs as usize])
        })
    }

    fn profile(&self, term: TermId) -> Profile {
        let terms = &self.thesaurus.terms;
        let shape = terms.shapes[term as usize];
        let senses =
            || terms.entries[term as usize].map_or(0, |entry| DICTIONARY.sense_count(entry));
        Profile {
            log_count: (terms.occurrences(term) as f32).ln(),
            pieces: terms.pieces.of_term(term).len() as f32,
            letters: terms.keys.text(term).len() as f32,
            free_left: shape.free[0],
            free_right: shape.free[1],
            alone: shape.alone,
            bound_left: shape.bound[0],
            bound_right: shape.bound[1],
            hyphenated: shape.hyphenated[0] + shape.hyphenated[1],
            named: shape.named,
            acronym: shape.acronym,
            bracketed: shape.bracketed,
            plural: shape.plural,
            senses: if self.dictionary { senses() as f32 } else { -1.0 },
        }
    }

    fn listing(&self, [query, candidate]: [Option<Entry>; 2]) -> Listing {
        if self.dictionary { Listing::of(query, candidate) } else { Listing::unconsulted() }
    }
}

impl Company {
    pub fn overall(&self) -> f32 {
        (self.topic + self.neighbour + self.exact_topic + self.exact_neighbour).max(0.0) / 4.0
    }
}

impl Thesaurus {
    /// The sum of the vectors of a term's words, the rarer ones weighing more.
    fn composed(&self, term: TermId) -> [i8; TOPIC_SIZE] {
        let terms = &self.terms;
        let mut sum = [0.0; TOPIC_SIZE];
        let content = terms.pieces.of_term(term).iter().filter(|piece| !piece.function);
        for word in content.filter_map(|&piece| terms.of_pieces(&[piece])) {
            let weight =
                (2.0 * terms.text.units.len() as f32 / terms.occurrences(word) as f32).ln();
            let vector = &self.contexts.topics.0[word as usize];
            sum.iter_mut().zip(vector).for_each(|(sum, &value)| *sum += weight * f32::from(value));
        }
        quantised(&sum)
    }
}

fn place(
    rows: &mut [Signals],
    value: impl Fn(&Signals) -> f32,
    slot: fn(&mut Standing) -> &mut Place,
) {
    // A term that overlaps the query shares its very titles, which is no fair contest.
    let rivals = rows.iter().filter(|row| row.meeting.overlapping < 0.5);
    let mut rivals: Vec<f32> = rivals.map(&value).collect();
    rivals.sort_unstable_by(|a, b| b.total_cmp(a));
    for row in rows {
        let own = value(row);
        let rank = rivals.partition_point(|&rival| rival > own);
        let best_other = rivals.get(usize::from(rivals.first() == Some(&own))).copied();
        *slot(&mut row.standing) =
            Place { rank: rank as f32, lead: own - best_other.unwrap_or(0.0) };
    }
}
