//! One word in its place, and a run of them.

use crate::analysis::Gap;

/// What a token can be in a term.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Content,
    Function,
    Number,
}

/// How a token is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Its place decided its case.
    Forced,
    Plain,
    /// With a capital, by choice.
    Name,
    /// In capitals, by choice.
    Acronym,
}

/// A token in four bytes: its word, its role, its style and its gap.
#[derive(Clone, Copy, Debug)]
pub struct Token(u32);

impl Token {
    /// Words with higher numbers than this are left out of the thesaurus.
    pub(super) const LAST_WORD: u32 = u32::MAX >> 7;

    pub(super) fn new(word: u32, role: Role, style: Style, gap: Gap) -> Self {
        Self(word << 7 | (role as u32) << 5 | (style as u32) << 3 | gap as u32)
    }

    pub fn word(self) -> u32 {
        self.0 >> 7
    }

    pub fn role(self) -> Role {
        [Role::Content, Role::Function, Role::Number, Role::Number][(self.0 >> 5 & 3) as usize]
    }

    pub fn style(self) -> Style {
        [Style::Forced, Style::Plain, Style::Name, Style::Acronym][(self.0 >> 3 & 3) as usize]
    }

    pub fn is_named(self) -> bool {
        matches!(self.style(), Style::Name | Style::Acronym)
    }

    pub fn follows(self, gap: Gap) -> bool {
        self.0 & 7 == gap as u32
    }

    /// Whether a phrase can run on from the token before into this one.
    pub fn is_joined(self) -> bool {
        self.follows(Gap::Space) || self.follows(Gap::Hyphen)
    }
}

/// A run of tokens in a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub unit: u32,
    pub start: u16,
    pub end: u16,
}

impl Span {
    pub fn range(self) -> std::ops::Range<usize> {
        self.start.into()..self.end.into()
    }
}
