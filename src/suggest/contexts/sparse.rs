//! The contexts that say most about each term, weighed by positive pointwise mutual information.

use rayon::prelude::*;

use crate::analysis::Gap;
use crate::counts::{Cell, Counter};
use crate::ragged::Ragged;
use crate::suggest::terms::{Lemma, Role, Span, TermId, Terms, Text, Token};

/// A term's contexts are counted over this many occurrences.
const SAMPLE: usize = 4096;
/// How many contexts a vector keeps.
const KEPT: usize = 400;
/// Flattening the context counts keeps rare contexts from weighing too much (Levy et al., 2015).
const SMOOTHING: f32 = 0.9;
/// Contexts are numbered within this many bits; rarer lemmas are left out.
const CONTEXT_BITS: u32 = 17;
/// The classes of token that the grammar profile tells apart on each side.
pub const CLASSES: usize = 32;

/// A context and its weight, in four bytes. A vector's squared weights sum to about 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct Weighted(u32);

impl Weighted {
    /// The rest holds the widest view of the most contexts.
    const WEIGHT_BITS: u32 = 12;
    const FULL: f32 = ((1 << Self::WEIGHT_BITS) - 1) as f32;

    pub fn new(context: u32, weight: f32) -> Self {
        Self(context << Self::WEIGHT_BITS | (weight * Self::FULL + 0.5) as u32)
    }

    pub fn context(self) -> u32 {
        self.0 >> Self::WEIGHT_BITS
    }

    pub fn weight(self) -> f32 {
        (self.0 & ((1 << Self::WEIGHT_BITS) - 1)) as f32 * Self::FULL.recip()
    }
}

/// The ways of looking at what surrounds a term.
#[derive(Clone, Copy)]
pub enum View {
    /// The words of the unit.
    Topic,
    /// The nearest content word on each side.
    Neighbour,
    /// The adjacent token on each side, function words and punctuation included, by plain
    /// frequency: how a term is used, whatever it is about.
    Usage,
}

/// Each term's sparse vectors, and the function words around it.
#[derive(Default)]
pub struct Sparse {
    views: [Ragged<Weighted>; 3],
    /// The roots of the shares of each class of token on the left, then on the right.
    pub grammar: Vec<[u8; 2 * CLASSES]>,
    /// The lemma of each topic context, commonest first.
    pub lemmas: Vec<Lemma>,
}

impl View {
    /// How many different contexts it has, for this many lemmas.
    pub fn width(self, lemmas: usize) -> usize {
        match self {
            Self::Topic => lemmas,
            Self::Neighbour => 2 * lemmas,
            Self::Usage => 2 * (CLASSES + lemmas),
        }
    }
}

impl Sparse {
    pub fn of(terms: &Terms) -> Self {
        let numbering = Numbering::of(&terms.text);
        // Runs of equal work, since the first terms are far commoner than the last.
        let mut work = 0;
        let ids: Vec<TermId> = (0..terms.len() as TermId).collect();
        let runs = ids.chunk_by(|&term, _| {
            work += terms.occurrences(term).min(SAMPLE) + 4;
            work = if work > 100_000 { 0 } else { work };
            work > 0
        });
        let count_run = |counter: &mut Counter, run: &[TermId]| {
            let mut part = Self::default();
            for &term in run {
                let spans = &terms.spans[term as usize];
                part.push(&numbering, &terms.text, &spans[..spans.len().min(SAMPLE)], counter);
            }
            part
        };
        let runs: Vec<&[TermId]> = runs.collect();
        let counter = || Counter::below(View::Usage.width(numbering.lemmas.len()));
        let mut parts: Vec<Self> = runs.into_par_iter().map_init(counter, count_run).collect();
        let views = [0, 1, 2].map(|view| {
            Ragged::concat(parts.iter_mut().map(|it| std::mem::take(&mut it.views[view])).collect())
        });
        let grammar = parts.into_iter().flat_map(|part| part.grammar).collect();
        Self { views, grammar, lemmas: numbering.lemmas }
    }

    pub fn view(&self, view: View) -> &Ragged<Weighted> {
        &self.views[view as usize]
    }

    fn push(&mut self, numbering: &Numbering, text: &Text, spans: &[Span], counter: &mut Counter) {
        let context = |token: &Token| numbering.context(*token);
        let mut classes = [0_u32; 2 * CLASSES];
        let mut adjacent = Vec::with_capacity(2 * spans.len());
        let mut beside = Vec::with_capacity(spans.len());
        text.visit(spans, |span, unit| {
            let (before, after) = (&unit[..span.start.into()], &unit[span.end.into()..]);
            // Its own words count too: they are much of what is known of a rare phrase.
            unit.iter().filter_map(context).for_each(|it| counter.add(it));
            let first = unit[usize::from(span.start)];
            let left = before.last().filter(|_| first.is_joined());
            let right = after.first().filter(|it| it.is_joined());
            for (side, token, gap) in [(0, left, Some(&first)), (1, right, right)] {
                let class = numbering.class(text, token, gap);
                classes[side * CLASSES + class] += 1;
                let word = token.and_then(context).map(|it| CLASSES as u32 + it);
                adjacent.push(2 * word.unwrap_or(class as u32) + side as u32);
            }
            let is_content = |token: &&Token| token.role() == Role::Content;
            let nearest = [before.iter().rfind(is_content), after.iter().find(is_content)];
            beside.push(nearest.map(|token| token.and_then(context)));
        });
        let root_share = |count: u32| (255.0 * (count as f32 / spans.len() as f32).sqrt()) as u8;
        self.grammar.push(classes.map(root_share));
        let [topics, neighbours, usages] = &mut self.views;
        let surprise = |context: u32| numbering.surprise[context as usize];
        push_unit_vector(topics, informative(counter, surprise));

        for [left, right] in &beside {
            left.iter().for_each(|left| counter.add(2 * left));
            right.iter().for_each(|right| counter.add(2 * right + 1));
        }
        push_unit_vector(neighbours, informative(counter, |context| surprise(context / 2)));

        adjacent.into_iter().for_each(|context| counter.add(context));
        let roots = counter.drain().map(|cell| (cell.word, (cell.count as f32).sqrt()));
        push_unit_vector(usages, roots.collect());
    }
}

/// Empties the counter into the contexts that are commoner here than by chance, with their weights.
/// `surprise` is a context's negative log chance.
fn informative(counter: &mut Counter, surprise: impl Fn(u32) -> f32) -> Vec<(u32, f32)> {
    let cells: Vec<Cell> = counter.drain().collect();
    let total = (cells.iter().map(|cell| cell.count).sum::<u32>() as f32).ln();
    let weighed = cells.into_iter().map(|cell| {
        let log = if cell.count == 1 { 0.0 } else { (cell.count as f32).ln() };
        // A context that was met again is the less likely to be there by accident.
        (cell.word, (log - total + surprise(cell.word)) * (1.0 + log / 2.0))
    });
    weighed.filter(|&(_, weight)| weight > 0.0).collect()
}

fn push_unit_vector(vectors: &mut Ragged<Weighted>, mut weighed: Vec<(u32, f32)>) {
    if weighed.len() > KEPT {
        weighed.select_nth_unstable_by(KEPT, |a, b| b.1.total_cmp(&a.1));
        weighed.truncate(KEPT);
    }
    let scale = weighed.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt().recip();
    let unit = weighed.into_iter().map(|(context, weight)| Weighted::new(context, weight * scale));
    vectors.push_with(|row| row.extend(unit));
}

/// Numbers the lemmas that serve as contexts, and the commonest function words.
struct Numbering {
    lemmas: Vec<Lemma>,
    /// For each word, the number of its lemma as a context, or `NONE`.
    contexts: Vec<u32>,
    surprise: Vec<f32>,
    /// For each lemma, its class as a function word.
    classes: Vec<u8>,
}

impl Numbering {
    const NONE: u32 = u32::MAX;
    /// Punctuation, a hyphen, a content word and a number come before the function words.
    const FIXED_CLASSES: usize = 4;

    fn of(text: &Text) -> Self {
        let mut counts = vec![[0_u32; 3]; text.lemma_limit()];
        for &token in text.units.items() {
            counts[text.lemma(token) as usize][token.role() as usize] += 1;
        }
        let ranked = |role: Role, most: usize| {
            let count = |lemma: &Lemma| counts[*lemma as usize][role as usize];
            let mut lemmas: Vec<Lemma> =
                (0..counts.len() as Lemma).filter(|it| count(it) > 1).collect();
            lemmas.sort_by_key(|lemma| std::cmp::Reverse(count(lemma)));
            lemmas.truncate(most);
            lemmas
        };
        let lemmas = ranked(Role::Content, 1 << CONTEXT_BITS);
        let mut contexts = vec![Self::NONE; counts.len()];
        lemmas.iter().zip(0..).for_each(|(&lemma, number)| contexts[lemma as usize] = number);
        let contexts = text.lemma_of.iter().map(|&lemma| contexts[lemma as usize]).collect();
        let mut classes = vec![CLASSES as u8 - 1; counts.len()];
        let common = ranked(Role::Function, CLASSES - Self::FIXED_CLASSES).into_iter();
        common
            .zip(Self::FIXED_CLASSES as u8..)
            .for_each(|(it, class)| classes[it as usize] = class);
        let smoothed =
            |&it: &Lemma| (counts[it as usize][Role::Content as usize] as f32).powf(SMOOTHING);
        let total: f32 = lemmas.iter().map(smoothed).sum();
        let surprise = lemmas.iter().map(|lemma| (total / smoothed(lemma)).ln()).collect();
        Self { lemmas, contexts, surprise, classes }
    }

    fn context(&self, token: Token) -> Option<u32> {
        let context = self.contexts[token.word() as usize];
        (token.role() == Role::Content && context != Self::NONE).then_some(context)
    }

    /// The class of an adjacent token; `gap` is the later of the two, which carries their gap.
    fn class(&self, text: &Text, token: Option<&Token>, gap: Option<&Token>) -> usize {
        match token.map(|&token| (token, token.role())) {
            None => 0,
            Some(_) if gap.is_some_and(|it| it.follows(Gap::Hyphen)) => 1,
            Some((_, Role::Content)) => 2,
            Some((_, Role::Number)) => 3,
            Some((token, Role::Function)) => self.classes[text.lemma(token) as usize].into(),
        }
    }
}

/// One vector, spread out so that its cosine with any other costs a look-up an entry.
pub struct Probe(Vec<u8>);

impl Probe {
    /// Few enough slots to clear quickly, and enough that two contexts seldom share one.
    const SLOTS: usize = 1 << 16;

    pub fn new(vector: &[Weighted]) -> Self {
        let mut slots = vec![0; Self::SLOTS];
        for entry in vector {
            slots[entry.context() as usize % Self::SLOTS] = (entry.weight() * 255.0 + 0.5) as u8;
        }
        Self(slots)
    }

    /// What one entry of the other vector adds to the cosine.
    pub fn product(&self, entry: Weighted) -> f32 {
        f32::from(self.0[entry.context() as usize % Self::SLOTS]) * entry.weight() * 255_f32.recip()
    }

    pub fn cosine(&self, other: &[Weighted]) -> f32 {
        other.iter().map(|&entry| self.product(entry)).sum::<f32>() + 0.0
    }
}
