//! The rules, arranged so that finding a term in a text takes one look-up a word.

use foldhash::HashMap;

use super::query;
use crate::analysis::{Gap, Tokenizer, fold};
use crate::export::reading::Form;
use crate::export::{ExportReport, RuleSet, table};
use crate::review::symbols;

/// Each term by its [key](push_key), and as `None` each run of words that only begins a term.
#[derive(Debug, Default)]
pub struct Lexicon(pub HashMap<Box<str>, Option<Listing>>);

#[derive(Debug)]
pub struct Listing {
    /// The term as a rule writes it.
    pub text: String,
    pub synonyms: Vec<String>,
    pub forms: Vec<String>,
    /// Both lists as the rest of a group in a query: ` OR one OR "another one"`.
    pub choices: String,
    /// Whether it has punctuation inside, as `E. coli` does. No other term is matched across any.
    pub is_punctuated: bool,
}

impl Lexicon {
    pub fn of(set: &RuleSet) -> Self {
        let (mut tokenizer, mut unread) = (Tokenizer::default(), ExportReport::default());
        let rules = set.usable(&mut unread, |form| Ok(key(&mut tokenizer, form)));
        let mut lexicon = Self::default();
        for entry in table::entries(&rules, &mut unread, |_, _| Ok(())) {
            let Form { text, words } = entry.key;
            for (end, _) in words.match_indices(' ') {
                lexicon.0.entry(words[..end].into()).or_default();
            }
            let mut choices = String::new();
            for form in entry.finds() {
                choices += " OR ";
                query::push_quoted(&mut choices, form.text);
            }
            let mut breaks = 0;
            tokenizer.tokens(text, |token| breaks += usize::from(is_break(token.gap)));
            let texts = |forms: &[&Form<'_>]| forms.iter().map(|it| it.text.to_owned()).collect();
            let listing = Listing {
                text: (*text).to_owned(),
                synonyms: texts(&entry.synonyms),
                forms: texts(&entry.forms),
                choices,
                // The first word always follows one.
                is_punctuated: breaks > 1,
            };
            lexicon.0.insert(words.as_str().into(), Some(listing));
        }
        lexicon
    }
}

pub fn is_break(gap: Gap) -> bool {
    !matches!(gap, Gap::Space | Gap::Hyphen)
}

/// Appends a word so that case and hyphenation make no difference.
pub fn push_key(key: &mut String, spelling: &str) {
    if !key.is_empty() {
        key.push(' ');
    }
    let unhyphenated = |c| if c == '-' { ' ' } else { c };
    if spelling.is_ascii() {
        key.extend(spelling.bytes().map(|byte| unhyphenated(byte.to_ascii_lowercase().into())));
    } else {
        key.extend(fold(spelling).chars().map(unhyphenated));
    }
}

/// A form whose symbols the tokenizer drops, such as `A*`, gets a key that no text has: it can be
/// a synonym, but is not taken for every `A`.
fn key(tokenizer: &mut Tokenizer, form: &str) -> String {
    let mut key = String::new();
    tokenizer.tokens(form, |token| push_key(&mut key, token.spelling));
    let is_whole = !key.is_empty() && symbols(form).all(|symbol| key.contains(symbol));
    if is_whole { key } else { format!("\0{}", fold(form)) }
}
