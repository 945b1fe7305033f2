//! The languages whose function words are known.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::token::fold;

/// A language, by its English name in lower case or its ISO 639-1 code.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema,
)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Language {
    #[serde(alias = "en")]
    English,
    #[serde(alias = "de")]
    German,
    #[serde(alias = "fr")]
    French,
}

/// The folded function words of some languages.
pub(super) fn function_words(languages: &[Language]) -> impl Iterator<Item = String> {
    let code = |language: &Language| match language {
        Language::English => "en",
        Language::German => "de",
        Language::French => "fr",
    };
    languages
        .iter()
        .flat_map(move |language| stop_words::get(code(language)))
        .map(|word| fold(word))
}

/// The main languages of a collection.
pub fn detect(units: u64, occurrences: impl Fn(&str) -> u64) -> Vec<Language> {
    let mut found = vec![Language::English];
    found.extend(
        [(Language::German, "und"), (Language::French, "les")]
            .iter()
            .filter(|(_, word)| occurrences(word) > 3 + units / 20)
            .map(|(language, _)| language),
    );
    found
}
