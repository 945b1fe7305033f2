//! Finds a term in the collection as it is now, so that counts are current and no deleted title is
//! shown, however old the signals are.

use std::ops::Range;

use itertools::Itertools;

use super::{Term, Thesaurus};
use crate::analysis::{self, Gap, Stop, Tokenizer};
use crate::counts::{Example, Index, Posting, WordId};

impl<'a> Term<'a> {
    /// What names it in a later thesaurus too, as its number does not.
    pub(crate) fn key(self) -> &'a str {
        self.thesaurus.terms.keys.text(self.id)
    }
}

impl Thesaurus {
    /// The term that had this [`Term::key`], even if a new singular has since changed its key.
    pub(crate) fn keyed(&self, key: &str) -> Option<Term<'_>> {
        let same = self.terms.keys.number(key).map(|id| self.numbered(id));
        same.or_else(|| self.named(&[key.to_owned()]))
    }
}

/// The forms of a term, each as a sequence of folded words.
pub(crate) struct Wording<'a> {
    index: &'a Index,
    forms: Vec<Form<'a>>,
}

struct Form<'a> {
    words: Vec<&'a str>,
    /// Those of its words that the index must have counted, rarest first.
    counted: Vec<WordId>,
}

impl<'a> Wording<'a> {
    pub fn of(index: &'a Index, term: Term<'a>) -> Self {
        Self::new(index, term.spellings())
    }

    /// The `words` that a user wrote, and the forms of the term that they name, if any.
    pub fn written(index: &'a Index, words: &'a [String], term: Option<Term<'a>>) -> Self {
        let own = words.iter().map(String::as_str).collect();
        Self::new(index, term.into_iter().flat_map(Term::spellings).chain([own]).unique())
    }

    pub fn new(index: &'a Index, forms: impl Iterator<Item = Vec<&'a str>>) -> Self {
        let form = |words: Vec<&'a str>| {
            let always = words.iter().filter(|word| index.stop_list().rule(word) == Stop::Never);
            let mut counted: Vec<WordId> =
                always.map(|word| index.counted_id(word)).collect::<Option<_>>()?;
            if counted.is_empty() {
                // A function word that is written as a name, such as WHO.
                counted.push(index.counted_id(words.first()?)?);
            }
            counted.sort_by_key(|&word| index.count(word));
            Some(Form { words, counted })
        };
        Self { index, forms: forms.filter_map(form).collect() }
    }

    /// The index's numbers for the forms that are single words.
    pub fn words(&self) -> impl Iterator<Item = WordId> {
        self.forms.iter().filter(|form| form.words.len() == 1).map(|form| form.counted[0])
    }

    /// The index's numbers for the words of every form.
    pub fn parts(&self) -> impl Iterator<Item = WordId> {
        self.forms.iter().flat_map(|form| &form.words).filter_map(|word| self.index.id(word))
    }

    /// Whether any unit holds the form with these words.
    pub fn has(index: &Index, words: Vec<&str>) -> bool {
        Wording::new(index, [words].into_iter()).example().is_some()
    }

    /// The number of units that hold any form.
    pub fn count(&self) -> u32 {
        match &self.forms[..] {
            [form] if form.words.len() == 1 => self.index.count(form.counted[0]),
            _ => self.units().count() as u32,
        }
    }

    /// The first unit with the commonest form that is still there.
    pub fn example(&self) -> Option<Example> {
        self.forms.iter().find_map(|form| self.units_with(form).next()).map(|unit| unit.example())
    }

    /// The first unit that has one of the two terms in brackets after the other.
    pub fn definition(&self, other: &Self) -> Option<Example> {
        let both = self.units().filter(|unit| other.forms.iter().any(|form| form.may_be_in(unit)));
        both.map(|unit| unit.example()).find(|example| {
            let tokens = tokens(&example.title);
            let defines = |long: &Self, short: &Self| {
                let ends = long
                    .forms
                    .iter()
                    .flat_map(|it| it.starts(&tokens).map(|at| at + it.words.len()));
                let mut opened =
                    ends.filter(|&end| tokens.get(end).is_some_and(|it| it.1 == Gap::Open));
                opened.any(|end| short.forms.iter().any(|form| form.starts(&tokens).contains(&end)))
            };
            defines(self, other) || defines(other, self)
        })
    }

    /// The byte ranges of its forms in `title`, in order and apart.
    pub fn places(&self, title: &str) -> Vec<Range<usize>> {
        let (tokens, mut bytes) = (tokens(title), Vec::new());
        Tokenizer::default().located(title, |_, place| bytes.push(place));
        let all = self.forms.iter().flat_map(|form| {
            form.starts(&tokens).map(|at| bytes[at].start..bytes[at + form.words.len() - 1].end)
        });
        let merge = |a: Range<usize>, b: Range<usize>| match b.start < a.end {
            true => Ok(a.start..a.end.max(b.end)),
            false => Err((a, b)),
        };
        all.sorted_by_key(|place| place.start).coalesce(merge).collect()
    }

    /// The units that hold any form, in order.
    pub fn units(&self) -> impl Iterator<Item = Posting<'a>> {
        let each =
            self.forms.iter().map(|form| self.units_with(form).map(|unit| (unit.place(), unit)));
        each.kmerge_by(|a, b| a.0 < b.0).dedup_by(|a, b| a.0 == b.0).map(|(_, unit)| unit)
    }

    fn units_with(&self, form: &Form<'_>) -> impl Iterator<Item = Posting<'a>> {
        let holds =
            |unit: &Posting<'_>| form.starts(&tokens(&unit.example().title)).next().is_some();
        let units = self.index.postings(form.counted[0]);
        units.filter(move |unit| form.words.len() == 1 || form.may_be_in(unit) && holds(unit))
    }
}

impl Form<'_> {
    fn may_be_in(&self, unit: &Posting<'_>) -> bool {
        self.counted.iter().all(|word| unit.words.contains(word))
    }

    fn starts(&self, tokens: &[(String, Gap)]) -> impl Iterator<Item = usize> {
        tokens.windows(self.words.len()).positions(|run| {
            run.iter().map(|(word, _)| word).eq(&self.words)
                && run[1..].iter().all(|(_, gap)| matches!(gap, Gap::Space | Gap::Hyphen))
        })
    }
}

fn tokens(text: &str) -> Vec<(String, Gap)> {
    let mut tokens = Vec::new();
    Tokenizer::default()
        .tokens(text, |token| tokens.push((analysis::fold(token.spelling), token.gap)));
    tokens
}
