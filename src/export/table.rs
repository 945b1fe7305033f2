//! Rules as a table from what is searched for to what that finds. One look-up cannot chain.

use std::collections::BTreeMap;

use foldhash::HashSet;
use itertools::iproduct;

use super::ExportReport;
use super::reading::{Form, Usable, by_priority};

/// What a search for one form finds.
pub struct Entry<'a> {
    pub key: &'a Form<'a>,
    /// The other terms, best first, and then their other forms.
    pub synonyms: Vec<&'a Form<'a>>,
    /// The key's own other forms.
    pub forms: Vec<&'a Form<'a>>,
}

impl<'a> Entry<'a> {
    pub fn finds(&self) -> impl Iterator<Item = &'a Form<'a>> {
        self.synonyms.iter().chain(&self.forms).copied()
    }
}

/// What goes into an entry first, since an engine may have no room for all.
#[derive(Clone, Copy, PartialEq)]
enum Round {
    Terms,
    TheirForms,
    OwnForms,
}

/// The entries in the order of their keys. `admit` says why an entry cannot take one more form.
pub fn entries<'a>(
    rules: &'a [Usable<'a>],
    report: &mut ExportReport,
    admit: impl Fn(&Entry<'_>, &Form<'_>) -> Result<(), String>,
) -> Vec<Entry<'a>> {
    let mut entries = BTreeMap::new();
    let mut tried = HashSet::default();
    let rules = by_priority(rules);
    for (round, usable) in iproduct!([Round::Terms, Round::TheirForms, Round::OwnForms], &rules) {
        let [a, b] = &usable.forms;
        for (from, to) in [(a, b), (b, a)].into_iter().take(2 - usize::from(usable.rule.one_way)) {
            let found = match round {
                Round::Terms => &to[..1],
                Round::TheirForms => &to[1..],
                Round::OwnForms => &from[..],
            };
            for (key, form) in iproduct!(from, found) {
                let new = || Entry { key, synonyms: Vec::new(), forms: Vec::new() };
                let entry = entries.entry(&key.words).or_insert_with(new);
                // A key that took no term has been reported, and its forms would add nothing.
                let is_dead = round != Round::Terms && entry.synonyms.is_empty();
                if is_dead || key.words == form.words || !tried.insert([&key.words, &form.words]) {
                    continue;
                }
                match admit(entry, form) {
                    Ok(()) if round == Round::OwnForms => entry.forms.push(form),
                    Ok(()) => entry.synonyms.push(form),
                    Err(reason) => report.leave_out([key.text, form.text], reason),
                }
            }
        }
    }
    entries.into_values().filter(|entry| !entry.synonyms.is_empty()).collect()
}
