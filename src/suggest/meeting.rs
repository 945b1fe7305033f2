//! What two terms do when they stand in the same unit.

use bytemuck::{Pod, Zeroable};
use serde::Serialize;

use crate::analysis::Gap;
use crate::suggest::terms::{Role, Span, TermId, Terms, Token};

/// Occurrences of the rarer term that are looked at.
const SAMPLE: usize = 400;
/// Shared units whose wording is looked at.
const INSPECTED: usize = 32;
/// Words that join siblings and opposites, in several languages.
const CONJUNCTIONS: [&str; 11] =
    ["and", "or", "vs", "versus", "und", "oder", "et", "ou", "y", "e", "en"];

#[derive(Clone, Copy, Default, Pod, Zeroable, Serialize)]
#[repr(C)]
pub struct Meeting {
    /// Units that hold both apart from each other.
    pub units: f32,
    /// Their share of the rarer term's occurrences.
    pub share: f32,
    /// The log of their number over what chance would give.
    pub lift: f32,
    /// The share of the rarer term's occurrences that overlap the other.
    pub overlapping: f32,
    /// Units with "X (Y)".
    pub defined: f32,
    /// Units with "X and Y", "X or Y" or "X versus Y".
    pub coordinated: f32,
    pub coordinated_share: f32,
    /// The share of their units with "X Y" or "X-Y".
    pub adjacent: f32,
    /// The share with "X, Y" or "X/Y".
    pub listed: f32,
    /// The share with one other function word between them, as in "X to Y".
    pub linked: f32,
}

impl Meeting {
    pub fn of(terms: &Terms, a: TermId, b: TermId) -> Self {
        let (rarer, mut commoner) =
            (&terms.spans[a.max(b) as usize], &terms.spans[a.min(b) as usize]);
        let expected = (rarer.len() * commoner.len()) as f32 / terms.text.units.len() as f32;
        let sample = &rarer[..rarer.len().min(SAMPLE)];
        let mut it = Self::default();
        let mut met = 0;
        for &mine in sample {
            commoner = from_unit(commoner, mine.unit);
            let here = commoner.iter().take_while(|theirs| theirs.unit == mine.unit);
            let distance = |theirs: &&Span| {
                i32::from(mine.start.max(theirs.start)) - i32::from(mine.end.min(theirs.end))
            };
            let Some(theirs) = here.min_by_key(distance) else { continue };
            if distance(&theirs) < 0 {
                it.overlapping += 1.0;
                continue;
            }
            met += 1;
            if met <= INSPECTED {
                it.inspect(terms, mine.min(*theirs), mine.max(*theirs));
            }
        }
        let inspected = met.clamp(1, INSPECTED) as f32;
        it.overlapping /= sample.len() as f32;
        it.share = met as f32 / sample.len() as f32;
        it.units = it.share * rarer.len() as f32;
        it.lift = ((it.units + 0.5) / (expected + 0.5)).ln();
        it.coordinated_share = it.coordinated / inspected;
        for share in [&mut it.adjacent, &mut it.listed, &mut it.linked] {
            *share /= inspected;
        }
        it
    }

    fn inspect(&mut self, terms: &Terms, first: Span, second: Span) {
        let unit = terms.text.unit(first);
        let opening = unit[usize::from(second.start)];
        let closed = unit.get(usize::from(second.end)).is_none_or(|next| !next.is_joined());
        let conjunction = |it: Token| CONJUNCTIONS.contains(&terms.text.words.text(it.word()));
        match unit[first.end.into()..second.start.into()] {
            [] if opening.follows(Gap::Open) && closed => self.defined += 1.0,
            [] if opening.is_joined() => self.adjacent += 1.0,
            [] => self.listed += 1.0,
            [word] if word.role() != Role::Function => {}
            [word] if conjunction(word) => self.coordinated += 1.0,
            [_] => self.linked += 1.0,
            _ => {}
        }
    }
}

/// The spans from `unit` on, found in steps that double.
fn from_unit(spans: &[Span], unit: u32) -> &[Span] {
    let mut reach = 1;
    while spans.get(reach).is_some_and(|span| span.unit < unit) {
        reach *= 2;
    }
    let window = &spans[reach / 2..spans.len().min(reach)];
    &spans[reach / 2 + window.partition_point(|span| span.unit < unit)..]
}

/// The terms that stand in brackets after the query, or before the brackets that it stands in.
pub fn defined_with(terms: &Terms, query: TermId) -> Vec<TermId> {
    let text = &terms.text;
    let term = |tokens: &[Token]| {
        let lemmas = tokens.iter().map(|&token| text.squashed.text(text.lemma(token)));
        terms.keys.number(&lemmas.collect::<String>())
    };
    let mut found = Vec::new();
    for &span in terms.spans[query as usize].iter().take(SAMPLE) {
        let unit = text.unit(span);
        let (before, after) = (&unit[..span.start.into()], &unit[span.end.into()..]);
        match after.split_first() {
            Some((next, rest)) if next.follows(Gap::Open) => {
                found.extend(term(&after[..=rest.iter().take_while(|it| it.is_joined()).count()]));
            }
            Some((next, _)) if next.is_joined() => {}
            _ if text.tokens(span)[0].follows(Gap::Open) => {
                let starts = (0..before.len()).rev().take(5);
                found.extend(starts.filter_map(|start| term(&before[start..])));
            }
            _ => {}
        }
    }
    // The commonest first; a term in brackets all over the collection would bring hundreds.
    found.sort_unstable();
    let mut groups: Vec<&[TermId]> = found.chunk_by(PartialEq::eq).collect();
    groups.sort_by_key(|group| (std::cmp::Reverse(group.len()), std::cmp::Reverse(group[0])));
    groups.into_iter().take(12).map(|group| group[0]).collect()
}
