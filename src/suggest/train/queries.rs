//! The terms that the trainer asks about.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_64;

use super::{Concepts, FOLDS};
use crate::suggest::Thesaurus;
use crate::suggest::dictionary::DICTIONARY;
use crate::suggest::letters::Abbreviation;
use crate::suggest::meeting::defined_with;
use crate::suggest::signals::difference::Alignment;
use crate::suggest::terms::TermId;

/// How many ordinary words of a corpus are asked, and as many again that have an antonym.
const ORDINARY_WORDS: usize = 400;
/// How many acronyms of a corpus are asked.
const ACRONYMS: usize = 300;

/// A term that is asked, with the terms that are its right answers.
pub struct Query {
    pub term: TermId,
    pub source: Source,
    pub fold: usize,
    pub answers: HashSet<String>,
    /// The count of its commonest answer.
    pub partner: u32,
}

/// Who says what the right answers are.
#[derive(Clone, Copy)]
pub enum Source {
    Vocabulary(usize),
    /// WordNet.
    Ordinary,
    /// A title that spells the acronym out. If `absent`, that is hidden, as most corpora lack it.
    Acronym {
        spelled: TermId,
        absent: bool,
    },
}

impl Source {
    pub fn number(self) -> i32 {
        match self {
            Self::Vocabulary(number) => number as i32,
            Self::Ordinary => -1,
            Self::Acronym { .. } => -2,
        }
    }
}

impl Query {
    /// Whether a candidate is kept from the model, as one that is neither clearly right nor wrong.
    pub fn hides(&self, thesaurus: &Thesaurus, candidate: TermId) -> bool {
        let Source::Acronym { spelled, absent } = self.source else { return false };
        let [spelled_out, other] =
            [spelled, candidate].map(|it| thesaurus.terms.pieces.of_term(it));
        let alike = 2 * Alignment::of(spelled_out, other).shared.len() >= spelled_out.len();
        if candidate == spelled { absent } else { alike }
    }
}

pub fn all(thesaurus: &Thesaurus, concepts: &Concepts) -> Vec<Query> {
    let mut queries = vocabulary_queries(thesaurus, concepts);
    queries.extend(ordinary_queries(thesaurus, &queries));
    queries.extend(acronym_queries(thesaurus, &queries));
    queries
}

fn hash(thesaurus: &Thesaurus, term: TermId) -> u64 {
    xxh3_64(thesaurus.terms.keys.text(term).as_bytes())
}

/// Terms with the same key differ only in their endings, and count as one answer.
pub fn stem_key(thesaurus: &Thesaurus, term: TermId) -> String {
    let pieces = &thesaurus.terms.pieces;
    pieces.of_term(term).iter().map(|piece| pieces.stems.text(piece.stem)).collect()
}

fn vocabulary_queries(thesaurus: &Thesaurus, concepts: &Concepts) -> Vec<Query> {
    let mut queries: HashMap<TermId, Query> = HashMap::default();
    for concept in &concepts.all {
        let found = concept.labels.iter().filter_map(|label| thesaurus.named(&label.words));
        let found = found.map(|term| (term, stem_key(thesaurus, term.id))).collect_vec();
        for (term, key) in &found {
            let query = queries.entry(term.id).or_insert_with(|| Query {
                term: term.id,
                source: Source::Vocabulary(concept.vocabulary),
                fold: concept.fold,
                answers: HashSet::default(),
                partner: 0,
            });
            for (other, other_key) in found.iter().filter(|(_, other)| other != key) {
                query.answers.insert(other_key.clone());
                query.partner = query.partner.max(other.count());
            }
        }
    }
    let terms = &thesaurus.terms;
    let asked = |query: &Query| {
        terms.occurrences(query.term) >= terms.fewest && terms.keys.text(query.term).len() > 1
    };
    queries.into_values().filter(asked).sorted_by_key(|query| query.term).collect()
}

/// Words that the dictionary knows. The vocabularies hold almost only technical nouns.
fn ordinary_queries(thesaurus: &Thesaurus, taken: &[Query]) -> Vec<Query> {
    let terms = &thesaurus.terms;
    let taken: HashSet<TermId> = taken.iter().map(|query| query.term).collect();
    let hash = |term| hash(thesaurus, term);
    let known =
        thesaurus.terms(10).filter_map(|term| Some((term.id, terms.entries[term.id as usize]?)));
    // Commoner words come first more often, as users ask for them more often.
    let draw = |term: TermId| (hash(term) >> 32) as f64 / (terms.occurrences(term) as f64).sqrt();
    let known = known.filter(|(term, _)| !taken.contains(term));
    let known = known.sorted_by(|a, b| draw(a.0).total_cmp(&draw(b.0)));
    let (plain, opposed): (Vec<_>, Vec<_>) =
        known.partition(|it| DICTIONARY.antonyms(it.1).is_empty());
    let chosen =
        [plain, opposed].into_iter().flat_map(|words| words.into_iter().take(ORDINARY_WORDS));
    let query = |(term, _)| {
        let fold = hash(term) as usize % FOLDS;
        Query { term, source: Source::Ordinary, fold, answers: HashSet::default(), partner: 0 }
    };
    chosen.map(query).collect()
}

fn acronym_queries(thesaurus: &Thesaurus, taken: &[Query]) -> Vec<Query> {
    let terms = &thesaurus.terms;
    let taken: HashSet<TermId> = taken.iter().map(|query| query.term).collect();
    let is_acronym =
        |&term: &TermId| terms.is_word(term) && terms.shapes[term as usize].named > 0.5;
    let acronyms = thesaurus.terms(5).map(|term| term.id).filter(is_acronym);
    let query = |term| {
        let fit = |&long: &TermId| {
            let fit = Abbreviation::of(terms.keys.text(term), terms, terms.pieces.of_term(long));
            fit.map_or(0.0, Abbreviation::quality)
        };
        let long = defined_with(terms, term).into_iter().filter(|long| fit(long) > 0.5);
        let spelled = long.max_by(|a, b| fit(a).total_cmp(&fit(b)))?;
        let answers = HashSet::from_iter([stem_key(thesaurus, spelled)]);
        Some([true, false].map(|absent| Query {
            term,
            source: Source::Acronym { spelled, absent },
            fold: hash(thesaurus, term) as usize % FOLDS,
            answers: answers.clone(),
            partner: terms.count(spelled),
        }))
    };
    let shuffled =
        acronyms.filter(|term| !taken.contains(term)).sorted_by_key(|&it| hash(thesaurus, it));
    shuffled.filter_map(query).take(ACRONYMS).flatten().collect()
}
