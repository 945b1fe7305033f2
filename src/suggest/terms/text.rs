//! The collection as the thesaurus reads it: each distinct unit once, with plurals pooled.

use foldhash::{HashMap, HashMapExt};
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::lemma::{Morphology, squashed};
use super::token::{Role, Span, Style, Token};
use crate::analysis::{Case, Gap, Stop, is_number};
use crate::counts::{Index, Strings, Tokenised, usual_spelling};
use crate::ragged::Ragged;

/// The number of a word with its plurals and hyphenations.
pub type Lemma = u32;

pub struct Text {
    /// Text that is repeated under many ids is here once, so that it cannot outweigh the rest.
    pub units: Ragged<Token>,
    /// For each unit, how many times the collection holds it.
    pub copies: Vec<u32>,
    /// The folded words.
    pub words: Strings,
    /// For each word, its usual spelling.
    spellings: Ragged<u8>,
    /// Every squashed word. A lemma is the number of its singular.
    pub squashed: Strings,
    /// For each squashed word, its lemma.
    pub singular_of: Vec<Lemma>,
    /// For each word, its lemma.
    pub lemma_of: Vec<Lemma>,
    /// For each word, whether it is a plural.
    plural: Vec<bool>,
    /// For each word, whether it is a function word or often in lower case by choice.
    ordinary: Vec<bool>,
}

impl Text {
    pub fn read(index: &Index, morphology: &Morphology) -> Self {
        let source = index.tokenised();
        let stop_list = index.stop_list();
        let by_word = source.spellings_by_word();
        let uses = |word: usize| {
            by_word[word].iter().map(|&it| (source.spellings.text(it), source.uses[it as usize]))
        };
        let describe = |word: usize| {
            let text = source.words.text(word as u32);
            let stop = match stop_list.rule(text) {
                Stop::Never if stop_list.is_function_word(text) => Stop::UnlessNamed,
                rule => rule,
            };
            let role = if is_number(text) { Role::Number } else { Role::Function };
            ((stop, role), usual_spelling(uses(word), stop, index.languages()))
        };
        let (stops, spelled): (Vec<_>, Vec<_>) =
            (0..source.words.len()).into_par_iter().map(describe).unzip();

        let mut pooled = Strings::default();
        let pool_of: Vec<u32> =
            source.words.iter().map(|it| pooled.intern(&squashed(it))).collect();
        // For each squashed word: its content occurrences, and its commonest word.
        let (mut counts, mut commonest) = (vec![0; pooled.len()], vec![(0, 0); pooled.len()]);
        for (word, &pool) in pool_of.iter().enumerate() {
            let count = uses(word).map(|(_, uses)| uses.counted(stops[word].0)).sum::<u64>();
            counts[pool as usize] += count;
            commonest[pool as usize] = commonest[pool as usize].max((count, word));
        }
        let singular = |pool: u32| {
            let (count, word) = commonest[pool as usize];
            (count > 0).then(|| morphology.singular(pool, &spelled[word], &pooled, &counts))?
        };
        let step: Vec<_> = (0..pooled.len() as u32).into_par_iter().map(singular).collect();
        let twice = |pool| step[pool as usize].map_or(pool, |it| step[it as usize].unwrap_or(it));
        let singular_of: Vec<Lemma> = (0..pooled.len() as u32).map(twice).collect();

        let (units, copies) = distinct_units(&source, &stops);
        let mut spellings = Ragged::default();
        spelled.iter().for_each(|spelling| spellings.push(spelling.as_bytes()));
        let lemma_of = pool_of.iter().map(|&pool| singular_of[pool as usize]).collect();
        let plural = pool_of.iter().map(|&pool| singular_of[pool as usize] != pool).collect();
        let is_ordinary = |word: usize| {
            let lower = uses(word).filter(|(text, _)| !text.contains(char::is_uppercase));
            let lower: u64 = lower.map(|(_, uses)| uses.counted(Stop::Never)).sum();
            stops[word].0 != Stop::Never || lower * 10 > counts[pool_of[word] as usize]
        };
        let ordinary = (0..stops.len()).map(is_ordinary).collect();
        let words = source.words;
        Self {
            units,
            copies,
            words,
            spellings,
            squashed: pooled,
            singular_of,
            lemma_of,
            plural,
            ordinary,
        }
    }

    pub fn is_ordinary(&self, token: Token) -> bool {
        self.ordinary[token.word() as usize]
    }

    pub fn is_plural(&self, token: Token) -> bool {
        self.plural[token.word() as usize]
    }

    pub fn lemma(&self, token: Token) -> Lemma {
        self.lemma_of[token.word() as usize]
    }

    /// One more than the largest lemma.
    pub fn lemma_limit(&self) -> usize {
        self.squashed.len()
    }

    /// The text of the lemma that a folded word belongs to, if the collection has it.
    pub fn lemma_text(&self, word: &str) -> Option<&str> {
        let pool = self.squashed.number(&squashed(word))?;
        Some(self.squashed.text(self.singular_of[pool as usize]))
    }

    pub fn unit(&self, span: Span) -> &[Token] {
        &self.units[span.unit as usize]
    }

    /// Calls `each` with every span and its unit.
    pub fn visit<'a>(&'a self, spans: &[Span], mut each: impl FnMut(Span, &'a [Token])) {
        for spans in spans.chunks(64) {
            // Touching many units before reading any lets their cache misses overlap.
            let ends = spans
                .iter()
                .map(|&span| self.unit(span))
                .map(|it| it[0].word() ^ it[it.len() - 1].word());
            std::hint::black_box(ends.fold(0, u32::wrapping_add));
            spans.iter().for_each(|&span| each(span, self.unit(span)));
        }
    }

    pub fn tokens(&self, span: Span) -> &[Token] {
        &self.unit(span)[span.range()]
    }

    /// The folded words of a span.
    pub fn words_of(&self, span: Span) -> impl Iterator<Item = &str> {
        self.tokens(span).iter().map(|token| self.words.text(token.word()))
    }

    /// A span with its hyphens. A word alone has its usual spelling; in a phrase, it has the case
    /// that it was given there, as in `Down syndrome`.
    pub fn display(&self, span: Span) -> String {
        let mut text = String::new();
        for &token in self.tokens(span) {
            if !text.is_empty() {
                text.push(if token.follows(Gap::Hyphen) { '-' } else { ' ' });
            }
            let usual = String::from_utf8_lossy(&self.spellings[token.word() as usize]);
            let (first, rest) = usual.split_at(usual.ceil_char_boundary(1));
            let mixed = rest.contains(char::is_uppercase) && usual.contains(char::is_lowercase);
            match token.style() {
                _ if token.role() != Role::Content => text += self.words.text(token.word()),
                // Capitals would turn Greek letters into look-alikes.
                _ if mixed || span.range().len() == 1 || !usual.is_ascii() => text += &usual,
                Style::Forced => text += &usual,
                Style::Plain => text += &usual.to_lowercase(),
                Style::Name => text.extend([first.to_uppercase(), rest.to_lowercase()]),
                Style::Acronym => text += &usual.to_uppercase(),
            }
        }
        text
    }
}

/// Each unit that differs from the earlier ones in its words, and how many are like it.
fn distinct_units(source: &Tokenised, stops: &[(Stop, Role)]) -> (Ragged<Token>, Vec<u32>) {
    let fingerprint = |words: &mut Vec<u32>, unit: usize| {
        words.clear();
        // Numbers are left out, so that "Editorial board 1", "… 2" and so on are one text too.
        let all = source.units[unit].iter().map(|&token| source.word(token));
        words.extend(all.filter(|&word| stops[word as usize].1 != Role::Number));
        xxh3_64(bytemuck::cast_slice(words))
    };
    let all = (0..source.units.len()).into_par_iter();
    let fingerprints: Vec<u64> = all.map_init(Vec::new, fingerprint).collect();
    let in_capitals = |spelling: &str| !spelling.trim_end_matches('s').contains(char::is_lowercase);
    let capitals: Vec<bool> = source.spellings.iter().map(in_capitals).collect();
    let mut seen = HashMap::with_capacity(fingerprints.len());
    let mut units = Ragged::with_capacity(fingerprints.len(), source.units.items().len());
    let mut copies = Vec::new();
    for (tokens, fingerprint) in source.units.iter().zip(fingerprints) {
        let unit = *seen.entry(fingerprint).or_insert(copies.len() as u32) as usize;
        if unit == copies.len() {
            copies.push(0);
            let kept = tokens.iter().filter(|&&token| source.word(token) <= Token::LAST_WORD);
            let tokens = kept.map(|&token| {
                let (word, case) = (source.word(token), token.case());
                let (stop, role) = stops[word as usize];
                let style = match case {
                    Case::Forced => Style::Forced,
                    Case::Free => Style::Plain,
                    Case::Named if capitals[token.spelling() as usize] => Style::Acronym,
                    Case::Named => Style::Name,
                };
                Token::new(
                    word,
                    if stop.drops(case) { role } else { Role::Content },
                    style,
                    token.gap(),
                )
            });
            units.push_with(|items| items.extend(tokens));
        }
        copies[unit] += 1;
    }
    (units, copies)
}
