//! The languages whose function words are known, and how to tell which a collection is written in.

mod function_words;
mod markers;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub(super) use function_words::function_words;
pub use markers::detect;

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
    #[serde(alias = "es")]
    Spanish,
    #[serde(alias = "it")]
    Italian,
    #[serde(alias = "pt")]
    Portuguese,
    #[serde(alias = "nl")]
    Dutch,
    #[serde(alias = "sv")]
    Swedish,
    #[serde(alias = "da")]
    Danish,
    #[serde(alias = "no")]
    Norwegian,
    #[serde(alias = "fi")]
    Finnish,
    #[serde(alias = "pl")]
    Polish,
    #[serde(alias = "ru")]
    Russian,
    #[serde(alias = "tr")]
    Turkish,
    #[serde(alias = "hu")]
    Hungarian,
    #[serde(alias = "ro")]
    Romanian,
    #[serde(alias = "el")]
    Greek,
    #[serde(alias = "ar")]
    Arabic,
    #[serde(alias = "id")]
    Indonesian,
    #[serde(alias = "zh")]
    Chinese,
    #[serde(alias = "ja")]
    Japanese,
    #[serde(alias = "th")]
    Thai,
}

impl Language {
    /// Its ISO 639-1 code.
    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::German => "de",
            Self::French => "fr",
            Self::Spanish => "es",
            Self::Italian => "it",
            Self::Portuguese => "pt",
            Self::Dutch => "nl",
            Self::Swedish => "sv",
            Self::Danish => "da",
            Self::Norwegian => "no",
            Self::Finnish => "fi",
            Self::Polish => "pl",
            Self::Russian => "ru",
            Self::Turkish => "tr",
            Self::Hungarian => "hu",
            Self::Romanian => "ro",
            Self::Greek => "el",
            Self::Arabic => "ar",
            Self::Indonesian => "id",
            Self::Chinese => "zh",
            Self::Japanese => "ja",
            Self::Thai => "th",
        }
    }
}
