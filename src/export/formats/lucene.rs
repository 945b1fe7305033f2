//! Solr's syntax, which Lucene, OpenSearch and Elasticsearch read too.
//!
//! A line holds one pair. Lucene joins the lines that share a term for that term alone, so they do
//! not chain. It runs each term through the analyzer, and one that fails there fails the whole file.

use std::ops::RangeInclusive;

use foldhash::HashSet;
use icu_segmenter::WordSegmenter;
use itertools::Itertools;
use serde_json::json;

use super::{ExportOptions, json_list};
use crate::export::reading::{self, Reading, Usable, by_priority};
use crate::export::{ExportReport, RuleSet};
use crate::review::is_in_word;

/// The size of a synonyms set before Elasticsearch 9.5.
const MAX_ELASTICSEARCH_RULES: usize = 10_000;
/// `EnglishAnalyzer.ENGLISH_STOP_WORDS_SET`
const STOP_WORDS: &str = "a an and are as at be but by for if in into is it no not of on or such \
    that the their then there these they this to was will with";
/// Covers the letters that came after Unicode 9, which the standard tokenizer of Lucene 8 drops.
#[rustfmt::skip]
const UNKNOWN_LETTERS: [RangeInclusive<u32>; 37] = [
    0x560..=0x560, 0x588..=0x588, 0x5ef..=0x5ef, 0x860..=0x88f, 0x8b5..=0x8c9, 0x9fc..=0x9fc,
    0xc5c..=0xc5d, 0xcdc..=0xcdd, 0xd04..=0xd04, 0xe86..=0xe86, 0xe89..=0xe89, 0xe8c..=0xe8c,
    0xe8e..=0xe93, 0xe98..=0xe98, 0xea0..=0xea0, 0xea8..=0xea9, 0xeac..=0xeac, 0x170d..=0x170d,
    0x171f..=0x171f, 0x1878..=0x1878, 0x1b4c..=0x1b4c, 0x1c89..=0x1cbf, 0x1cf2..=0x1cfa,
    0x2c2f..=0x2c2f, 0x2c5f..=0x2c5f, 0x2e2f..=0x2e2f, 0x3006..=0x3006, 0x312e..=0x312f,
    0x31bb..=0x31bf, 0x4db6..=0x4dbf, 0x9fd6..=0x9fff, 0xa7af..=0xa7f6, 0xa8fe..=0xa8fe,
    0xab66..=0xab69, 0x1_0000..=0x1_ffff, 0x2_a6d7..=0x2_a6ff, 0x2_b735..=0x10_ffff,
];

pub fn solr(set: &RuleSet, options: &ExportOptions, report: &mut ExportReport) -> String {
    let rules = usable(set, options, report);
    report.rules = rules.len();
    let mut text =
        "# Written by synonymy. Apply to queries only, with expand=true and the tokenizer of the field.\n".to_owned();
    text.extend(rules.iter().map(|rule| line(rule) + "\n"));
    text
}

pub fn elasticsearch(set: &RuleSet, options: &ExportOptions, report: &mut ExportReport) -> String {
    let rules = usable(set, options, report);
    let mut excess = HashSet::default();
    for Usable { rule, .. } in by_priority(&rules).into_iter().skip(MAX_ELASTICSEARCH_RULES) {
        let reason = format!("a synonyms set holds {MAX_ELASTICSEARCH_RULES} rules at most");
        report.leave_out(rule.texts(), reason);
        excess.insert(&rule.id);
    }
    let kept = rules.iter().filter(|it| !excess.contains(&it.rule.id));
    let items = kept.map(|it| json!({"id": it.rule.id, "synonyms": line(it)})).collect_vec();
    report.rules = items.len();
    json_list(["{\"synonyms_set\":[", "]}"], &items)
}

fn usable<'a>(
    set: &'a RuleSet,
    options: &ExportOptions,
    report: &mut ExportReport,
) -> Vec<Usable<'a>> {
    let languages = if options.stop_filter { &set.languages[..] } else { &[] };
    let stop_words = reading::stop_words(STOP_WORDS, languages);
    set.usable(report, |form| read(form, &stop_words))
}

/// As the standard tokenizer does, by Unicode's rules for word boundaries.
fn read(form: &str, stop_words: &HashSet<&str>) -> Reading {
    reading::check_only_words(form)?;
    let lower = reading::lower_case(form);
    let is_unknown = |c: &char| UNKNOWN_LETTERS.iter().any(|it| it.contains(&u32::from(*c)));
    if let Some(letter) =
        form.chars().chain(lower.chars()).filter(|c| !c.is_ascii()).find(is_unknown)
    {
        return Err(reading::dropped(letter, form));
    }
    let segmenter = WordSegmenter::new_dictionary(Default::default());
    let segments = segmenter.segment_str(&lower).tuple_windows().map(|(from, to)| &lower[from..to]);
    let words = segments.filter(|it| it.contains(is_in_word)).collect_vec();
    match words.iter().find(|word| stop_words.contains(word.trim_end_matches("'s"))) {
        Some(word) => Err(format!(
            "a stop filter would drop the `{word}` of `{form}`, and the file would fail or match \
             other text; if none runs before the synonyms, set `stop_filter=false`"
        )),
        None => Ok(words.join(" ")),
    }
}

fn line(usable: &Usable<'_>) -> String {
    // The other characters of the syntax are symbols, which no usable form has.
    let escaped = |text: &str| text.replace(',', "\\,");
    let all = usable.texts().map(escaped).join(", ");
    if !usable.rule.one_way {
        return all;
    }
    // `=>` replaces, so the left side stands on the right as well.
    format!("{} => {all}", usable.forms[0].iter().map(|form| escaped(form.text)).join(", "))
}
