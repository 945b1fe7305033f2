//! Where a word or phrase stands in the documents, whether or not it is a term of the thesaurus.

use std::ops::Range;

use itertools::Itertools;

use crate::Result;
use crate::analysis::{Gap, Stop, Tokenizer, fold};
use crate::counts::{Index, Posting};
use crate::suggest::{Advisor, Term};

pub(super) struct Usage<'a> {
    pub term: Option<Term<'a>>,
    /// Each of its forms, as folded words.
    pub forms: Vec<Vec<String>>,
    /// The units that hold any form, in order.
    pub units: Vec<Posting<'a>>,
}

impl<'a> Usage<'a> {
    pub fn of(advisor: Advisor<'a>, text: &str) -> Result<Self> {
        let words = advisor.index.query_words(text)?;
        let term = advisor.thesaurus.term(text);
        let spellings = term.into_iter().flat_map(Term::spellings);
        let forms = spellings.map(|form| form.into_iter().map(String::from).collect());
        let forms = forms.chain([words]).unique().collect_vec();
        let mut units = forms.iter().flat_map(|form| units_with(advisor.index, form)).collect_vec();
        units.sort_by_cached_key(Posting::place);
        units.dedup_by_key(|unit| unit.place());
        Ok(Self { term, forms, units })
    }

    /// The byte ranges of its forms in `title`, in order and apart.
    pub fn places(&self, title: &str) -> Vec<Range<usize>> {
        let all = self.forms.iter().flat_map(|form| places(title, form));
        let merge = |a: Range<usize>, b: Range<usize>| match b.start < a.end {
            true => Ok(a.start..a.end.max(b.end)),
            false => Err((a, b)),
        };
        all.sorted_by_key(|place| place.start).coalesce(merge).collect()
    }
}

fn units_with<'a>(index: &'a Index, form: &[String]) -> Vec<Posting<'a>> {
    let sure =
        form.iter().filter(|it| form.len() == 1 || index.stop_list().rule(it) == Stop::Never);
    let counted: Vec<_> =
        sure.map(|word| index.counted_id(word)).collect::<Option<_>>().unwrap_or_default();
    let rarest = counted.iter().min_by_key(|&&word| index.count(word));
    let holds = |unit: &Posting<'_>| {
        counted.iter().all(|word| unit.words.contains(word))
            && (form.len() == 1 || !places(&unit.example().title, form).is_empty())
    };
    rarest.into_iter().flat_map(|&word| index.postings(word)).filter(holds).collect()
}

fn places(title: &str, form: &[String]) -> Vec<Range<usize>> {
    let mut tokens = Vec::new();
    Tokenizer::default().located(title, |token, place| {
        tokens.push((fold(token.spelling), matches!(token.gap, Gap::Space | Gap::Hyphen), place));
    });
    let runs = tokens.windows(form.len());
    runs.filter(|run| run.iter().map(|it| &it.0).eq(form) && run[1..].iter().all(|it| it.1))
        .map(|run| run[0].2.start..run[form.len() - 1].2.end)
        .collect()
}
