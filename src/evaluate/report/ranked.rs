//! The paper's Figures 5 and 8: pairs in the order of a score, with a bar for their frequency.

use itertools::Itertools;
use plotters::element::DashedPathElement;
use plotters::prelude::{Color, RGBColor, Rectangle, Text};
use plotters::style::text_anchor::HPos::{self, Center, Left, Right};

use super::charts::{Area, BLUE, Drawn, GREY, INK, ORANGE, PALE, WIDTH, svg, text};
use super::pairs::moving;
use crate::evaluate::pairs::{Outcome, ScoredPair};
use crate::evaluate::statistics::spread;

/// Of more pairs than this, an even sample is drawn.
pub const MOST_ROWS: usize = 120;
const ROW_HEIGHT: i32 = 19;
const MIDDLE: i32 = WIDTH as i32 / 2;
/// From the middle to where the bars start.
const HALF_GAP: i32 = 170;
const LONGEST_BAR: f64 = 200.0;
const LONGEST_NAME: usize = 36;

pub fn draw(pairs: &[&ScoredPair], outcome: &Outcome) -> String {
    let value = |pair: &ScoredPair| pair.scores[&outcome.scorer].all;
    let ranked = pairs.iter().copied().sorted_by(|a, b| value(b).total_cmp(&value(a)));
    let ranked = spread(ranked.collect(), MOST_ROWS);
    let cutoff = outcome.constants.cutoff.unwrap_or_default();
    let accepted = ranked.partition_point(|pair| value(pair) > cutoff);
    let commonest = ranked.iter().map(|pair| pair.mean_frequency).fold(1.0, f64::max);

    svg((WIDTH, (ranked.len() as u32 + 3) * ROW_HEIGHT as u32), |area| {
        let head = Row::new(area, 0);
        head.write("Other pairs: mean frequency", -HALF_GAP, &ORANGE, Right)?;
        head.write("Synonyms and antonyms: mean frequency", HALF_GAP, &BLUE, Left)?;
        head.write("pair", 8 - HALF_GAP, &INK, Left)?;
        head.write("score", HALF_GAP - 8, &INK, Right)?;
        for (place, pair) in ranked.iter().enumerate() {
            let row = Row::new(area, 1 + place + usize::from(place >= accepted));
            if place % 2 == 0 {
                row.fill([-MIDDLE, MIDDLE], ROW_HEIGHT / 2, &PALE.mix(0.5))?;
            }
            row.pair(pair, outcome, commonest)?;
        }
        Row::new(area, 1 + accepted).cutoff(cutoff)
    })
}

/// One line of the picture. Horizontal places are measured from the middle.
struct Row<'a, 'b> {
    area: &'a Area<'b>,
    y: i32,
}

impl<'a, 'b> Row<'a, 'b> {
    fn new(area: &'a Area<'b>, number: usize) -> Self {
        Self { area, y: (number as i32 + 1) * ROW_HEIGHT - 6 }
    }

    fn pair(&self, pair: &ScoredPair, outcome: &Outcome, commonest: f64) -> Drawn {
        let (side, colour, outward, inward) = if pair.positive == Some(true) {
            (1, &BLUE, Left, Right)
        } else {
            (-1, &ORANGE, Right, Left)
        };
        let mut name = format!("{} : {}", pair.a, pair.b);
        if name.chars().count() > LONGEST_NAME {
            name = format!("{name:.0$}…", LONGEST_NAME - 1);
        }
        self.write(&name, 8 - HALF_GAP, colour, Left)?;
        self.write(&moving(pair.scores[&outcome.scorer]), HALF_GAP - 8, &INK, Right)?;
        let end = HALF_GAP + 1 + (LONGEST_BAR * pair.mean_frequency / commonest) as i32;
        self.fill([side * HALF_GAP, side * end], 5, colour)?;
        self.write(&format!("{:.0}", pair.mean_frequency), side * (end + 5), &INK, outward)?;
        pair.rating.map_or(Ok(()), |it| {
            self.write(&format!("rated {it:.2}"), side * (MIDDLE - 4), &GREY, inward)
        })
    }

    fn cutoff(&self, cutoff: f64) -> Drawn {
        let line = |from, to| [(MIDDLE + from, self.y), (MIDDLE + to, self.y)];
        for ends in [line(-MIDDLE, -HALF_GAP), line(HALF_GAP, MIDDLE)] {
            self.area.draw(&DashedPathElement::new(ends, 6, 4, INK))?;
        }
        self.write(
            &format!("cutoff {}: pairs above are accepted", super::score(cutoff)),
            0,
            &INK,
            Center,
        )
    }

    fn write(&self, words: &str, x: i32, colour: &'static RGBColor, align: HPos) -> Drawn {
        self.area.draw(&Text::new(words, (MIDDLE + x, self.y), text(colour, align)))
    }

    fn fill(&self, [from, to]: [i32; 2], reach: i32, colour: &impl Color) -> Drawn {
        let corners = [(MIDDLE + from, self.y - reach), (MIDDLE + to, self.y + reach)];
        self.area.draw(&Rectangle::new(corners, colour.filled()))
    }
}
