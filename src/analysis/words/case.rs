//! Judges what the capitals of each word say, from the way its whole title is typed.

use super::{Shape, Word, is_among, is_minor};
use crate::analysis::token::{Case, Gap};

/// How a title is typed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Sentence,
    Title,
    Capitals,
}

/// Sets the case of every word that has a capital.
pub(super) fn judge(text: &str, words: &mut [Word]) {
    let style = style(text, words);
    let mut lowers_minor_words = None;
    for position in 0..words.len() {
        let word = &mut words[position];
        let has_capital = word.shape > Shape::Lower;
        word.case = if has_capital { Case::Forced } else { Case::Free };
        // Without short circuits: which words have a capital is too irregular for the processor to predict.
        let is_ordinary = (word.shape == Shape::Capitalised)
            & (word.end - word.start > 2)
            & (word.opens_clause | (style != Style::Sentence));
        if has_capital & !is_ordinary
            && (Place { text, words, position, style }).is_name(&mut lowers_minor_words)
        {
            words[position].case = Case::Named;
        }
    }
}

fn style(text: &str, words: &[Word]) -> Style {
    let (mut upper, mut not_upper, mut capitalised, mut lower) = (0, 0, 0, 0);
    // Short words say little: they are symbols, units, or left in lower case by any style.
    let is_telling =
        |word: &Word| (word.end - word.start > 3) & !word.opens_clause & (word.gap != Gap::Hyphen);
    for word in words {
        let has_lower = matches!(word.shape, Shape::Lower | Shape::Capitalised);
        upper += usize::from(word.shape == Shape::Upper);
        not_upper += usize::from(has_lower & (word.end - word.start > 1));
        capitalised += usize::from(is_telling(word) & (word.shape == Shape::Capitalised));
        lower += usize::from(is_telling(word) & (word.shape == Shape::Lower));
    }
    if upper >= 2 && not_upper == 0 || upper >= 4 && upper > 2 * not_upper {
        return Style::Capitals;
    }
    if capitalised > 0 && capitalised <= lower {
        let is_major = |word: &&Word| {
            word.shape == Shape::Lower && is_telling(word) && !is_minor(word.spelling(text))
        };
        lower = words.iter().filter(is_major).take(capitalised).count();
    }
    if capitalised > lower { Style::Title } else { Style::Sentence }
}

/// Words whose capitals are a slip or part of a longer name. One such title must not turn them into search terms.
fn is_never_name(word: &str, shape: Shape) -> bool {
    is_among!(word, "the" "of" "with" "from" "for")
        || shape == Shape::Capitalised && is_among!(word, "and" "an" "on" "to" "by" "or" "is" "its")
}

/// A word among its neighbours.
struct Place<'a> {
    text: &'a str,
    words: &'a [Word],
    position: usize,
    style: Style,
}

impl Place<'_> {
    /// `lowers_minor_words` remembers a fact about the whole title, so that it is worked out at most once.
    fn is_name(&self, lowers_minor_words: &mut Option<bool>) -> bool {
        let word = self.word();
        let looks_like_name = match word.shape {
            Shape::Caseless | Shape::Lower => false,
            Shape::Initial => self.letter_is_name(lowers_minor_words),
            Shape::Capitalised => self.capitalised_is_name(),
            Shape::Code => self.style != Style::Capitals,
            Shape::Upper => self.style != Style::Capitals && !self.is_amid_capitals(),
            Shape::Mixed => true,
        };
        looks_like_name && !is_never_name(word.spelling(self.text), word.shape)
    }

    fn word(&self) -> &Word {
        &self.words[self.position]
    }

    /// The word before, unless punctuation lies between.
    fn previous(&self) -> Option<&Word> {
        self.words[..self.position]
            .last()
            .filter(|_| matches!(self.word().gap, Gap::Space | Gap::Hyphen))
    }

    /// The word after, unless punctuation lies between.
    fn next(&self) -> Option<&Word> {
        self.words
            .get(self.position + 1)
            .filter(|next| matches!(next.gap, Gap::Space | Gap::Hyphen))
    }

    fn spelling(&self, word: Option<&Word>) -> &str {
        word.map_or("", |word| word.spelling(self.text))
    }

    fn is_between(&self, shape: Shape) -> bool {
        [self.previous(), self.next()]
            .iter()
            .all(|word| word.is_some_and(|word| word.shape == shape))
    }

    /// Whether the word is in a stretch of capitals within a title that is otherwise not.
    fn is_amid_capitals(&self) -> bool {
        let is_long = |word| self.spelling(word).len() > 4;
        self.is_between(Shape::Upper) && (is_long(self.previous()) || is_long(self.next()))
    }

    /// `He` and `In` are names in mid-sentence.
    fn capitalised_is_name(&self) -> bool {
        if self.style == Style::Sentence && !self.word().opens_clause {
            return !self.is_between(Shape::Capitalised)
                && !is_among!(self.spelling(self.next()), "vivo" "vitro" "situ" "silico" "utero");
        }
        matches!(self.word().spelling(self.text), "He" | "Be") && self.stands_as_element()
    }

    /// Where any word would have a capital, only its neighbours tell an element from a pronoun or a verb.
    fn stands_as_element(&self) -> bool {
        let previous = self.spelling(self.previous());
        // Neither follows a preposition, as in `Scattering of He`, nor heads a compound, as in `He-like`.
        let heads_compound = self.word().gap != Gap::Hyphen
            && self.next().is_some_and(|next| next.gap == Gap::Hyphen);
        let awaits_verb = is_among!(previous, "to" "not" "can" "could" "may" "might" "must" "should" "will" "would");
        is_among!(previous, "of" "in" "on" "by" "from" "with" "for")
            || !awaits_verb && (heads_compound || follows_element(self.spelling(self.next())))
    }

    /// Tells the `A` of `Vitamin A Intake` from that of `Towards A New Theory`.
    fn letter_is_name(&self, lowers_minor_words: &mut Option<bool>) -> bool {
        let (previous, next) = (self.spelling(self.previous()), self.spelling(self.next()));
        // In `A "Hybrid" Model`, the punctuation only hides the noun.
        let is_before_quote = [" \"", " '", " “", " (", " `"]
            .iter()
            .any(|sign| self.text[self.word().end..].starts_with(sign));
        if is_before_quote && (self.word().opens_clause || is_minor(previous)) {
            return false;
        }
        // An article needs a noun after it.
        if next.is_empty() || is_among!(next, "and" "or" "in" "of" "is" "for" "with" "to" "on" "by")
        {
            return true;
        }
        if previous.is_empty() || takes_letter(previous) {
            return !previous.is_empty();
        }
        match self.style {
            Style::Sentence => {
                self.next().is_some_and(|next| next.shape != Shape::Capitalised)
                    || !leads_to_article(previous)
            }
            Style::Title if leads_to_article(previous) => false,
            // A writer who leaves `of` in lower case would have left the article so too.
            Style::Title => *lowers_minor_words.get_or_insert_with(|| {
                self.words
                    .iter()
                    .any(|word| word.shape == Shape::Lower && is_minor(word.spelling(self.text)))
            }),
            Style::Capitals => false,
        }
    }
}

/// Nouns that are followed by a letter far more often than by an article.
fn takes_letter(word: &str) -> bool {
    is_among!(word, "vitamin" "hepatitis" "influenza" "hemophilia" "haemophilia" "protein" "kinase" "type"
        "group" "class" "grade" "phase" "stage" "series" "part" "section" "appendix" "factor" "subtype"
        "serotype" "serogroup" "genotype")
}

/// The numerals of ions, and nouns that take the name of an element before them.
fn follows_element(word: &str) -> bool {
    is_among!(word, "i" "ii" "iii" "iv" "atom" "atoms" "ion" "ions" "nucleus" "nuclei" "isotope" "isotopes"
        "star" "stars" "abundance" "abundances" "gas" "plasma" "plasmas" "beam" "beams" "target" "targets"
        "foil" "foils" "film" "films" "droplets" "nanodroplets" "bubbles" "scattering" "irradiation"
        "implantation")
}

fn leads_to_article(word: &str) -> bool {
    is_minor(word)
        || word.ends_with("ing")
        || is_among!(word, "not" "there" "be" "has" "have" "can" "when" "how")
}
