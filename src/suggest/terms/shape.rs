//! How a term is written, and how freely it stands in its titles.

use std::cmp::Reverse;

use super::text::Text;
use super::token::{Role, Span, Style, Token};
use crate::analysis::Gap;

/// Shares are taken from this many occurrences. Units are in hash order, so they are a fair sample.
const SAMPLE: usize = 512;
/// A term with the same neighbour this often is only a part of a longer one.
const FRAGMENT_SHARE: f32 = 0.85;

/// A phrase that so seldom ends where it does only leads into something else: `theory of quantum`.
const DANGLING_SHARE: f32 = 0.08;

/// One way of writing a term.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    /// The occurrence whose case says most.
    pub span: Span,
    pub count: u32,
}

/// Shares of a term's occurrences. Pairs are the left side, then the right.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shape {
    /// The units that hold it, copies included.
    pub units: u32,
    /// Beside punctuation, a function word or the end of the unit.
    pub free: [f32; 2],
    /// Free on both sides.
    pub alone: f32,
    /// Beside its commonest adjacent word.
    pub bound: [f32; 2],
    /// Joined by a hyphen to a word outside it.
    pub hyphenated: [f32; 2],
    /// Written as a name or an acronym.
    pub named: f32,
    /// Written in capitals.
    pub acronym: f32,
    /// Alone in brackets.
    pub bracketed: f32,
    /// In the plural.
    pub plural: f32,
    /// Whether it is nearly always part of one and the same longer term.
    pub captive: bool,
    /// Whether it is that, or only ever leads into other words.
    pub fragment: bool,
}

pub fn of(text: &Text, spans: &[Span]) -> (Shape, Vec<Form>) {
    let mut shape = Shape::default();
    let sample = &spans[..spans.len().min(SAMPLE)];
    let weight = (sample.len() as f32).recip();
    let share = |holds: bool| if holds { weight } else { 0.0 };
    let mut adjacent = [Vec::new(), Vec::new()];
    text.visit(sample, |span, unit| {
        let tokens = &unit[span.range()];
        let after = unit.get(usize::from(span.end)).copied();
        let before = unit[..span.start.into()].last().copied();
        // Each side has its neighbour, and the token that carries the gap between the two.
        let sides = [before.map(|it| (it, tokens[0])), after.map(|it| (it, it))];
        let attached = sides.map(|side| {
            let hyphen = |gap: Token| gap.follows(Gap::Hyphen);
            side.filter(|&(it, gap)| hyphen(gap) || gap.is_joined() && it.role() != Role::Function)
        });
        for (side, attached) in attached.into_iter().enumerate() {
            shape.free[side] += share(attached.is_none());
            shape.hyphenated[side] +=
                share(attached.is_some_and(|(_, it)| it.follows(Gap::Hyphen)));
            adjacent[side].extend(attached.map(|(neighbour, _)| text.lemma(neighbour)));
        }
        shape.alone += share(attached.iter().all(Option::is_none));
        shape.named += share(tokens[0].is_named());
        shape.acronym += share(tokens[0].style() == Style::Acronym);
        let closed = after.is_none_or(|it| !it.is_joined());
        shape.bracketed += share(tokens[0].follows(Gap::Open) && closed);
        let last = tokens[tokens.len() - 1];
        shape.plural += share(text.is_plural(last));
    });
    shape.bound = adjacent.map(|mut lemmas| {
        lemmas.sort_unstable();
        lemmas.chunk_by(PartialEq::eq).map(<[_]>::len).max().unwrap_or(0) as f32 * weight
    });
    let forms = forms(text, spans);
    let tokens = text.tokens(forms[0].span);
    // A few occurrences beside the same word prove little about a single word.
    let enough = tokens.len() > 1 || sample.len() >= 8;
    shape.captive = enough && shape.bound.iter().any(|&share| share >= FRAGMENT_SHARE);
    // Hyphens make a modifier whole: `time-resolved`.
    let loose = tokens[1..].iter().any(|token| !token.follows(Gap::Hyphen));
    let torn = shape.free[1] < DANGLING_SHARE || shape.hyphenated[0] >= FRAGMENT_SHARE;
    shape.fragment = shape.captive || loose && torn;
    let units = spans.chunk_by(|a, b| a.unit == b.unit);
    shape.units = units.map(|same| text.copies[same[0].unit as usize]).sum();
    (shape, forms)
}

fn forms(text: &Text, spans: &[Span]) -> Vec<Form> {
    let written = |span| {
        let hyphen = |at, token: &Token| at > 0 && token.follows(Gap::Hyphen);
        text.tokens(span)
            .iter()
            .enumerate()
            .map(move |(at, token)| (token.word(), hyphen(at, token)))
    };
    // Writers who are free to choose use few capitals.
    let doubt = |span| {
        let count = |holds: fn(&&Token) -> bool| text.tokens(span).iter().filter(holds).count();
        (count(|it| it.style() == Style::Forced), count(|it| it.is_named()))
    };
    let mut forms: Vec<Form> = Vec::new();
    text.visit(spans, |span, _| {
        match forms.iter_mut().find(|form| written(form.span).eq(written(span))) {
            Some(form) => {
                form.count += 1;
                if form.count < 64 && doubt(span) < doubt(form.span) {
                    form.span = span;
                }
            }
            None => forms.push(Form { span, count: 1 }),
        }
    });
    forms.sort_by_key(|form| Reverse(form.count));
    forms
}
