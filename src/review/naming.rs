//! Which term of a thesaurus a decision's text names, if any.

use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup as Group};
use itertools::Itertools;

use crate::analysis::term_identity;
use crate::analysis::{descriptor, fold};
use crate::suggest::{Term, Thesaurus};

/// What one side of a decision names.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Named {
    /// The term of the thesaurus with this number.
    Term(u32),
    /// A text that is no term of it, by its [identity](term_identity).
    Other(String),
}

impl Named {
    /// What `text` names in `thesaurus`.
    pub fn of(thesaurus: &Thesaurus, text: &str) -> Self {
        meant_term(thesaurus, text).map_or_else(|| Self::Other(term_identity(text)), Self::from)
    }
}

impl From<Term<'_>> for Named {
    fn from(term: Term<'_>) -> Self {
        Self::Term(term.number())
    }
}

/// The term of which `text` is a form. A look-up drops symbols and tries other endings, but `B*` is
/// no form of `B`, nor `AIDS` of `aid`.
pub(crate) fn meant_term<'a>(thesaurus: &'a Thesaurus, text: &str) -> Option<Term<'a>> {
    let (term, plain) = (thesaurus.term(text)?, descriptor(text));
    let fits = |form: &String| {
        symbols(form).eq(symbols(&plain))
            && (!is_acronym(&plain)
                || is_acronym(form.trim_end_matches('s'))
                || fold(form) == fold(&plain))
    };
    term.forms().iter().any(fits).then_some(term)
}

pub(crate) fn is_acronym(text: &str) -> bool {
    text.chars().all(char::is_uppercase)
}

/// The characters without which a term means something else: the `+` of `C++` and the dot of
/// `.NET`, but not the hyphen of `x-ray`.
pub(crate) fn symbols(form: &str) -> impl Iterator<Item = char> {
    let padded = [' '].into_iter().chain(form.chars()).chain([' ']);
    padded.tuple_windows().filter_map(|(before, c, after)| {
        let matters = match c {
            '-' => (before == ' ') != (after == ' '),
            '.' => before == ' ',
            '\'' | '’' => after == ' ' && before != 's',
            ' ' | ',' | ':' | '/' | '_' | '&' | '(' | ')' | '[' | ']' | '·' | '・' => false,
            _ => !is_in_word(c),
        };
        matters.then_some(c)
    })
}

/// Letters and digits, and the accents and joiners that go with them.
pub(crate) fn is_in_word(c: char) -> bool {
    is_letter_or_digit(c) || is_of(Group::Mark, c) || matches!(c, '\u{200c}' | '\u{200d}')
}

pub(crate) fn is_letter_or_digit(c: char) -> bool {
    is_of(Group::Letter.union(Group::DecimalNumber), c)
}

fn is_of(group: Group, c: char) -> bool {
    group.contains(CodePointMapData::<GeneralCategory>::new().get(c))
}
