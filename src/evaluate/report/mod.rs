//! An evaluation for people: one outline, which a terminal prints and [`Evaluation::html`] renders.

mod charts;
mod html;
mod pairs;
mod ranked;
mod vocabulary;

use super::{Evaluation, Rate, Subject};

/// One part of a report.
#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    /// The start of a section.
    Heading(String),
    /// A finding.
    Paragraph(String),
    /// A reason for caution.
    Warning(String),
    /// How to read what stands above it.
    Note(String),
    /// Rows under headings.
    Table {
        /// One for each column.
        headings: Vec<&'static str>,
        /// The cells, of which an empty one has no value.
        rows: Vec<Vec<String>>,
    },
    /// A picture.
    Figure {
        /// Its markup, in which all text is escaped.
        svg: String,
        /// What it shows.
        caption: String,
    },
}

/// A report as it is written.
struct Outline {
    blocks: Vec<Block>,
    with_figures: bool,
}

impl Outline {
    fn add(&mut self, kind: fn(String) -> Block, text: impl Into<String>) {
        self.blocks.push(kind(text.into()));
    }

    /// Leaves out the columns that hold nothing.
    fn table<const N: usize>(
        &mut self,
        headings: [&'static str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        let rows: Vec<_> = rows.into_iter().collect();
        let used: Vec<_> =
            (0..N).filter(|&at| rows.iter().any(|row| !row[at].is_empty())).collect();
        self.blocks.push(Block::Table {
            headings: used.iter().map(|&at| headings[at]).collect(),
            rows: rows.iter().map(|row| used.iter().map(|&at| row[at].clone()).collect()).collect(),
        });
    }

    fn figure(&mut self, caption: impl Into<String>, draw: impl FnOnce() -> String) {
        if self.with_figures {
            self.blocks.push(Block::Figure { svg: draw(), caption: caption.into() });
        }
    }
}

impl Evaluation {
    /// The report's text and tables, without its pictures.
    pub fn outline(&self) -> Vec<Block> {
        self.blocks(false)
    }

    /// The whole report as one page, which loads nothing and runs no script.
    pub fn html(&self) -> String {
        let (Subject { collection, .. }, labels) = match self {
            Self::Pairs(report) => (&report.subject, "labelled pairs"),
            Self::Vocabulary(report) => (&report.subject, "a vocabulary"),
        };
        html::page(&format!("Collection “{collection}” against {labels}"), &self.blocks(true))
    }

    fn blocks(&self, with_figures: bool) -> Vec<Block> {
        let mut outline = Outline { blocks: Vec::new(), with_figures };
        match self {
            Self::Pairs(report) => pairs::write(report, &mut outline),
            Self::Vocabulary(report) => vocabulary::write(report, &mut outline),
        }
        outline.blocks
    }
}

fn share(value: f64) -> String {
    format!("{value:.2}")
}

fn percent(value: f64) -> String {
    format!("{:.0}%", value * 100.0)
}

fn interval(rate: Rate) -> String {
    format!("{:.2} ({:.2}–{:.2})", rate.value, rate.low, rate.high)
}

/// A score, with as many decimals as its size deserves.
fn score(value: f64) -> String {
    let steps = match value.abs() {
        100.0.. => 1.0,
        1.0.. => 10.0,
        0.01.. => 1e3,
        _ => 1e4,
    };
    ((value * steps).round() / steps + 0.0).to_string()
}

fn or_blank<T>(value: Option<T>, show: impl FnOnce(T) -> String) -> String {
    value.map(show).unwrap_or_default()
}
