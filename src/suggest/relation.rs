//! How a suggested term relates to the query.

use icu_normalizer::DecomposingNormalizerBorrowed;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::model::Chances;
use super::signals::Signals;
use super::signals::letters::common_ends;
use super::terms::{TermId, Terms};

/// How a term relates to the one that was asked for.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Relation {
    /// Another term for the same thing.
    Synonym,
    /// Another spelling or word order of the same term.
    Variant,
    /// One of the two is short for the other.
    Abbreviation,
    /// The opposite.
    Antonym,
    /// A kind of what was asked for.
    Narrower,
    /// What was asked for is a kind of this.
    Broader,
    /// Close in use, but none of the above.
    Related,
}

impl Relation {
    /// Whether each term can stand for the other.
    pub fn is_equivalence(self) -> bool {
        matches!(self, Self::Synonym | Self::Variant | Self::Abbreviation)
    }

    /// The same relation, seen from the other term.
    #[must_use]
    pub fn reversed(self) -> Self {
        match self {
            Self::Narrower => Self::Broader,
            Self::Broader => Self::Narrower,
            symmetric => symmetric,
        }
    }
}

/// Below this chance, a pair with nothing else to show is only related.
const SYNONYM_CHANCE: f32 = 0.12;
/// From this chance on, a pair is an antonym unless it is likelier to be a synonym.
const ANTONYM_CHANCE: f32 = 0.2;
/// The most that an antonym, or the same word with another ending, can stand for the query.
const NEXT_TO_NONE: f32 = 0.02;
/// The strength from which a link in the dictionary is taken to hold.
const LISTED: f32 = 0.2;

/// Names the relation of a candidate to a query, and brings their chances into line with it.
pub(super) fn classify(
    terms: &Terms,
    [query, candidate]: [TermId; 2],
    signals: &Signals,
    chances: Chances,
) -> (Relation, Chances) {
    let Signals { difference, listing, meeting, .. } = signals;
    let synonym = chances.synonym * (1.0 - chances.antonym);
    let capped = Chances { synonym: synonym.min(NEXT_TO_NONE), ..chances };
    if chances.antonym >= ANTONYM_CHANCE && chances.antonym > chances.synonym
        || chances.antonym > 0.5
    {
        return (Relation::Antonym, capped);
    }
    let respelled = is_respelling(terms.keys.text(query), terms.keys.text(candidate));
    if terms.same_stems(query, candidate) && !respelled {
        return (Relation::Related, capped);
    }
    let reordered = difference.query_only + difference.candidate_only == 0.0;
    let shortened = signals.abbreviation.quality() > 0.3 && signals.contrast.short_named > 0.2
        || signals.abbreviation.quality() > 0.6
            && signals.abbreviation.letters > 1.0
            && difference.shared == 0.0
        || difference.swap.abbreviation > 0.3 && difference.swap.named > 0.2
        || meeting.defined > 0.0 && signals.contrast.short_named > 0.5 && difference.shared == 0.0;
    let kind_of = |own: f32, other: f32| own > 0.0 && other == 0.0 && difference.same_last > 0.0;
    let relation = match () {
        () if synonym >= SYNONYM_CHANCE && (respelled || reordered) => Relation::Variant,
        () if synonym >= SYNONYM_CHANCE && shortened => Relation::Abbreviation,
        () if synonym >= 0.4 => Relation::Synonym,
        () if kind_of(difference.candidate_only, difference.query_only) => Relation::Narrower,
        () if kind_of(difference.query_only, difference.candidate_only) => Relation::Broader,
        () if listing.narrower > LISTED.max(listing.synonym) => Relation::Narrower,
        () if listing.broader > LISTED.max(listing.synonym) => Relation::Broader,
        () if synonym >= SYNONYM_CHANCE => Relation::Synonym,
        () => Relation::Related,
    };
    (relation, Chances { synonym, ..chances })
}

/// Whether two keys are one word in two orthographies, such as British and American.
fn is_respelling(a: &str, b: &str) -> bool {
    const ALTERNATIVES: [(&str, &str); 17] = [
        ("our", "or"),
        ("ae", "e"),
        ("oe", "e"),
        ("is", "iz"),
        ("ys", "yz"),
        ("re", "er"),
        ("ll", "l"),
        ("ph", "f"),
        ("gue", "g"),
        ("mme", "m"),
        ("nce", "nse"),
        ("sc", "sk"),
        ("ey", "ay"),
        ("ge", "g"),
        ("ä", "ae"),
        ("ö", "oe"),
        ("ü", "ue"),
    ];
    let (prefix, suffix) = common_ends(a, b);
    let differs_by = |a: &str, b: &str, from: &str, to: &str| {
        let places = a.match_indices(from).map(|(at, _)| (&a[..at], &a[at + from.len()..]));
        places.into_iter().any(|(before, after)| {
            b.strip_prefix(before).and_then(|it| it.strip_prefix(to)) == Some(after)
        })
    };
    let unaccented = |text| {
        let letters = DecomposingNormalizerBorrowed::new_nfd().normalize_iter(str::chars(text));
        letters.filter(|letter| !('\u{300}'..='\u{36f}').contains(letter))
    };
    prefix + suffix >= 3
        && a.len().abs_diff(b.len()) <= 2
        && (ALTERNATIVES.iter().any(|(x, y)| differs_by(a, b, x, y) || differs_by(b, a, x, y))
            || unaccented(a).eq(unaccented(b)))
}
