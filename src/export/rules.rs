//! Chooses the pairs that become rules, and gives each term its forms.

use std::sync::OnceLock;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use xxhash_rust::xxh3::xxh3_64;

use super::ExportReport;
use super::expand::Lexicon;
use super::rejections::Rejections;
use crate::analysis::term_identity;
use crate::analysis::{Language, StopList, descriptor, fold};
use crate::review::{
    Decision, Decisions, Named, Pairs, Ruling, Standing, SuggestedPair, is_acronym, meant_term,
    symbols,
};
use crate::suggest::{Advisor, Relation, Term};
use crate::{Error, Result};

/// Which pairs become rules. By default, the accepted ones.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, IntoParams, ToSchema)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub struct RuleOptions {
    /// Adds the undecided synonyms, variants and abbreviations that reach this confidence.
    #[param(minimum = 0, maximum = 1)]
    pub min_confidence: Option<f64>,
    /// An undecided pair needs a term that is in this many titles: 10, or fewer in a small collection.
    #[param(minimum = 1)]
    pub min_count: Option<u32>,
    /// Whether English word relations from WordNet count as a signal.
    #[param(default = true)]
    pub dictionary: bool,
}

impl Default for RuleOptions {
    fn default() -> Self {
        Self { min_confidence: None, min_count: None, dictionary: true }
    }
}

impl RuleOptions {
    pub(crate) fn check(&self) -> Result<()> {
        if self.min_confidence.is_some_and(|it| !(0.0..=1.0).contains(&it)) {
            return Err(Error::parameter("min_confidence", "must be from 0 to 1"));
        }
        if self.min_count == Some(0) {
            return Err(Error::parameter("min_count", "must be at least 1"));
        }
        Ok(())
    }
}

/// The rules of a collection at one moment. Later writes do not change them.
#[derive(Debug)]
pub struct RuleSet {
    /// In the order of their terms.
    pub(super) rules: Vec<Rule>,
    /// The pairs that no format gets.
    pub(super) withheld: ExportReport,
    pub(super) rejections: Rejections,
    pub(super) languages: Vec<Language>,
    pub(super) stop_list: StopList,
    pub(super) lexicon: OnceLock<Lexicon>,
}

/// One pair.
#[derive(Debug)]
pub(super) struct Rule {
    /// Follows from the two terms alone.
    pub id: String,
    pub sides: [Side; 2],
    /// Of the second side to the first. It is never `Broader`.
    pub relation: Relation,
    /// Whether a search for the second side does not find the first.
    pub one_way: bool,
    /// `None` if the pair is accepted.
    pub confidence: Option<f64>,
}

/// One term of a rule.
#[derive(Debug)]
pub(super) struct Side {
    /// As the decision writes it, or else the collection.
    pub text: String,
    /// `text` without markup, and then the collection's other forms of it, commonest first.
    pub forms: Vec<String>,
    pub named: Named,
    pub count: u32,
}

impl RuleSet {
    /// The rules for the accepted `decisions`, and for the undecided `suggested` pairs that reach
    /// the confidence beside them.
    pub(crate) fn build(
        advisor: Advisor<'_>,
        decisions: &Decisions,
        standing: &Standing,
        suggested: Option<(&Pairs, f64)>,
    ) -> Self {
        let Advisor { index, thesaurus, .. } = advisor;
        let mut set = Self {
            rules: Vec::new(),
            withheld: ExportReport::default(),
            rejections: Rejections::of(decisions),
            languages: index.languages().to_vec(),
            stop_list: index.stop_list().clone(),
            lexicon: OnceLock::new(),
        };
        for decision in decisions.iter().filter(|it| it.decision == Ruling::Accept) {
            set.add_accepted(advisor, standing, decision);
        }
        if let Some((pairs, floor)) = suggested {
            for pair in &pairs.pairs {
                if pair.confidence >= floor
                    && pair.relation.is_equivalence()
                    && let Some([a, b]) = pairs.terms(pair, thesaurus)
                    && standing.get(a, b).is_none()
                {
                    set.add_suggested(advisor, [a, b], pair);
                }
            }
        }
        set.rules.sort_by_cached_key(|rule| identities(&rule.sides));
        set
    }

    /// The number of pairs.
    pub fn len(&self) -> usize {
        self.rules.len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.rules.is_empty()
    }

    fn add_accepted(&mut self, advisor: Advisor<'_>, standing: &Standing, decision: &Decision) {
        let (texts, relation) = match decision.relation.unwrap_or(Relation::Synonym) {
            Relation::Broader => ([&decision.b, &decision.a], Relation::Narrower),
            relation => ([&decision.a, &decision.b], relation),
        };
        let sides = texts.map(|text| Side::new(advisor, text, meant_term(advisor.thesaurus, text)));
        let [a, b] = &sides;
        if a.named != b.named && standing.rejects(a.named.clone(), b.named.clone())
            || self.rejections.part(&a.text, [&b.text])
        {
            let reason = "the same terms are also rejected, in another form";
            return self.withheld.leave_out([&a.text, &b.text], reason);
        }
        self.add(sides, relation, decision.one_way || relation == Relation::Narrower, None);
    }

    fn add_suggested(&mut self, advisor: Advisor<'_>, terms: [Term<'_>; 2], pair: &SuggestedPair) {
        let side = |term| Some(Side::new(advisor, &advisor.forms(term).next()?, Some(term)));
        // A term may have lost its last document since the signals were built.
        let [Some(a), Some(b)] = terms.map(side) else { return };
        let sides = [a, b];
        let [a, b] = sides.each_ref().map(|side| side.text.as_str());
        if self.rejections.part(a, [b]) {
            return;
        }
        for ((term, side), other) in terms.into_iter().zip(&sides).zip([b, a]) {
            let text = &side.text;
            let is_short = pair.relation == Relation::Abbreviation && text.len() <= other.len();
            // Whatever is mostly in lower case counts as ordinary, but `2a` is no word.
            let is_word = side.forms.iter().any(|form| form.chars().all(char::is_alphabetic));
            if (is_short || is_acronym(text)) && is_word && term.is_ordinary_word() {
                let reason =
                    format!("`{text}` is also an ordinary word; accept the pair to use it");
                return self.withheld.leave_out([a, b], reason);
            }
        }
        self.add(sides, pair.relation, false, Some(pair.confidence));
    }

    /// Adds a rule, without the forms that repeat another or that would join a rejected pair.
    fn add(
        &mut self,
        mut sides: [Side; 2],
        relation: Relation,
        one_way: bool,
        confidence: Option<f64>,
    ) {
        let mut taken = sides.iter().map(|side| fold(&side.forms[0])).collect_vec();
        for side in &mut sides {
            for form in side.forms.split_off(1) {
                let folded = fold(&form);
                if !taken.contains(&folded) && !self.rejections.part(&form, &taken) {
                    taken.push(folded);
                    side.forms.push(form);
                }
            }
        }
        let id = stable_id('r', identities(&sides));
        self.rules.push(Rule { id, sides, relation, one_way, confidence });
    }
}

impl Rule {
    pub fn texts(&self) -> [&str; 2] {
        self.sides.each_ref().map(|side| side.text.as_str())
    }

    /// Whether a search for one term should find the other.
    pub fn widens_searches(&self) -> bool {
        self.relation.is_equivalence() || self.relation == Relation::Narrower
    }
}

impl Side {
    fn new<'a>(advisor: Advisor<'a>, text: &str, term: Option<Term<'a>>) -> Self {
        let words = text.split(|c: char| c.is_whitespace() || c.is_control());
        let text = words.filter(|word| !word.is_empty()).join(" ");
        let plain = descriptor(&text);
        let known = term.into_iter().flat_map(|term| advisor.forms(term));
        let known = known.filter(|form| symbols(form).eq(symbols(&plain)));
        Self {
            named: term.map_or_else(|| Named::Other(term_identity(&text)), Named::from),
            count: term.map_or(0, Term::count),
            forms: [plain.clone()].into_iter().chain(known).collect(),
            text,
        }
    }
}

fn identities(sides: &[Side; 2]) -> [String; 2] {
    let mut identities = sides.each_ref().map(|side| fold(&side.forms[0]));
    identities.sort();
    identities
}

/// A name that is the same in every export that has these `parts`.
pub(super) fn stable_id(kind: char, parts: impl IntoIterator<Item: std::fmt::Display>) -> String {
    format!("{kind}{:016x}", xxh3_64(parts.into_iter().join("\n").as_bytes()))
}
