//! Numbers distinct strings in the order in which they are first seen.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::ragged::Ragged;

/// A set of strings, each with a number.
#[derive(Clone, Debug, Default)]
pub(crate) struct Strings {
    texts: Ragged<u8>,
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
        self.texts.push(text.as_bytes());
        let hash = |&number: &u32| self.hasher.hash_one(&self.texts[number as usize]);
        self.numbers.insert_unique(hash(&number), number, hash);
        number
    }

    pub fn number(&self, text: &str) -> Option<u32> {
        let same = |&number: &u32| self.texts[number as usize] == *text.as_bytes();
        self.numbers.find(self.hasher.hash_one(text.as_bytes()), same).copied()
    }

    pub fn text(&self, number: u32) -> &str {
        str::from_utf8(&self.texts[number as usize]).expect("only strings are interned")
    }

    pub fn len(&self) -> usize {
        self.texts.len()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.len() as u32).map(|number| self.text(number))
    }

    pub fn packed(&self) -> &Ragged<u8> {
        &self.texts
    }

    pub fn memory_bytes(&self) -> usize {
        self.texts.memory_bytes() + self.numbers.allocation_size()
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
