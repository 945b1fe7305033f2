//! What a user can set for a collection.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;
use utoipa::ToSchema;

use crate::analysis::{Language, StopWords};
use crate::counts::Rules;
use crate::measure::{Constants, Measure};
use crate::review::MAX_TERM_BYTES;
use crate::{Error, Result};

/// The most stop words that can be added and removed, together.
const MAX_STOP_WORDS: usize = 100_000;

/// A collection's settings. Whatever is left out takes its default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The languages whose function words are dropped, or just one. `null` follows the documents.
    #[serde(deserialize_with = "one_or_several")]
    pub language: Option<Vec<Language>>,
    /// The stop list and changes to it.
    pub stop_words: StopWords,
    /// For each measure, the constants to use when a request gives none.
    pub constants: BTreeMap<Measure, Constants>,
    /// The languages that are set or, failing that, found. Filled in replies, and ignored when set.
    #[schema(read_only)]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub languages_in_effect: Vec<Language>,
}

fn one_or_several<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Vec<Language>>, D::Error> {
    let list = match Value::deserialize(input)? {
        one @ Value::String(_) => Value::Array(vec![one]),
        other => other,
    };
    serde_json::from_value(list).map_err(de::Error::custom)
}

impl Settings {
    /// The settings as they are stored, unless they break a rule.
    pub(super) fn checked(mut self) -> Result<Self> {
        self.languages_in_effect.clear();
        if let Some(languages) = &mut self.language {
            if languages.is_empty() {
                let rule = "must name a language, or be null to follow the documents";
                return Err(Error::parameter("language", rule));
            }
            languages.sort_unstable();
            languages.dedup();
        }
        let StopWords { add, remove, .. } = &self.stop_words;
        if add.len() + remove.len() > MAX_STOP_WORDS
            || add.iter().chain(remove).any(|word| word.len() > MAX_TERM_BYTES)
        {
            let rule = format!("holds at most {MAX_STOP_WORDS} words of {MAX_TERM_BYTES} bytes");
            return Err(Error::parameter("stop_words", rule));
        }
        for constants in self.constants.values() {
            constants.check()?;
        }
        Ok(self)
    }

    /// The part that decides which words count.
    pub(super) fn rules(&self) -> Rules {
        Rules { languages: self.language.clone(), stop_words: self.stop_words.clone() }
    }
}
