//! CSV and JSON Lines: a row a pair, of whatever relation.

use csv::{QuoteStyle, WriterBuilder};
use serde_json::{Value, json};

use crate::export::rules::Rule;
use crate::export::{ExportReport, RuleSet};

const COLUMNS: [&str; 9] =
    ["a", "b", "relation", "one_way", "status", "confidence", "a_forms", "b_forms", "id"];
/// A spreadsheet runs a cell that begins with one of these.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

fn row(rule: &Rule) -> [Value; COLUMNS.len()] {
    let [a, b] = &rule.sides;
    [
        json!(a.text),
        json!(b.text),
        json!(rule.relation),
        json!(rule.one_way),
        json!(if rule.confidence.is_some() { "suggested" } else { "accepted" }),
        json!(rule.confidence),
        json!(a.forms[1..]),
        json!(b.forms[1..]),
        json!(rule.id),
    ]
}

pub fn json_lines(set: &RuleSet, report: &mut ExportReport) -> String {
    report.rules = set.len();
    let line = |rule| format!("{}\n", Value::from_iter(COLUMNS.into_iter().zip(row(rule))));
    set.rules.iter().map(line).collect()
}

pub fn csv(set: &RuleSet, report: &mut ExportReport) -> String {
    report.rules = set.len();
    // Quoted throughout, since some spreadsheets also split at semicolons.
    let mut table =
        WriterBuilder::new().quote_style(QuoteStyle::NonNumeric).from_writer(Vec::new());
    let rows = set.rules.iter().map(|rule| row(rule).map(|value| cell(&value)));
    for record in [COLUMNS.map(String::from)].into_iter().chain(rows) {
        table.write_record(record).expect("rows have one length, and go to memory");
    }
    String::from_utf8(table.into_inner().expect("it goes to memory")).expect("cells are text")
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) if text.starts_with(FORMULA_STARTS) => format!("'{text}"),
        Value::String(text) => text.clone(),
        Value::Array(forms) => forms.iter().map(cell).collect::<Vec<_>>().join(" | "),
        other => other.to_string(),
    }
}
