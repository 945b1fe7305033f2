//! Tells a collection's languages from how often it uses a few words of each.

use super::Language;

/// Fewer units than this are taken for English.
const MIN_UNITS: u64 = 10;
/// A main language has one in this many of all the markers found.
const MAIN_SHARE: u64 = 20;
/// Any language but the leading one needs more markers than a stray title or two can hold.
const MIN_SECOND_WEIGHT: u64 = 12;
/// A main language has a marker for one in this many units, so that strays do not decide in a list of keywords.
const UNITS_PER_MARKER: u64 = 50;

/// For each language, folded: common words that hardly occur in the others, and common words that it shares.
const MARKERS: [(Language, &str, &str); 22] = [
    (Language::English, "the and of with from by on for", "in to a"),
    (
        Language::German,
        "und der die das von für zur zum im mit bei eine einer ein auf über durch",
        "des den in",
    ),
    (
        Language::French,
        "et du les dans sur pour une aux au chez par avec d'",
        "de la le des l' à en un",
    ),
    (Language::Spanish, "y el los las del", "de la en para por con una un"),
    (
        Language::Italian,
        "di della delle dei degli nel nella dell' sulla alla nei",
        "e del il la le l' in per con",
    ),
    (Language::Portuguese, "do da em dos das na uma um ao", "de e a o no para com"),
    (Language::Dutch, "van het een voor bij naar op", "de en in met"),
    (Language::Swedish, "och för till att från ett av", "i en på med"),
    (Language::Danish, "af mellem efter blandt gennem ud", "og i til på med"),
    (Language::Norwegian, "av mellom etter blant gjennom ut", "og i til på med"),
    (Language::Finnish, "ja sekä ei kuin tai mitä että", "on"),
    (Language::Polish, "w z dla oraz od przez jako się", "i na do"),
    (Language::Russian, "и в на с для при по из", ""),
    (Language::Turkish, "ve bir ile için üzerine olarak", ""),
    (Language::Hungarian, "és az egy között", "a"),
    (Language::Romanian, "și şi în pentru cu din", "de la a"),
    (Language::Greek, "και του τησ των στην για", ""),
    (Language::Arabic, "في من على إلى عن بين", ""),
    (Language::Indonesian, "dan pada dalam dengan terhadap untuk yang", "di"),
    (Language::Chinese, "的 与 與 及 和 在 对 對 及其 基于 中的", ""),
    (Language::Japanese, "の に を と は が における による", ""),
    (Language::Thai, "การ ของ และ ใน ที่ ต่อ", ""),
];

/// The main languages of a collection of `units` units, in the order of [`Language`]; English if none stands out.
///
/// `occurrences` tells how often a folded word occurs other than as a name. Since nothing else is asked, the order in
/// which documents came cannot matter.
pub fn detect(units: u64, occurrences: impl Fn(&str) -> u64) -> Vec<Language> {
    if units < MIN_UNITS {
        return vec![Language::English];
    }
    let weights =
        MARKERS.map(|(language, own, shared)| (language, weight(own, shared, &occurrences)));
    let total: u64 = weights.iter().map(|(_, weight)| weight).sum();
    let leading = weights.iter().fold(0, |most, (_, weight)| most.max(*weight));
    let least = total
        .div_ceil(MAIN_SHARE)
        .max(units.div_ceil(UNITS_PER_MARKER))
        .max(MIN_SECOND_WEIGHT.min(leading));
    let main: Vec<_> = weights
        .iter()
        .filter(|(_, weight)| *weight >= least)
        .map(|(language, _)| *language)
        .collect();
    if main.is_empty() { vec![Language::English] } else { main }
}

/// The occurrences of a language's markers, as far as those of its own bear them out.
fn weight(own: &str, shared: &str, occurrences: impl Fn(&str) -> u64) -> u64 {
    let (sum, most) =
        own.split(' ').map(&occurrences).fold((0, 0), |(sum, most), n| (sum + n, n.max(most)));
    // One word proves nothing, however common: a library on El Niño is not Spanish.
    let support = sum - most;
    if support < 3 {
        return 0;
    }
    (sum + shared.split_whitespace().map(&occurrences).sum::<u64>()).min(6 * support)
}
