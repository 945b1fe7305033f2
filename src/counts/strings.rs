//! Numbers distinct strings in the order in which they are first seen.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::ragged::Ragged;

/// A set of strings, each with a number.
#[derive(Clone, Debug, Default)]
pub(crate) struct Strings {
    /// The strings end to end.
    texts: String,
    spans: Vec<Range<usize>>,
    numbers: HashTable<u32>,
    hasher: RandomState,
}

impl Strings {
    /// The number of `text`, which is the next free one if it is new.
    pub fn intern(&mut self, text: &str) -> u32 {
        if let Some(number) = self.number(text) {
            return number;
        }
        let number = self.len() as u32;
        self.spans.push(self.texts.len()..self.texts.len() + text.len());
        self.texts.push_str(text);
        let hash = |&number: &u32| {
            self.hasher.hash_one(&self.texts.as_bytes()[self.spans[number as usize].clone()])
        };
        self.numbers.insert_unique(hash(&number), number, hash);
        number
    }

    pub fn number(&self, text: &str) -> Option<u32> {
        let same = |&number: &u32| {
            self.texts.as_bytes()[self.spans[number as usize].clone()] == *text.as_bytes()
        };
        self.numbers.find(self.hasher.hash_one(text.as_bytes()), same).copied()
    }

    pub fn text(&self, number: u32) -> &str {
        &self.texts[self.spans[number as usize].clone()]
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.len() as u32).map(|number| self.text(number))
    }

    /// The strings without the means to look one up.
    pub fn packed(&self) -> Ragged<u8> {
        let mut packed = Ragged::with_capacity(self.len(), self.texts.len());
        self.iter().for_each(|text| packed.push(text.as_bytes()));
        packed
    }

    pub fn memory_bytes(&self) -> usize {
        self.texts.len() + size_of_val(&*self.spans) + self.numbers.allocation_size()
    }
}

impl<S: AsRef<str>> FromIterator<S> for Strings {
    fn from_iter<I: IntoIterator<Item = S>>(texts: I) -> Self {
        let texts = texts.into_iter();
        let numbers = HashTable::with_capacity(texts.size_hint().0);
        let mut strings = Self { numbers, ..Self::default() };
        for text in texts {
            strings.intern(text.as_ref());
        }
        strings
    }
}
