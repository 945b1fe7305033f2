//! The method as it is written, worked from the titles with no index.

use std::collections::{BTreeMap, BTreeSet};

use synonymy::measure::Measure;

type Row<'a> = BTreeMap<&'a str, f64>;

/// Titles of lower-case words with spaces between them.
pub struct Plain<'a> {
    units: Vec<BTreeSet<&'a str>>,
    pub counts: Row<'a>,
    rows: BTreeMap<&'a str, Row<'a>>,
}

impl<'a> Plain<'a> {
    pub fn of(titles: impl Iterator<Item = &'a str>) -> Self {
        let units: Vec<BTreeSet<_>> = titles.map(|title| title.split(' ').collect()).collect();
        let (mut counts, mut rows) = (Row::new(), BTreeMap::<_, Row>::new());
        for unit in &units {
            for &word in unit {
                *counts.entry(word).or_default() += 1.0;
                let row = rows.entry(word).or_default();
                for &other in unit.iter().filter(|&&other| other != word) {
                    *row.entry(other).or_default() += 1.0;
                }
            }
        }
        Self { units, counts, rows }
    }

    pub fn together(&self, a: &str, b: &str) -> f64 {
        self.rows[a].get(b).copied().unwrap_or(0.0)
    }

    pub fn pairs(&self) -> usize {
        self.rows.values().map(BTreeMap::len).sum::<usize>() / 2
    }

    pub fn score(&self, measure: Measure, k: Option<f64>, a: &str, b: &str) -> f64 {
        let context = |word: &str| -> BTreeSet<&str> {
            self.rows[word].keys().copied().filter(|&it| it != a && it != b).collect()
        };
        let (d_a, d_b) = (context(a), context(b));
        let both = self.units.iter().filter(|unit| unit.contains(a) && unit.contains(b));
        let joint: BTreeSet<&str> = both.flatten().copied().collect();
        let pairwise = &(&d_a & &d_b) - &joint;
        let sides = [(a, &d_a - &d_b), (b, &d_b - &d_a)];
        let shared = |f: fn(f64, f64) -> f64| -> f64 {
            pairwise.iter().map(|it| f(self.together(a, it), self.together(b, it))).sum()
        };
        let side = |at: usize, f: fn(f64) -> f64| -> f64 {
            sides[at].1.iter().map(|it| f(self.together(sides[at].0, it))).sum()
        };
        let unshared = |f| side(0, f) + side(1, f);
        let mean = |x, y| (x + y) / 2.0;
        let repeated = |n| f64::from(n > 1.0);
        let (alone, reduced) = (unshared(|n| n), unshared(|n| if n > 1.0 { n } else { 0.0 }));
        let p = pairwise.len() as f64;
        let excess = |word: &str, it: &str| {
            let chance = self.counts[word] * self.counts[it] / self.units.len() as f64;
            (self.together(word, it) - chance).max(0.0)
        };
        match measure {
            Measure::G1 if p == 0.0 => 0.0,
            Measure::G1 => p / (p + unshared(|_| 1.0)),
            Measure::G2 => k.unwrap_or(8.0) * p - unshared(|_| 1.0),
            Measure::G3 => k.unwrap_or(5.0) * shared(f64::min) - alone,
            Measure::G4 => k.unwrap_or(5.0) * shared(mean) - alone,
            Measure::G5 => k.unwrap_or(5.0) * shared(f64::max) - alone,
            Measure::G6 => k.unwrap_or(1.0) * p - unshared(repeated),
            Measure::G7 => k.unwrap_or(1.0) * shared(mean) - reduced,
            Measure::G8 => k.unwrap_or(1.0) * shared(f64::max) - reduced,
            Measure::G9 => k.unwrap_or(1.0) * shared(f64::min) - reduced,
            Measure::G10 => {
                let imbalance = (side(0, repeated) - side(1, repeated)).abs();
                k.unwrap_or(0.8) * shared(mean) - reduced + 2.4 * imbalance
            }
            Measure::G11 => {
                let shared = pairwise.iter().map(|it| mean(excess(a, it), excess(b, it)));
                let alone =
                    sides.iter().flat_map(|(word, own)| own.iter().map(|it| excess(word, it)));
                shared.sum::<f64>() - alone.sum::<f64>()
            }
        }
    }
}
