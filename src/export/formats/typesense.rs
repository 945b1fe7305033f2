//! A synonym set of Typesense 30: an item a pair, or for a one-way pair an item a form of its root.

use itertools::Itertools;
use serde_json::{Value, json};

use super::json_list;
use crate::export::reading::{self, Reading, Usable};
use crate::export::rules::stable_id;
use crate::export::{ExportReport, RuleSet};
use crate::review::{is_in_word, symbols};

pub fn write(set: &RuleSet, report: &mut ExportReport) -> String {
    let items = set.usable(report, read).iter().flat_map(items).collect_vec();
    report.rules = items.len();
    json_list(["{\"items\":[", "]}"], &items)
}

/// Typesense splits at spaces and removes other punctuation, so `x-ray` is `xray`.
fn read(form: &str) -> Reading {
    reading::check_has_words(form)?;
    let symbols = symbols(form).collect_vec();
    if let Some(&symbol) = symbols.iter().find(|symbol| !symbol.is_ascii()) {
        return Err(reading::dropped(symbol, form));
    }
    let is_kept = |c: char| c == ' ' || is_in_word(c) || symbols.contains(&c);
    Ok(reading::lower_case(form).replace(|c| !is_kept(c), "").split_whitespace().join(" "))
}

fn items(usable: &Usable<'_>) -> Vec<Value> {
    let id = &usable.rule.id;
    let one_way = |(at, root): (usize, &reading::Form<'_>)| {
        let id = if at == 0 { id.clone() } else { stable_id('r', [id, &root.words]) };
        let others = usable.texts().filter(|text| *text != root.text).collect_vec();
        json!({"id": id, "root": root.text, "synonyms": others})
    };
    let mut items = match usable.rule.one_way {
        true => usable.forms[0].iter().enumerate().map(one_way).collect(),
        false => vec![json!({"id": id, "synonyms": usable.texts().collect_vec()})],
    };
    let symbols = usable.texts().flat_map(symbols).sorted().dedup().collect_vec();
    if !symbols.is_empty() {
        items.iter_mut().for_each(|item| item["symbols_to_index"] = json!(symbols));
    }
    items
}
