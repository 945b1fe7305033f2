//! Where a word or phrase stands in the documents, whether or not it is a term of the thesaurus.

use super::{meant_term, symbols};
use crate::analysis::term_identity;
use crate::counts::Posting;
use crate::suggest::{Advisor, Term, Wording};

pub(super) struct Usage<'a> {
    pub term: Option<Term<'a>>,
    pub wording: Wording<'a>,
    /// The units that hold any form, in order.
    pub units: Vec<Posting<'a>>,
}

impl<'a> Usage<'a> {
    /// `words` are the index's reading of `text`.
    pub fn of(advisor: Advisor<'a>, text: &str, words: &'a [String]) -> Self {
        let term = meant_term(advisor.thesaurus, text);
        let wording = Wording::written(advisor.index, words, term);
        // The index has `B*` under `B`, so only the titles can tell the two apart.
        let identity = term_identity(text);
        let is_whole = symbols(&identity).all(|symbol| words.iter().any(|it| it.contains(symbol)));
        let holds = |unit: &Posting<'_>| term_identity(&unit.example().title).contains(&identity);
        let units = wording.units().filter(|unit| is_whole || holds(unit)).collect();
        Self { term, wording, units }
    }
}
