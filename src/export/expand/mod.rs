//! Finds the rules' terms in a text, and widens it into a Boolean query.

mod lexicon;
mod query;
mod stream;

use std::borrow::Cow;
use std::ops::Range;

use foldhash::HashSet;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub(super) use self::lexicon::Lexicon;
use self::lexicon::{Listing, is_break, push_key};
pub use self::stream::{Answer, Failure, Outcome, TextFormat};
use super::RuleSet;
use crate::analysis::{Case, Gap, StopList, Tokenizer, descriptor, is_number};
use crate::{Code, Error, Result};

/// The longest text that can be expanded.
pub const MAX_TEXT_BYTES: usize = 1 << 20;

/// What the rules make of one text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Expansion<'a> {
    /// The terms that have a rule, from left to right. Of those that begin at one word, the longest.
    pub terms: Vec<FoundTerm<'a>>,
    /// The text without its stop words, as in `(tumor OR tumour) AND "stem cell"`.
    pub query: String,
}

/// One occurrence of a term.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct FoundTerm<'a> {
    /// As the text has it.
    pub text: Cow<'a, str>,
    /// How many Unicode code points stand before it.
    pub start: usize,
    /// How many stand before its end.
    pub end: usize,
    /// The same place in bytes, for slicing a `str`. It is not part of the JSON.
    #[serde(skip)]
    pub bytes: Range<usize>,
    /// What a search for it should also find: other terms, best first, and then their other forms.
    #[schema(value_type = Vec<String>)]
    pub synonyms: Cow<'a, [String]>,
    /// Its own other forms in the collection.
    #[schema(value_type = Vec<String>)]
    pub forms: Cow<'a, [String]>,
}

/// Expands texts. Keep one a thread for many texts: it reuses its buffers.
pub struct Expander<'r> {
    lexicon: &'r Lexicon,
    stop_list: &'r StopList,
    tokenizer: Tokenizer,
    words: Vec<Word>,
    /// The keys of all the words, so that any run of them is a slice.
    keys: String,
    spellings: String,
}

struct Word {
    key: Range<usize>,
    spelling: Range<usize>,
    origin: Range<usize>,
    gap: Gap,
    case: Case,
}

impl RuleSet {
    /// An expander. The first call arranges the rules for it.
    pub fn expander(&self) -> Expander<'_> {
        Expander {
            lexicon: self.lexicon.get_or_init(|| Lexicon::of(self)),
            stop_list: &self.stop_list,
            tokenizer: Tokenizer::default(),
            words: Vec::new(),
            keys: String::new(),
            spellings: String::new(),
        }
    }
}

impl<'r> Expander<'r> {
    /// The terms in `text` and its query. It fails only past [`MAX_TEXT_BYTES`].
    pub fn expand<'a>(&mut self, text: &'a str) -> Result<Expansion<'a>>
    where
        'r: 'a,
    {
        if text.len() > MAX_TEXT_BYTES {
            return Err(too_long());
        }
        self.read(text);
        let mut expansion = Expansion { terms: Vec::new(), query: String::with_capacity(256) };
        let Expansion { terms, query } = &mut expansion;
        let (mut at, mut widened) = (0, HashSet::default());
        while let Some(word) = self.words.get(at) {
            let Some((last, listing)) = self.longest(at) else {
                if !self.is_stopped(word) {
                    push_clause(query, self.spelling(word), "");
                }
                at += 1;
                continue;
            };
            let bytes = closed(text, word.origin.start..self.words[last].origin.end);
            // Once is enough, and a text cannot then make its query much larger than the rules.
            if widened.insert(std::ptr::from_ref(listing)) {
                let written = match last == at {
                    true => Cow::from(self.spelling(word)),
                    false => plain(&text[bytes.clone()]),
                };
                push_clause(query, &written, &listing.choices);
            }
            terms.push(FoundTerm::new(text, bytes, terms.last(), listing));
            at = last + 1;
        }
        if query.is_empty() {
            // A text of nothing but stop words is still a search for something.
            self.words.iter().for_each(|word| push_clause(query, self.spelling(word), ""));
        }
        Ok(expansion)
    }

    fn read(&mut self, text: &str) {
        let Self { tokenizer, words, keys, spellings, .. } = self;
        words.clear();
        keys.clear();
        spellings.clear();
        tokenizer.located(text, |token, origin| {
            let starts = (keys.len() + usize::from(!keys.is_empty()), spellings.len());
            push_key(keys, token.spelling);
            spellings.push_str(token.spelling);
            let (key, spelling) = (starts.0..keys.len(), starts.1..spellings.len());
            words.push(Word { key, spelling, origin, gap: token.gap, case: token.case });
        });
    }

    /// The longest term that begins at word `first`, and its last word.
    fn longest(&self, first: usize) -> Option<(usize, &'r Listing)> {
        let (start, mut found, mut is_punctuated) = (self.words[first].key.start, None, false);
        for (last, word) in self.words.iter().enumerate().skip(first) {
            is_punctuated |= last > first && is_break(word.gap);
            let Some(listed) = self.lexicon.0.get(&self.keys[start..word.key.end]) else { break };
            let fits = |it: &&Listing| match last == first {
                true => !self.is_mistaken_for(word, it),
                false => it.is_punctuated || !is_punctuated,
            };
            found = listed.as_ref().filter(fits).map(|listing| (last, listing)).or(found);
        }
        found
    }

    /// Whether this is the function word `it`, and the rule is about `IT`.
    fn is_mistaken_for(&self, word: &Word, listing: &Listing) -> bool {
        let is_meant = word.case == Case::Named
            || self.words.len() == 1 && self.spelling(word) == listing.text;
        !is_meant
            && listing.text.contains(char::is_uppercase)
            && self.stop_list.is_function_word(&self.keys[word.key.clone()])
    }

    /// Numbers are not counted in a collection, but they do belong to a search.
    fn is_stopped(&self, word: &Word) -> bool {
        let key = &self.keys[word.key.clone()];
        self.stop_list.rule(key).drops(word.case) && !is_number(key)
    }

    fn spelling(&self, word: &Word) -> &str {
        &self.spellings[word.spelling.clone()]
    }
}

impl<'a> FoundTerm<'a> {
    fn new(
        text: &'a str,
        bytes: Range<usize>,
        before: Option<&Self>,
        listing: &'a Listing,
    ) -> Self {
        let (counted, characters) = before.map_or((0, 0), |it| (it.bytes.start, it.start));
        let start = characters + text[counted..bytes.start].chars().count();
        let own = &text[bytes.clone()];
        Self {
            text: own.into(),
            start,
            end: start + own.chars().count(),
            bytes,
            synonyms: listing.synonyms.as_slice().into(),
            forms: listing.forms.as_slice().into(),
        }
    }
}

/// Takes in the bracket that ends a term such as `SU(3)`.
fn closed(text: &str, Range { start, end }: Range<usize>) -> Range<usize> {
    start..end + usize::from(text[end..].starts_with(')') && text[start..end].contains('('))
}

/// A phrase without its markup.
fn plain(phrase: &str) -> Cow<'_, str> {
    let is_plain = phrase.bytes().all(|it| it.is_ascii_alphanumeric() || b" -".contains(&it));
    if is_plain { phrase.into() } else { descriptor(phrase).into() }
}

fn push_clause(query: &mut String, text: &str, choices: &str) {
    if !query.is_empty() {
        query.push_str(" AND ");
    }
    if choices.is_empty() {
        return query::push_quoted(query, text);
    }
    query.push('(');
    query::push_quoted(query, text);
    query.extend([choices, ")"]);
}

fn too_long() -> Error {
    let detail = format!("the text is over {} MiB long; send it in parts", MAX_TEXT_BYTES >> 20);
    Error::new(Code::TooLarge, detail).with("limit", MAX_TEXT_BYTES)
}
