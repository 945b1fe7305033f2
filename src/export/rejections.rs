//! Rejected pairs as a search engine would see them, which no form or group may bring back.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use crate::analysis::term_identity;
use crate::review::{Decisions, Ruling, is_in_word, symbols};

#[derive(Debug, Default)]
pub struct Rejections(HashMap<String, HashSet<String>>);

impl Rejections {
    pub fn of(decisions: &Decisions) -> Self {
        let mut rejections = Self::default();
        for decision in decisions.iter().filter(|it| it.decision == Ruling::Reject) {
            let [a, b] = [&decision.a, &decision.b].map(|text| loosely(text));
            rejections.0.entry(a.clone()).or_default().insert(b.clone());
            rejections.0.entry(b).or_default().insert(a);
        }
        rejections
    }

    /// Whether `text` is rejected with one of `others`.
    pub fn part(&self, text: &str, others: impl IntoIterator<Item: AsRef<str>>) -> bool {
        !self.0.is_empty()
            && self.0.get(&loosely(text)).is_some_and(|rejected| {
                others.into_iter().any(|other| rejected.contains(&loosely(other.as_ref())))
            })
    }
}

/// The same for `x-ray` and `X ray`, but not for `C` and `C++`.
fn loosely(text: &str) -> String {
    let identity = term_identity(text);
    let mut words = identity.split(|c| !is_in_word(c)).filter(|word| !word.is_empty()).join(" ");
    words.extend(symbols(&identity));
    words
}
