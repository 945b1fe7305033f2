//! English word relations, derived from WordNet 3.0 (Princeton University).

use std::io::read_to_string;
use std::sync::LazyLock;

use flate2::read::GzDecoder;
use foldhash::HashMap;

use crate::counts::Strings;
use crate::ragged::Ragged;

/// `tools/derive_wordnet.py` writes it and describes it.
const DATA: &[u8] = include_bytes!("../../data/wordnet.tsv.gz");

pub(super) static DICTIONARY: LazyLock<Dictionary> = LazyLock::new(|| {
    let text = read_to_string(GzDecoder::new(DATA)).ok();
    text.and_then(|text| Dictionary::parse(&text)).expect("the built-in dictionary is whole")
});

/// A word's number in the dictionary.
pub(super) type Entry = u32;
/// The number of a set of synonyms.
pub(super) type Set = u32;

/// One meaning of a word.
#[derive(Clone, Copy, Default)]
pub(super) struct Sense {
    set: Set,
    /// The estimated share of the word's uses that have this meaning.
    share: f32,
}

/// How two sets of synonyms can be linked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Link {
    Same,
    /// The second is the broader.
    Broader,
    Narrower,
    Similar,
    Derived,
    Opposite,
    /// Both are kinds of one thing.
    Sibling,
}

/// The senses through which two words are linked most strongly.
#[derive(Clone, Copy, Default)]
pub(super) struct Bond {
    /// For each word, the share of its uses in senses that have the link.
    pub shares: [f32; 2],
}

impl Bond {
    pub fn strength(self) -> f32 {
        (self.shares[0] * self.shares[1]).sqrt()
    }
}

#[derive(Default)]
pub(super) struct Dictionary {
    pub words: Strings,
    /// For each word, whether any sense has it in lower case.
    ordinary: Vec<bool>,
    /// For each word, the weight of all its senses, which grows with its use in everyday text.
    pub familiarity: Vec<f32>,
    senses: Ragged<Sense>,
    members: Ragged<Entry>,
    /// Each set's part of speech: `n`, `v`, `a` or `r`.
    parts: Vec<u8>,
    broader: Ragged<Set>,
    narrower: Ragged<Set>,
    similar: Ragged<Set>,
    derived: Ragged<Set>,
    opposite: Ragged<Set>,
    antonyms: Ragged<Entry>,
    singulars: HashMap<String, Vec<String>>,
}

impl Dictionary {
    fn parse(text: &str) -> Option<Self> {
        let mut it = Self::default();
        let (mut weights, mut antonyms) = (Vec::new(), Vec::new());
        for line in text.lines() {
            let mut fields = line.split('\t');
            let (kind, first, second) = (fields.next()?, fields.next()?, fields.next()?);
            match kind {
                "s" => {
                    let (set, start) = (it.parts.len() as Set, weights.len());
                    for member in second.split(' ') {
                        let mut parts = member.split(':');
                        let word = parts.next()?;
                        let entry = it.words.intern(word.trim_start_matches('^'));
                        it.ordinary.resize(it.words.len(), false);
                        it.ordinary[entry as usize] |= !word.starts_with('^');
                        let rank: f32 = parts.next()?.parse().ok()?;
                        let tagged: f32 = parts.next()?.parse().ok()?;
                        // The tagged text is news and fiction, so its counts are trusted only in part.
                        weights.push((entry, Sense { set, share: tagged.sqrt() + rank.recip() }));
                    }
                    it.members.push_with(|row| row.extend(weights[start..].iter().map(|it| it.0)));
                    it.parts.push(*first.as_bytes().first()?);
                    for links in
                        [&mut it.broader, &mut it.similar, &mut it.derived, &mut it.opposite]
                    {
                        let sets =
                            fields.next()?.split(' ').filter_map(|set| set.parse::<Set>().ok());
                        links.push_with(|row| row.extend(sets));
                    }
                }
                "a" => antonyms.push((it.words.number(first)?, it.words.number(second)?)),
                _ => it.singulars.entry(first.to_owned()).or_default().push(second.to_owned()),
            }
        }
        let mut totals = vec![0.0; it.words.len()];
        weights.iter().for_each(|(entry, sense)| totals[*entry as usize] += sense.share);
        weights.iter_mut().for_each(|(entry, sense)| sense.share /= totals[*entry as usize]);
        it.familiarity = totals;
        it.senses = Ragged::grouped(it.words.len(), || weights.iter().copied());
        it.narrower = it.broader.inverted(it.parts.len());
        let both_ways = || antonyms.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        it.antonyms = Ragged::grouped(it.words.len(), both_ways);
        Some(it)
    }

    /// The words of which this is an irregular plural.
    pub fn singulars(&self, word: &str) -> &[String] {
        self.singulars.get(word).map_or(&[], Vec::as_slice)
    }

    /// Whether the dictionary has the word in lower case, and not only as a name or an acronym.
    pub fn is_ordinary(&self, word: &str) -> bool {
        self.words.number(word).is_some_and(|entry| self.ordinary[entry as usize])
    }

    pub fn sense_count(&self, entry: Entry) -> usize {
        self.senses[entry as usize].len()
    }

    /// The shares of a word's uses as a noun, a verb, an adjective and an adverb.
    pub fn parts_of_speech(&self, entry: Entry) -> [f32; 4] {
        let senses = &self.senses[entry as usize];
        b"nvar".map(|part| {
            let chosen = senses.iter().filter(|sense| self.parts[sense.set as usize] == part);
            chosen.map(|sense| sense.share).sum()
        })
    }

    pub fn antonyms(&self, entry: Entry) -> &[Entry] {
        &self.antonyms[entry as usize]
    }

    /// The words that one link joins to any sense of this one, itself included.
    pub fn linked(&self, entry: Entry, link: Link) -> impl Iterator<Item = Entry> {
        let senses = self.senses[entry as usize].iter();
        let sets = senses.flat_map(move |sense| self.targets(&sense.set, link));
        sets.flat_map(|&set| &self.members[set as usize]).copied()
    }

    /// Each sense of a word, with each word of that sense or of one right beside it.
    pub fn relatives(&self, entry: Entry) -> impl Iterator<Item = (Set, Entry)> {
        self.senses[entry as usize].iter().flat_map(move |Sense { set, .. }| {
            let links = [Link::Same, Link::Broader, Link::Narrower, Link::Similar, Link::Derived];
            let sets = links.into_iter().flat_map(move |link| self.targets(set, link));
            sets.flat_map(|&it| &self.members[it as usize]).map(|&relative| (*set, relative))
        })
    }

    pub fn has_sense(&self, entry: Entry, set: Set) -> bool {
        self.members[set as usize].contains(&entry)
    }

    pub fn bond(&self, a: Entry, b: Entry, link: Link) -> Bond {
        let (mut mine, mut theirs) = (0.0, 0_u128);
        let others = &self.senses[b as usize];
        for sense in &self.senses[a as usize] {
            let targets = self.targets(&sense.set, link);
            let joined = |other: &Sense| match link {
                Link::Sibling => {
                    self.broader[other.set as usize].iter().any(|it| targets.contains(it))
                }
                // A set has few broader ones, but may have hundreds of narrower ones.
                Link::Narrower => self.broader[other.set as usize].contains(&sense.set),
                _ => targets.contains(&other.set),
            };
            let found = (0..128).zip(others).filter(|(_, other)| joined(other));
            let found = found.fold(0, |bits, (at, _)| bits | 1 << at);
            mine += if found == 0 { 0.0 } else { sense.share };
            theirs |= found;
        }
        let theirs = (0..128).zip(others).filter(|(at, _)| theirs >> at & 1 == 1);
        Bond { shares: [mine, theirs.map(|(_, sense)| sense.share).sum::<f32>() + 0.0] }
    }

    fn targets<'a>(&'a self, set: &'a Set, link: Link) -> &'a [Set] {
        let links = match link {
            Link::Same => return std::slice::from_ref(set),
            Link::Broader | Link::Sibling => &self.broader,
            Link::Narrower => &self.narrower,
            Link::Similar => &self.similar,
            Link::Derived => &self.derived,
            Link::Opposite => &self.opposite,
        };
        &links[*set as usize]
    }
}
