//! Ways to reach terms other than by their contexts.

use foldhash::HashMap;
use itertools::Itertools;
use multiversion::multiversion;
use rayon::prelude::*;

use crate::ragged::Ragged;
use crate::suggest::contexts::{Contexts, USAGE_SIZE};
use crate::suggest::letters;
use crate::suggest::terms::{Piece, TermId, Terms};

/// A term's letter trigrams, hashed to bits.
pub(super) type Signature = [u64; 4];

pub struct Lookups {
    /// How many terms, from the first, occur often enough to be found by context or spelling.
    pub recurring: usize,
    pub(super) signatures: Vec<Signature>,
    pub(super) kinds: Vec<Kind>,
    /// The recurring terms that are single words.
    pub(super) words: Vec<TermId>,
    /// Their vectors of usage, side by side for a quick scan.
    pub(super) word_usages: Vec<[i8; USAGE_SIZE]>,
    /// For each stem, the recurring terms that hold it.
    pub(super) by_stem: Ragged<TermId>,
    /// The terms that are short for something, and those that can be shortened, by first letter.
    pub(super) by_initial: HashMap<(bool, char), Vec<(TermId, u32)>>,
    /// For each entry of the dictionary, its term.
    pub by_entry: HashMap<u32, TermId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    Phrase,
    Fragment,
}

impl Lookups {
    pub fn of(terms: &Terms, contexts: &Contexts) -> Self {
        // In a small collection a word that occurs once is still worth finding.
        let fewest = if terms.fewest > 2 { terms.fewest } else { 1 };
        let all = 0..terms.len() as TermId;
        let recurring = all.take_while(|&term| terms.occurrences(term) >= fewest).count();
        let ids = 0..recurring as TermId;
        let signatures =
            ids.clone().into_par_iter().map(|it| signature(terms.keys.text(it))).collect();
        let kind = |term: TermId| match terms.is_word(term) {
            _ if terms.shapes[term as usize].fragment => Kind::Fragment,
            true => Kind::Word,
            false => Kind::Phrase,
        };
        let kinds = ids.clone().map(kind).collect_vec();
        let words: Vec<TermId> =
            ids.clone().filter(|&term| kinds[term as usize] == Kind::Word).collect();
        let word_usages = words.iter().map(|&word| contexts.usages.0[word as usize]).collect();
        let whole = ids.filter(|&term| kinds[term as usize] != Kind::Fragment);
        let by_stem = Ragged::grouped(terms.pieces.stems.len(), || {
            whole.clone().flat_map(|term| content(terms, term).map(move |piece| (piece.gist, term)))
        });
        let mut by_initial: HashMap<_, Vec<_>> = HashMap::default();
        // A modifier such as `body-centered cubic` is whole when it is what an acronym stands for.
        for term in (0..recurring as TermId).filter(|&term| !terms.shapes[term as usize].captive) {
            for short in [true, false].into_iter().filter(|&short| plays(terms, term, short)) {
                let (initials, letters) = letters_of(terms, term);
                for initial in initials {
                    by_initial.entry((short, initial)).or_default().push((term, letters));
                }
            }
        }
        let entries = terms.entries.iter().zip(0..terms.len() as TermId).rev();
        let by_entry = entries.filter_map(|(&entry, term)| Some((entry?, term))).collect();
        Self { recurring, signatures, kinds, words, word_usages, by_stem, by_initial, by_entry }
    }
}

/// Whether a term can be the short side of an abbreviation, or the long one.
pub(super) fn plays(terms: &Terms, term: TermId, short: bool) -> bool {
    let length = terms.keys.text(term).len();
    let one_token = terms.is_word(term);
    let capitals =
        terms.shapes[term as usize].named > 0.0 || terms.entries[term as usize].is_none();
    if short {
        one_token && capitals && (2..=letters::LONGEST_ABBREVIATION).contains(&length)
    } else {
        length > 5
    }
}

pub(super) fn content(terms: &Terms, term: TermId) -> impl Iterator<Item = &Piece> {
    terms.pieces.of_term(term).iter().filter(|piece| !piece.function)
}

/// The letters that an abbreviation of a term may begin with, and as bits all that it may hold.
pub(super) fn letters_of(terms: &Terms, term: TermId) -> (impl Iterator<Item = char>, u32) {
    let (key, pieces) = (terms.keys.text(term), terms.pieces.of_term(term));
    let symbol = |piece: &Piece| terms.pieces.symbol(*piece)?.chars().next();
    let letters = key.chars().chain(pieces.iter().filter_map(symbol));
    let initials = key.chars().take(1).chain(pieces.first().and_then(symbol));
    (initials, letters.fold(0, |set, letter| set | 1 << (letter as u32 % 32)))
}

pub(super) fn signature(key: &str) -> Signature {
    let mut bits = [0; 4];
    for trigram in letters::trigrams(key) {
        let bit = trigram.wrapping_mul(0x9e37_79b1) >> 24;
        bits[bit as usize / 64] |= 1 << (bit % 64);
    }
    bits
}

/// The Dice coefficient of `query` with each signature.
#[multiversion(targets = "simd")]
pub(super) fn resemblances(query: &Signature, signatures: &[Signature]) -> Vec<f32> {
    let size = |bits: &Signature| bits.iter().map(|word| word.count_ones()).sum::<u32>();
    let own = size(query);
    let mut dice = vec![0.0; signatures.len()];
    for (dice, other) in dice.iter_mut().zip(signatures) {
        let shared = size(&std::array::from_fn(|at| query[at] & other[at]));
        *dice = (2 * shared) as f32 / (own + size(other)).max(1) as f32;
    }
    dice
}
