//! The vocabularies that have one entry a line.

use std::iter::Peekable;
use std::mem::take;
use std::str::Chars;

use super::{Allowance, Concept, OneWay, Vocabulary, VocabularyFormat, tidied};
use crate::Result;
use crate::import::malformed;

/// The lines that are neither blank nor comments, with their numbers.
pub fn entries(text: &str) -> impl Iterator<Item = (u64, &str)> {
    let lines = (1..).zip(text.lines().map(|line| line.trim_start_matches('\u{feff}')));
    lines.filter(|(_, line)| line.trim_start().chars().next().is_some_and(|first| first != '#'))
}

/// Whether tabs part the labels on more lines than Solr's commas and arrows do.
pub fn is_tabbed(text: &str) -> bool {
    let vote = |line: &str| match line.trim().split_once('\t') {
        _ if line.contains("=>") => -1,
        Some((first, rest)) if !first.ends_with(',') && !rest.trim().starts_with([',', '#']) => 1,
        _ => -i64::from(line.contains(',') && !line.ends_with('\t')),
    };
    let votes = || entries(text).map(|(_, line)| vote(line));
    votes().any(|it| it > 0) && votes().sum::<i64>() >= 0
}

pub fn tabbed(text: &str) -> Result<Vocabulary> {
    let mut allowance = Allowance::default();
    let mut concepts = Vec::new();
    for (_, line) in entries(text) {
        let cells = line.split('\t').filter(|cell| !cell.is_empty());
        let labels = cells.map(|cell| allowance.spend().map(|()| unquoted(cell)));
        concepts.push(concept(labels.collect::<Result<_>>()?));
    }
    concepts.retain(|it| !it.labels.is_empty());
    Ok(Vocabulary { format: VocabularyFormat::Tsv, concepts, one_way: Vec::new() })
}

/// A spreadsheet puts quotes around a cell that holds a comma or a quote.
fn unquoted(cell: &str) -> String {
    let inner = cell.trim().strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    inner.map_or(cell.to_owned(), |it| it.replace("\"\"", "\""))
}

pub fn solr(text: &str) -> Result<Vocabulary> {
    let mut allowance = Allowance::default();
    let (mut concepts, mut one_way) = (Vec::new(), Vec::new());
    for (number, line) in entries(text) {
        match sides(number, line, &mut allowance)? {
            (None, labels) => concepts.push(concept(labels)),
            (Some(from), to) => {
                let (from, to) = (tidied(from), tidied(to));
                if from.is_empty() || to.is_empty() {
                    return Err(malformed(number, "`=>` needs a term on each side"));
                }
                one_way.push(OneWay { from, to, narrower: false });
            }
        }
    }
    concepts.retain(|it| !it.labels.is_empty());
    Ok(Vocabulary { format: VocabularyFormat::Solr, concepts, one_way })
}

/// The labels of a rule before its `=>`, if it has one, and the others.
fn sides(
    number: u64,
    line: &str,
    allowance: &mut Allowance,
) -> Result<(Option<Vec<String>>, Vec<String>)> {
    let (mut from, mut labels, mut label) = (None, Vec::new(), String::new());
    let mut letters = line.chars().peekable();
    loop {
        let letter = letters.next();
        let arrow = letter == Some('=') && letters.next_if_eq(&'>').is_some();
        // Solr would make such a remark part of the last label, which no author means.
        let remark = letter == Some('#')
            && label.chars().next_back().is_none_or(char::is_whitespace)
            && letters.peek().is_none_or(|next| next.is_whitespace());
        match letter {
            Some('\\') => label.extend(letters.next()),
            Some(' ' | '\t') if label.is_empty() => {}
            Some('"') if label.is_empty() => {
                let unclosed =
                    || malformed(number, "a quote is not closed; write `\\\"` in a term");
                label = quoted(&mut letters).ok_or_else(unclosed)?;
            }
            Some(letter) if letter != ',' && !arrow && !remark => label.push(letter),
            _ => {
                allowance.spend()?;
                labels.push(take(&mut label));
            }
        }
        if arrow && from.replace(take(&mut labels)).is_some() {
            return Err(malformed(number, "a rule has one `=>` at most; write `\\=>` in a term"));
        }
        if letter.is_none() || remark {
            return Ok((from, labels));
        }
    }
}

/// The text up to a closing quote, which is how a spreadsheet writes a label with a comma.
fn quoted(letters: &mut Peekable<Chars<'_>>) -> Option<String> {
    let mut text = String::new();
    loop {
        match letters.next()? {
            '"' if letters.next_if_eq(&'"').is_none() => return Some(text),
            letter => text.push(letter),
        }
    }
}

fn concept(labels: Vec<String>) -> Concept {
    Concept { labels: tidied(labels), language: None }
}
