//! Pools the plurals and hyphenations of a word into one lemma.

use std::borrow::Cow;

use rust_stemmers::{Algorithm, Stemmer};

use crate::analysis::Language;
use crate::counts::Strings;
use crate::suggest::dictionary::DICTIONARY;

/// Regular English plurals, and those of Latin and Greek that are safe without a dictionary.
const ENGLISH_ENDINGS: [(&str, &str); 10] = [
    ("s", ""),
    ("ies", "y"),
    ("ses", "s"),
    ("ses", "sis"),
    ("xes", "x"),
    ("ches", "ch"),
    ("shes", "sh"),
    ("oes", "o"),
    ("ae", "a"),
    ("men", "man"),
];
/// Endings that mark number or case in other European languages; the stemmer has the last word.
const OTHER_ENDINGS: [&str; 8] = ["s", "x", "n", "e", "es", "en", "er", "ern"];
/// A word that the dictionary lists as it stands is no plural of a much rarer one (species, specie).
const RARER_SINGULAR: u64 = 20;

/// A word without its hyphens, spaces and possessive ending.
pub fn squashed(word: &str) -> Cow<'_, str> {
    const JOINERS: [char; 3] = ['-', ' ', '\''];
    if !word.contains(JOINERS) {
        return word.into();
    }
    word.split([' ', '-']).flat_map(|part| part.trim_end_matches("'s").split(JOINERS)).collect()
}

/// The grammar of a collection's main language.
pub struct Morphology {
    pub english: bool,
    stemmer: Option<Stemmer>,
}

impl Morphology {
    pub fn of(languages: &[Language]) -> Self {
        let english = languages.contains(&Language::English);
        // The stemmers go by the same names as our languages.
        let algorithm = |language| serde_json::from_value(format!("{language:?}").into()).ok();
        let algorithm =
            if english { Some(Algorithm::English) } else { languages.iter().find_map(algorithm) };
        Self { english, stemmer: algorithm.map(Stemmer::create) }
    }

    pub fn stem<'a>(&self, word: &'a str) -> Cow<'a, str> {
        self.stemmer.as_ref().map_or(word.into(), |stemmer| stemmer.stem(word))
    }

    /// What a squashed word could be the plural of.
    pub fn singulars(&self, word: &str) -> Vec<String> {
        if !self.english {
            let cut = OTHER_ENDINGS.iter().filter_map(|ending| word.strip_suffix(ending));
            let same = cut.filter(|cut| cut.len() > 2 && self.stem(cut) == self.stem(word));
            return same.map(str::to_owned).collect();
        }
        let regular = ENGLISH_ENDINGS.iter().filter_map(|(plural, singular)| {
            Some(format!("{}{singular}", word.strip_suffix(plural)?))
        });
        regular.chain(DICTIONARY.singulars(word).iter().cloned()).collect()
    }

    /// The commonest word of the collection that `word` is the plural of. `spelling` is its usual
    /// one, and `counts` has the occurrences of each of `words`.
    pub fn singular(
        &self,
        word: u32,
        spelling: &str,
        words: &Strings,
        counts: &[u64],
    ) -> Option<u32> {
        let text = words.text(word);
        // SARS is no plural, but SNPs is one, however it ends.
        let acronym = spelling.strip_suffix('s').is_some_and(|it| it.ends_with(char::is_uppercase));
        let singular_ending = ["ss", "us", "is", "ics"].iter().any(|it| text.ends_with(it));
        if spelling.ends_with(char::is_uppercase) || (singular_ending || text.len() < 4) && !acronym
        {
            let irregular = self.english && !DICTIONARY.singulars(text).is_empty();
            if !irregular || spelling.ends_with(char::is_uppercase) {
                return None;
            }
        }
        let known = self.singulars(text).into_iter().filter_map(|it| words.number(&it));
        let known = known.filter(|&it| counts[it as usize] > 0 && it != word);
        let singular = known.max_by_key(|&it| (counts[it as usize], it))?;
        let entry = |word| DICTIONARY.words.number(words.text(word)).filter(|_| self.english);
        let inflects = |entry| DICTIONARY.parts_of_speech(entry)[..2].iter().any(|&it| it > 0.0);
        let own_word = entry(word).is_some()
            && DICTIONARY.singulars(text).is_empty()
            && (counts[singular as usize] * RARER_SINGULAR < counts[word as usize]
                || !entry(singular).is_some_and(inflects));
        (acronym || !own_word).then_some(singular)
    }
}
