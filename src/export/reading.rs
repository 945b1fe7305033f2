//! Holds each rule against the way that an engine reads text.

use foldhash::HashSet;
use itertools::Itertools;

use super::rules::Rule;
use super::{ExportReport, RuleSet};
use crate::analysis::Language;
use crate::review::{is_letter_or_digit, symbols};

/// The words that an engine makes of a form, with spaces between them, or why it would go wrong.
pub type Reading = Result<String, String>;

/// A form that an engine reads as it is meant.
pub struct Form<'a> {
    pub text: &'a str,
    /// The same for any two forms that the engine does not tell apart.
    pub words: String,
}

/// A rule with the forms that one engine can take. Each side has one at least.
pub struct Usable<'a> {
    pub rule: &'a Rule,
    pub forms: [Vec<Form<'a>>; 2],
}

impl RuleSet {
    /// The rules that an engine can use, in order. The others go into the report.
    pub(super) fn usable(
        &self,
        report: &mut ExportReport,
        mut read: impl FnMut(&str) -> Reading,
    ) -> Vec<Usable<'_>> {
        let usable = |rule| {
            let outcome = Usable::new(rule, report, &mut read);
            outcome.map_err(|reason| report.leave_out(rule.texts(), reason)).ok()
        };
        self.rules.iter().filter_map(usable).collect()
    }
}

impl<'a> Usable<'a> {
    fn new(
        rule: &'a Rule,
        report: &mut ExportReport,
        read: &mut impl FnMut(&str) -> Reading,
    ) -> Result<Self, String> {
        if !rule.widens_searches() {
            return Err("related terms and antonyms do not stand for each other".into());
        }
        let mut form = |text: &'a str| read(text).map(|words| Form { text, words });
        let (a, b) = (form(&rule.sides[0].forms[0])?, form(&rule.sides[1].forms[0])?);
        if a.words == b.words {
            return Err("the engine reads both as the same words, and needs no rule".into());
        }
        let mut forms = [vec![a], vec![b]];
        for (at, side) in rule.sides.iter().enumerate() {
            for text in &side.forms[1..] {
                match form(text) {
                    Ok(new) if forms.iter().flatten().any(|it| it.words == new.words) => {}
                    Ok(new) => forms[at].push(new),
                    Err(reason) => report.leave_out([text, rule.texts()[1 - at]], reason),
                }
            }
        }
        Ok(Self { rule, forms })
    }

    /// The forms of both sides.
    pub fn texts(&self) -> impl Iterator<Item = &'a str> {
        self.forms.iter().flatten().map(|form| form.text)
    }
}

/// Where there is no room for all: accepted pairs first, and then the surest.
pub fn by_priority<'a, 'r>(rules: &'a [Usable<'r>]) -> Vec<&'a Usable<'r>> {
    let rank = |usable: &Usable<'_>| usable.rule.confidence.unwrap_or(f64::INFINITY);
    rules.iter().sorted_by(|a, b| rank(b).total_cmp(&rank(a))).collect()
}

/// Letter by letter, as engines do it: `str::to_lowercase` would end `pΣ` with another sigma.
pub fn lower_case(form: &str) -> String {
    form.chars().filter_map(|c| c.to_lowercase().next()).collect()
}

/// Refuses a form of which an engine would keep nothing.
pub fn check_has_words(form: &str) -> Result<(), String> {
    match form.chars().any(is_letter_or_digit) {
        true => Ok(()),
        false => Err(format!("`{form}` has no letter or digit, so the engine sees no word")),
    }
}

/// Refuses a form that an engine which keeps only words would take for another.
pub fn check_only_words(form: &str) -> Result<(), String> {
    check_has_words(form)?;
    symbols(form).next().map_or(Ok(()), |symbol| Err(dropped(symbol, form)))
}

pub fn dropped(symbol: char, form: &str) -> String {
    format!("the engine may drop the `{symbol}` of `{form}`, and match other text")
}

/// An engine's stop words: its own for English, and for other languages the lists of NLTK, which
/// mostly come from Snowball as the engines' do.
pub fn stop_words(english: &'static str, languages: &[Language]) -> HashSet<&'static str> {
    let list = |language: &Language| match language {
        Language::English => english.split_whitespace().collect(),
        Language::Chinese => Vec::new(),
        other => stop_words::lookup(other.code()).unwrap_or_default().to_vec(),
    };
    languages.iter().flat_map(list).collect()
}
