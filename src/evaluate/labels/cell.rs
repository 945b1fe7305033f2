//! What one cell of a table of pairs can mean.

const YES: &str = "yes y true t positive pos + x ✓ ✔ ja j wahr oui vrai si sí sim verdadero vero";
const NO: &str = "no n false f negative neg - − ✗ ✘ nein nee falsch non faux não falso";
/// As in the paper, antonyms and plurals count with the synonyms.
const YES_RELATIONS: &str = "synonym synonyms synonymous syn antonym antonyms ant opposite plural \
    variant abbreviation same equivalent accept accepted";
const NO_RELATIONS: &str = "aspect inclusion arbitrary unrelated related broader narrower different \
    other none neither random nonsynonym notsynonym notasynonym nonsynonymous notsynonymous reject \
    rejected";
const MISSING: &str = "na n/a #n/a nan null ?";

/// Names of columns, the most telling first.
const ANSWER_NAMES: &str = "positive label issynonym synonym synonyms synonymous gold truth answer \
    class same decision verdict relation category";
const RATING_NAMES: &str = "rating ratings meanrating grade degree similarity sim score mean";
const FIRST_NAMES: &str = "a word1 worda term1 terma w1 first left source word term";
const SECOND_NAMES: &str = "b word2 wordb term2 termb w2 second right target candidate synonym";

/// What a column holds.
#[derive(Clone, Copy)]
pub enum Role {
    First,
    Second,
    Answer,
    Rating,
}

impl Role {
    pub const ALL: [Self; 4] = [Self::First, Self::Second, Self::Answer, Self::Rating];

    /// How well a heading names this role, if at all; 0 is best.
    pub fn rank(self, heading: &str) -> Option<usize> {
        let names = match self {
            Self::First => FIRST_NAMES,
            Self::Second => SECOND_NAMES,
            Self::Answer => ANSWER_NAMES,
            Self::Rating => RATING_NAMES,
        };
        position(names, &squashed(heading))
    }
}

/// Whether the cell says that a pair is positive, if it says either.
pub fn answer(cell: &str) -> Option<bool> {
    plain_answer(cell).or_else(|| either(YES_RELATIONS, NO_RELATIONS, &squashed(cell)))
}

/// A yes or no, as opposed to the name of a relation.
pub fn plain_answer(cell: &str) -> Option<bool> {
    match number(cell) {
        Some(1.0) => Some(true),
        Some(0.0 | -1.0) => Some(false),
        _ => either(YES, NO, &cell.to_lowercase()),
    }
}

/// A number with a decimal point or comma, or a percentage.
pub fn number(cell: &str) -> Option<f64> {
    let (digits, scale) = cell.strip_suffix('%').map_or((cell, 1.0), |it| (it.trim_end(), 100.0));
    let value: f64 = digits.replace(',', ".").replace('−', "-").parse().ok()?;
    value.is_finite().then_some(value / scale)
}

pub fn is_missing(cell: &str) -> bool {
    cell.is_empty() || position(MISSING, &cell.to_lowercase()).is_some()
}

fn either(yes: &str, no: &str, word: &str) -> Option<bool> {
    position(yes, word).map(|_| true).or_else(|| position(no, word).map(|_| false))
}

fn position(list: &str, word: &str) -> Option<usize> {
    list.split(' ').position(|it| it == word)
}

fn squashed(cell: &str) -> String {
    cell.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
