//! Every pair that a thesaurus suggests, each once: what the queue and the exports draw on.

use itertools::Itertools;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::counts::{Index, Stamp, Strings};
use crate::suggest::{Advisor, Relation, Term, Thesaurus};

/// Pairs below this confidence are not kept.
pub const CONFIDENCE_FLOOR: f64 = 0.02;

/// The suggested pairs of a collection at one version. Decisions play no part in them.
///
/// They hold no thesaurus, so they can outlive the one that judged them.
pub struct Pairs {
    /// The version that they were found at.
    pub version: u64,
    /// At least one term of each pair is in this many units.
    pub min_count: u32,
    /// Whether the English dictionary counted as a signal.
    pub dictionary: bool,
    /// The most [useful](SuggestedPair::usefulness) first.
    pub pairs: Vec<SuggestedPair>,
    /// Equal for lists that have the same pairs in the same order.
    pub(super) fingerprint: u64,
    /// The documents that they were found in.
    pub(crate) stamp: Stamp,
    /// The key of each term that a pair has.
    keys: Strings,
}

/// Two terms, which [`Pairs::terms`] finds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SuggestedPair {
    a: u32,
    b: u32,
    /// How the second relates to the first. It is never `Broader`.
    pub relation: Relation,
    /// The chance that each can stand for the other; for antonyms, that they are opposites.
    pub confidence: f64,
    /// The units that a rule would newly match: those with only one of the terms, or for a
    /// narrower term those with only that one. Antonyms and related terms make no rule.
    pub gain: u32,
}

impl SuggestedPair {
    /// Confidence, weighted by the order of magnitude of the gain. The gain itself would put
    /// every doubtful pair of common words before the sure ones.
    pub fn usefulness(&self) -> f64 {
        self.confidence * f64::from(self.gain).ln_1p()
    }
}

/// The `min_count` for a collection: 10, falling to 2 below 10,000 units.
pub fn default_min_count(index: &Index) -> u32 {
    (index.sizes().units / 1000).clamp(2, 10) as u32
}

/// What one term's list says of another.
struct Vote {
    /// The smaller number first.
    terms: [u32; 2],
    /// Of the second term to the first.
    relation: Relation,
    synonym: f64,
    antonym: f64,
}

impl Pairs {
    /// Judges every term that is in `min_count` units, on the current rayon pool.
    pub(crate) fn find(advisor: Advisor<'_>, min_count: u32, dictionary: bool) -> Self {
        let Advisor { thesaurus, index, version } = advisor;
        let asked = thesaurus.terms(min_count).collect_vec();
        let mut votes: Vec<Vote> =
            asked.par_iter().flat_map_iter(|&term| votes(term, dictionary)).collect();
        votes.par_sort_by_key(|vote| vote.terms);
        let was_asked = |term: &&u32| asked.binary_search_by_key(*term, |it| it.number()).is_ok();
        let mut pairs: Vec<SuggestedPair> = votes
            .par_chunk_by(|a, b| a.terms == b.terms)
            .filter_map(|it| joined(thesaurus, it, it[0].terms.iter().filter(was_asked).count()))
            .collect();
        pairs.par_sort_by(|a, b| {
            b.usefulness().total_cmp(&a.usefulness()).then(b.confidence.total_cmp(&a.confidence))
        });
        let mut keys = Strings::default();
        for number in pairs.iter_mut().flat_map(|pair| [&mut pair.a, &mut pair.b]) {
            *number = keys.intern(thesaurus.numbered(*number).key());
        }
        let names = pairs.iter().flat_map(|pair| [pair.a, pair.b]).map(|it| keys.text(it));
        let fingerprint = names.fold(0, |hash, key| xxh3_64_with_seed(key.as_bytes(), hash));
        Self { version, min_count, dictionary, pairs, fingerprint, stamp: index.stamp(), keys }
    }

    /// A pair's terms in this or a later thesaurus, if it still has the two: first the broader if
    /// one is, and otherwise the commoner.
    pub fn terms<'a>(
        &self,
        pair: &SuggestedPair,
        thesaurus: &'a Thesaurus,
    ) -> Option<[Term<'a>; 2]> {
        let [a, b] = [pair.a, pair.b].map(|number| thesaurus.keyed(self.keys.text(number)));
        Some([a?, b?]).filter(|[a, b]| a != b)
    }
}

impl std::fmt::Debug for Pairs {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} pairs at version {}", self.pairs.len(), self.version)
    }
}

fn votes(term: Term<'_>, dictionary: bool) -> impl Iterator<Item = Vote> {
    let judged = term.judgements(dictionary).into_iter();
    judged.filter(|it| it.confidence.max(it.antonym) >= CONFIDENCE_FLOOR).map(move |it| {
        let (terms, relation) = match (term.number(), it.term.number()) {
            (own, other) if own < other => ([own, other], it.relation),
            (own, other) => ([other, own], it.relation.reversed()),
        };
        Vote { terms, relation, synonym: it.confidence, antonym: it.antonym }
    })
}

/// A rule works both ways, so its confidence is the mean over the terms that were `asked`. One
/// whose list lacks the other counts as nought.
fn joined(thesaurus: &Thesaurus, votes: &[Vote], asked: usize) -> Option<SuggestedPair> {
    // Opposites make the worst rules, so either side's word for it is enough.
    let opposed = votes.iter().any(|vote| vote.relation == Relation::Antonym);
    let surest = votes.iter().max_by(|a, b| a.synonym.total_cmp(&b.synonym))?;
    let sum: f64 = votes.iter().map(|it| if opposed { it.antonym } else { it.synonym }).sum();
    let confidence = (sum / asked as f64 * 1e4).round() / 1e4;
    if confidence < CONFIDENCE_FLOOR {
        return None;
    }
    let [common, rare] = surest.terms.map(|number| thesaurus.numbered(number));
    let together = rare.count() - rare.count_without(common);
    let (a, b, relation) = match surest.relation {
        _ if opposed => (common, rare, Relation::Antonym),
        Relation::Broader => (rare, common, Relation::Narrower),
        relation => (common, rare, relation),
    };
    let alone = |term: Term<'_>| term.count() - together;
    let gain = match relation {
        Relation::Narrower => alone(b),
        _ if relation.is_equivalence() => alone(a) + alone(b),
        _ => 0,
    };
    Some(SuggestedPair { a: a.number(), b: b.number(), relation, confidence, gain })
}
