//! Meilisearch's synonyms: a one-way list a key. It drops without a word what passes its limits.

use icu_normalizer::DecomposingNormalizerBorrowed;
use icu_properties::CodePointMapData;
use icu_properties::props::Script;
use itertools::Itertools;
use serde_json::json;

use super::json_list;
use crate::export::reading::{self, Form, Reading};
use crate::export::table::{self, Entry};
use crate::export::{ExportReport, RuleSet};
use crate::review::is_in_word;

const MAX_KEY_WORDS: usize = 3;
const MAX_SYNONYMS: usize = 50;
/// In all the synonyms of one key.
const MAX_WORDS: usize = 99;
/// Each ends a sentence for Meilisearch, and no key or phrase crosses that.
const HARD_SEPARATORS: [&str; 2] = [". ", ", "];

pub fn write(set: &RuleSet, report: &mut ExportReport) -> String {
    let rules = set.usable(report, read);
    let member = |entry: &Entry<'_>| {
        let finds = entry.finds().map(|form| form.text).collect_vec();
        format!("{}:{}", json!(entry.key.text.to_ascii_lowercase()), json!(finds))
    };
    let members = table::entries(&rules, report, admit).iter().map(member).collect_vec();
    report.rules = members.len();
    json_list(["{", "}"], &members)
}

fn read(form: &str) -> Reading {
    reading::check_only_words(form)?;
    if let Some(separator) = HARD_SEPARATORS.iter().find(|it| form.contains(**it)) {
        return Err(format!("Meilisearch matches no phrase across the `{separator}` of `{form}`"));
    }
    // Keys that differ in their accents are merged, and share the limits.
    let letters = DecomposingNormalizerBorrowed::new_nfd().normalize_iter(form.chars());
    let (mut words, mut script) = (String::new(), None);
    for c in letters.filter(|c| !('\u{300}'..='\u{36f}').contains(c)) {
        // A change of script starts a word, as in `kπ`.
        let own = CodePointMapData::<Script>::new().get(c);
        let is_neutral = [Script::Common, Script::Inherited].contains(&own);
        if !is_neutral && script.replace(own).is_some_and(|before| before != own) {
            words.push(' ');
        }
        words.push(if is_in_word(c) { c } else { ' ' });
    }
    Ok(reading::lower_case(&words).split_whitespace().join(" "))
}

fn admit(entry: &Entry<'_>, form: &Form<'_>) -> Result<(), String> {
    let length = |form: &Form<'_>| form.words.split(' ').count();
    let key = entry.key.text;
    if length(entry.key) > MAX_KEY_WORDS {
        Err(format!("Meilisearch expands no search for `{key}`, of over {MAX_KEY_WORDS} words"))
    } else if entry.finds().count() == MAX_SYNONYMS {
        Err(format!("`{key}` has the {MAX_SYNONYMS} synonyms that Meilisearch allows a term"))
    } else if entry.finds().map(length).sum::<usize>() + length(form) > MAX_WORDS {
        Err(format!("the synonyms of `{key}` would pass Meilisearch's limit of {MAX_WORDS} words"))
    } else {
        Ok(())
    }
}
