//! Chooses the spelling in which a word is shown.

use std::cmp::Reverse;

use bytemuck::{Pod, Zeroable};

use crate::analysis::{Case, Language, Stop};

/// How often a spelling occurs with each kind of [`Case`].
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Uses([u32; 3]);

impl Uses {
    pub fn record(&mut self, case: Case) {
        self.0[case as usize] += 1;
    }

    /// Adds (`sign` 1) or takes away (`sign` -1) other uses.
    pub fn shift(&mut self, other: Self, sign: i32) {
        for (mine, theirs) in self.0.iter_mut().zip(other.0) {
            *mine = mine.wrapping_add(theirs.wrapping_mul(sign.cast_unsigned()));
        }
    }

    pub fn with(self, case: Case) -> u32 {
        self.0[case as usize]
    }

    /// The uses that a stop rule lets through.
    pub fn counted(self, stop: Stop) -> u64 {
        let cases = [Case::Free, Case::Forced, Case::Named].into_iter();
        cases.filter(|&case| !stop.drops(case)).map(|case| u64::from(self.with(case))).sum()
    }

    /// The uses that could be a function word.
    pub fn unnamed(self) -> u64 {
        u64::from(self.with(Case::Free)) + u64::from(self.with(Case::Forced))
    }
}

/// The spelling that writers choose most often where they are free to, among the counted uses.
pub(crate) fn usual<'a>(
    spellings: impl Iterator<Item = (&'a str, Uses)>,
    stop: Stop,
    languages: &[Language],
) -> String {
    let ranked = spellings.map(|(text, uses)| {
        let counted = |case| if stop.drops(case) { 0 } else { uses.with(case) };
        (counted(Case::Free) + counted(Case::Named), counted(Case::Forced), Reverse(text))
    });
    let (chosen, _, Reverse(text)) = ranked.max().unwrap_or_default();
    // A capital that only ever opens a title says nothing, but one inside a word (pH) does.
    let mixed =
        text.chars().skip(1).any(char::is_uppercase) && text.chars().any(char::is_lowercase);
    // German nouns have one everywhere, which makes a German title look like Title Case.
    let noun = languages == [Language::German] && text.chars().any(char::is_lowercase);
    if chosen > 0 || mixed || noun { text.to_owned() } else { text.to_lowercase() }
}
