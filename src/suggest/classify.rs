//! Names the relation of a candidate to a query, and brings their chances into line with it.

use icu_normalizer::DecomposingNormalizerBorrowed;

use super::Relation;
use super::letters::{Letters, common_ends};
use super::model::Chances;
use super::signals::Signals;
use super::signals::difference::Difference;
use super::terms::{TermId, Terms};

/// Below this chance, a pair with nothing else to show is only related.
const SYNONYM_CHANCE: f32 = 0.12;
/// From this chance on, a pair is a synonym even if one term looks like a kind of the other.
const LIKELY: f32 = 0.4;
/// From this chance on, a pair is an antonym unless it is likelier to be a synonym.
const ANTONYM_CHANCE: f32 = 0.2;
/// The least chance of being antonyms for two terms whose affixes say so.
const NEGATED: f32 = 0.6;
/// The most that an antonym, or the same word with another ending, can stand for the query.
const NEXT_TO_NONE: f32 = 0.02;
/// The most for a pair that the vocabularies sometimes join, but that no user would swap.
const DOUBTFUL: f32 = 0.1;
/// The least for one word in two notations, of which the vocabularies have too few to learn from.
const REWRITTEN: f32 = 0.78;
/// The strength from which a link in the dictionary is taken to hold.
const LISTED: f32 = 0.2;

/// Letters that differ between orthographies, such as British and American.
const RESPELLINGS: &str = "our:or ae:e oe:e is:iz ys:yz re:er ll:l ph:f gue:g mme:m nce:nse sc:sk \
    ey:ay ge:g ä:ae ö:oe ü:ue";

pub fn classify(
    terms: &Terms,
    pair: [TermId; 2],
    signals: &Signals,
    chances: Chances,
) -> (Relation, Chances) {
    let Signals { difference, listing, letters, .. } = signals;
    let negated = letters.negated.max(difference.swap.letters.negated) == 1.0;
    let chances = Chances { antonym: chances.antonym.max(f32::from(negated) * NEGATED), ..chances };
    let synonym = chances.synonym * (1.0 - chances.antonym);
    let with = |relation, synonym| (relation, Chances { synonym, ..chances });
    if chances.antonym > chances.synonym.clamp(ANTONYM_CHANCE, 0.5) {
        return with(Relation::Antonym, synonym.min(NEXT_TO_NONE));
    }
    let keys = pair.map(|term| terms.keys.text(term));
    let respelled = is_respelling(keys);
    let same_stems = terms.same_stems(pair[0], pair[1]);
    if same_stems && respelled || is_renumbering(terms, pair) {
        return with(Relation::Variant, synonym.max(REWRITTEN));
    }
    // Uranium-235 keeps the company of uranium-233, and is never the same thing.
    if same_stems || letters.digits == Letters::OTHER_DIGITS {
        return with(Relation::Related, synonym.min(NEXT_TO_NONE));
    }
    // A lone letter is a symbol, with another meaning in each title.
    let symbol = keys.iter().any(|key| key.len() == 1);
    // One title, however often it is repeated, shows no habit of use.
    let unproven =
        terms.occurrences(pair[0]) + terms.occurrences(pair[1]) < 4 && !is_abbreviation(signals);
    if symbol || !respelled && (unproven || is_derivation(signals)) || is_false_initialism(signals)
    {
        return with(Relation::Related, synonym.min(DOUBTFUL));
    }
    let own = [difference.query_only, difference.candidate_only];
    let extends =
        |side: usize| own[side] > 0.0 && own[1 - side] == 0.0 && difference.same_last > 0.0;
    // Two more words say something more, however alike the titles are.
    let much_longer = own.contains(&0.0) && own[0] + own[1] >= 2.0;
    let synonym = if much_longer { synonym.min(DOUBTFUL) } else { synonym };
    let listed = |strength: f32| strength > LISTED && listing.synonym == 0.0;
    let possible = synonym >= SYNONYM_CHANCE;
    let relation = if possible && (respelled || own == [0.0; 2]) {
        Relation::Variant
    } else if possible && is_abbreviation(signals) {
        Relation::Abbreviation
    } else if synonym < LIKELY && (extends(1) || listed(listing.narrower)) {
        Relation::Narrower
    } else if synonym < LIKELY && (extends(0) || listed(listing.broader)) {
        Relation::Broader
    } else if possible {
        Relation::Synonym
    } else {
        Relation::Related
    };
    with(relation, synonym)
}

fn is_abbreviation(signals: &Signals) -> bool {
    let Signals { abbreviation, difference, contrast, meeting, .. } = signals;
    let (fit, apart) = (abbreviation.quality(), difference.shared == 0.0);
    fit > 0.2 && contrast.short_named > 0.2 && (apart || signals.meeting.overlapping < 0.5)
        || fit > 0.6 && abbreviation.letters > 1.0 && apart && signals.letters.prefix < 3.0
        || difference.swap.abbreviation > 0.3 && difference.swap.named > 0.2
        || meeting.defined > 0.0 && contrast.short_named > 0.5 && apart
}

/// Whether initials fit, but the two terms are used so differently that neither can replace the other.
fn is_false_initialism(signals: &Signals) -> bool {
    let Signals { abbreviation, company, contrast, meeting, listing, .. } = signals;
    let unconfirmed = meeting.defined == 0.0 && listing.synonym == 0.0;
    abbreviation.letters > 0.0
        && unconfirmed
        && company.grammar < 0.5
        && contrast.least_log_count > 2.0
}

/// Whether two terms have one root in different parts of speech, as cortex and cortical do.
fn is_derivation(signals: &Signals) -> bool {
    let Signals { query, candidate, letters, listing, company, .. } = signals;
    let one_root = query.pieces + candidate.pieces == 2.0
        && letters.prefix >= if listing.derived > 0.0 { 3.0 } else { 4.0 }
        && letters.short_rest <= 4.0
        && letters.suffix < 3.0;
    let listed_apart = listing.known == 2.0 && listing.same_part < 0.6;
    // `transported` is no short form of `transport phenomena`.
    let Difference { query_only, candidate_only, same_words, .. } = signals.difference;
    let reworded_part = (query_only == 0.0) != (candidate_only == 0.0) && same_words == 0.0;
    reworded_part
        || one_root
            && (listed_apart || company.grammar < 0.7 && signals.contrast.least_log_count > 2.0)
}

/// Whether one term is a name, a hyphen and a number, and the other has that number first, as
/// nuclides do. Old and new titles differ in this, so their contexts seldom show it.
fn is_renumbering(terms: &Terms, [a, b]: [TermId; 2]) -> bool {
    let moved = |hyphenated: TermId, other: TermId| {
        let [name, number] = *terms.pieces.of_term(hyphenated) else { return false };
        let [name, number] = [name, number].map(|piece| terms.pieces.text(piece));
        number.starts_with(|it: char| it.is_ascii_digit())
            && terms.keys.text(other).strip_prefix(number) == Some(name)
            && terms.display(hyphenated).split_once('-').is_some_and(|(name, _)| {
                name.starts_with(char::is_uppercase) && terms.display(other).ends_with(name)
            })
    };
    moved(a, b) || moved(b, a)
}

/// Whether two keys are one word in two orthographies.
fn is_respelling([a, b]: [&str; 2]) -> bool {
    let (prefix, suffix) = common_ends(a, b);
    if prefix + suffix < 3 || a.len().abs_diff(b.len()) > 2 || a.len() - prefix - suffix > 3 {
        return false;
    }
    let differs_by = |a: &str, b: &str, from: &str, to: &str| {
        a.match_indices(from).any(|(at, _)| [&a[..at], to, &a[at + from.len()..]].concat() == b)
    };
    let unaccented = |text| {
        let letters = DecomposingNormalizerBorrowed::new_nfd().normalize_iter(str::chars(text));
        letters.filter(|letter| !('\u{300}'..='\u{36f}').contains(letter))
    };
    let mut respellings = RESPELLINGS.split(' ').filter_map(|it| it.split_once(':'));
    respellings.any(|(x, y)| differs_by(a, b, x, y) || differs_by(b, a, x, y))
        || unaccented(a).eq(unaccented(b))
}
