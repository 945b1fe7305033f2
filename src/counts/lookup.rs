//! Finds the word that a user means, or says why there is none.

use std::cmp::Reverse;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Index, WordId};
use crate::analysis::{self, MAX_UNIT_BYTES, Stop};
use crate::{Code, Error, Result};

/// How many near spellings an unknown word gets.
const NEAR_SPELLINGS: usize = 5;
/// Longer words get none, as the edit distance is quadratic.
const LONGEST_MISSPELLING: usize = 64;

/// A word of the collection.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct WordCount {
    /// Its usual spelling.
    pub word: String,
    /// The number of units that hold it.
    pub count: u32,
}

impl Index {
    /// The commonest words that begin with `prefix`.
    pub fn complete(&self, prefix: &str, limit: usize) -> Vec<WordCount> {
        let prefix = analysis::term_identity(prefix);
        let found = self.words().filter(|(_, word)| word.starts_with(&prefix));
        let counted = found.map(|(id, word)| (Reverse(self.count(id)), word, id));
        let best = counted.filter(|(count, ..)| count.0 > 0).k_smallest(limit.min(self.id_limit()));
        best.map(|(count, _, id)| WordCount { word: self.spelling(id), count: count.0 }).collect()
    }

    /// The one word that `query` names, read as titles are.
    pub(crate) fn resolve(&self, query: &str) -> Result<WordId> {
        let words = self.query_words(query)?;
        let may_count = |word: &&String| self.counted_id(word).is_some() || !self.is_stopped(word);
        match words.iter().filter(may_count).unique().collect_vec()[..] {
            [] => Err(self.absent(&words[0])),
            [word] => self.counted_id(word).ok_or_else(|| self.absent(word)),
            ref several => {
                let list = several.iter().map(|word| format!("`{word}`")).join(", ");
                let detail = format!("`{query}` is several words ({list}); ask for one of them");
                let several = several.iter().map(|word| word.as_str()).collect_vec();
                Err(Error::new(Code::SeveralWords, detail).with("words", several))
            }
        }
    }

    /// The folded words of a query, at least one. A descriptor of the collection is one word.
    pub(crate) fn query_words(&self, query: &str) -> Result<Vec<String>> {
        if query.len() > MAX_UNIT_BYTES {
            let detail = format!("a query has at most {MAX_UNIT_BYTES} bytes");
            return Err(Error::new(Code::InvalidParameter, detail));
        }
        let whole = analysis::term_identity(query);
        if self.counted_id(&whole).is_some() {
            return Ok(vec![whole]);
        }
        let words = analysis::folded_words(query);
        if words.is_empty() {
            let detail = match query.trim() {
                "" => "the word is empty".to_owned(),
                signs => format!("`{signs}` holds no word"),
            };
            return Err(Error::new(Code::InvalidParameter, detail));
        }
        if self.sizes.documents == 0 {
            let detail = "the collection is empty; add documents first";
            return Err(Error::new(Code::EmptyCollection, detail));
        }
        Ok(words)
    }

    /// The number of a folded word that counts somewhere.
    pub(crate) fn counted_id(&self, word: &str) -> Option<WordId> {
        self.id(word).filter(|&id| self.count(id) > 0)
    }

    /// Why a folded word counts nowhere.
    pub(crate) fn absent(&self, word: &str) -> Error {
        if self.is_stopped(word) {
            let detail =
                format!("`{word}` is a stop word in this collection, so it is not counted");
            return Error::new(Code::StopWord, detail).with("word", word);
        }
        let near = self.near_spellings(word);
        let hint = match &near[..] {
            [] => String::new(),
            near => {
                format!("; did you mean {}?", near.iter().map(|it| format!("`{it}`")).join(", "))
            }
        };
        let detail = format!("no document holds `{word}`{hint}");
        Error::new(Code::UnknownWord, detail).with("word", word).with("near", near)
    }

    pub(crate) fn is_stopped(&self, word: &str) -> bool {
        !matches!(self.stop_list().rule(word), Stop::Never)
    }

    fn words(&self) -> impl Iterator<Item = (WordId, &str)> {
        (0..self.id_limit() as WordId).map(|id| (id, self.word(id)))
    }

    fn near_spellings(&self, word: &str) -> Vec<String> {
        if word.len() > LONGEST_MISSPELLING {
            return Vec::new();
        }
        let length = word.chars().count();
        let edits = if length <= 4 { 1 } else { 2 };
        let letters = |text: &str| text.chars().fold(0_u64, |set, c| set | 1 << (c as u32 % 64));
        let wanted = letters(word);
        let near = self.words().filter_map(|(id, other)| {
            // An edit adds or removes at most one letter each, which rules most words out cheaply.
            let possible = other.chars().count().abs_diff(length) <= edits
                && (letters(other) ^ wanted).count_ones() as usize <= 2 * edits;
            let distance = possible.then(|| strsim::osa_distance(word, other))?;
            let count = self.count(id);
            (distance <= edits && count > 0).then_some((distance, Reverse(count), other, id))
        });
        near.k_smallest(NEAR_SPELLINGS).map(|(.., id)| self.spelling(id)).collect()
    }
}
