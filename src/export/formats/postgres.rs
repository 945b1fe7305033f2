//! A `dict_xsyn` rules file: a line a word, with what a search for it finds.
//!
//! Inside a text search configuration such a dictionary skips the stemmer and joins a word's
//! synonyms by AND, and on both documents and queries it chains. So the SQL leaves the
//! configuration alone, and adds a function that widens a query: it looks each word up once, and
//! lets PostgreSQL stem the result.

use foldhash::HashSet;
use itertools::Itertools;

use crate::analysis::Language;
use crate::export::reading::{self, Form, Reading};
use crate::export::table::{self, Entry};
use crate::export::{ExportReport, RuleSet};
use crate::review::is_in_word;

const SQL: &str = include_str!("postgres.sql");
/// `english.stop`
const STOP_WORDS: &str = "a about above after again against all am an and any are as at be because \
    been before being below between both but by can did do does doing don down during each few for \
    from further had has have having he her here hers herself him himself his how i if in into is \
    it its itself just me more most my myself no nor not now of off on once only or other our ours \
    ourselves out over own s same she should so some such t than that the their theirs them \
    themselves then there these they this those through to too under until up very was we were what \
    when where which while who whom why will with you your yours yourself yourselves";

pub fn write(set: &RuleSet, report: &mut ExportReport) -> String {
    let (configuration, stop_words) = match set.language() {
        Language::Chinese | Language::Japanese | Language::Polish | Language::Thai => {
            ("simple".to_owned(), HashSet::default())
        }
        other => (format!("{other:?}").to_lowercase(), reading::stop_words(STOP_WORDS, &[other])),
    };
    let mut text = format!(
        "# Written by synonymy. To install it, or a newer one:\n\
         #   cp synonymy.rules \"$(pg_config --sharedir)/tsearch_data/\"\n\
         #   sed -n 's/^#> //p' synonymy.rules | psql -1 -v ON_ERROR_STOP=1 -f -\n\
         # Then search: to_tsvector('{configuration}', title) @@ synonymy_query('words')\n"
    );
    let sql = SQL.replace("{configuration}", &configuration);
    text.extend(sql.lines().map(|line| format!("#> {line}\n")));

    let rules = set.usable(report, |form| read(form, &stop_words));
    for entry in table::entries(&rules, report, admit) {
        // The file has no phrases, so the function takes `_` for a space.
        let finds = entry.finds().map(|form| form.words.replace(' ', "_")).join(" ");
        text += &format!("{} {finds}\n", entry.key.words);
        report.rules += 1;
    }
    text
}

/// A stop word inside a phrase keeps its place, but one at either end is lost.
fn read(form: &str, stop_words: &HashSet<&str>) -> Reading {
    reading::check_only_words(form)?;
    let lower = reading::lower_case(form);
    // The default parser keeps `t-cell` and `u.s` whole, and splits `he-4`.
    let spaced = |(c, next): (char, char)| {
        if is_in_word(c) || matches!(c, '-' | '.') && next.is_alphabetic() { c } else { ' ' }
    };
    let spaced: String =
        lower.replace("'s", "").chars().chain([' ']).tuple_windows().map(spaced).collect();
    let ends = [spaced.split_whitespace().next(), spaced.split_whitespace().last()];
    match ends.into_iter().flatten().find(|word| stop_words.contains(word)) {
        Some(word) => Err(format!("PostgreSQL drops the `{word}` of `{form}` as a stop word")),
        None => Ok(lower),
    }
}

fn admit(entry: &Entry<'_>, _: &Form<'_>) -> Result<(), String> {
    let Form { text, words } = entry.key;
    match words.chars().all(is_in_word) {
        true => Ok(()),
        false => {
            Err(format!("PostgreSQL splits a search for `{text}`, and expands single words only"))
        }
    }
}
