//! Boosted decision trees.

use serde::Deserialize;

/// A sum of trees that gives log odds.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Vec<Tree>")]
pub struct Forest {
    /// The splits of each tree in turn.
    splits: Vec<Split>,
    leaves: Vec<[f32; MOST_LEAVES]>,
}

const MOST_LEAVES: usize = 32;

/// A tree as it is stored: a row goes left when its signal is at most the threshold.
#[derive(Deserialize)]
#[serde(untagged)]
enum Tree {
    Leaf(f32),
    Split(usize, f32, Box<Tree>, Box<Tree>),
}

/// A row that goes right here cannot end in the leaves on the left. Ruling those out for every
/// split leaves the true one first, with no walk down the tree (Lucchese et al., 2015).
#[derive(Clone, Copy, Debug)]
struct Split {
    signal: usize,
    threshold: f32,
    tree: u32,
    remaining: u32,
}

impl TryFrom<Vec<Tree>> for Forest {
    type Error = String;

    fn try_from(trees: Vec<Tree>) -> Result<Self, String> {
        let mut forest = Self::default();
        for tree in &trees {
            let mut leaves = Vec::new();
            forest.flatten(tree, &mut leaves);
            if leaves.len() > MOST_LEAVES {
                return Err(format!("a tree has more than {MOST_LEAVES} leaves"));
            }
            forest.leaves.push(std::array::from_fn(|at| leaves.get(at).copied().unwrap_or(0.0)));
        }
        Ok(forest)
    }
}

impl Forest {
    fn flatten(&mut self, tree: &Tree, leaves: &mut Vec<f32>) {
        match tree {
            Tree::Leaf(value) => leaves.push(*value),
            Tree::Split(signal, threshold, left, right) => {
                let first = leaves.len();
                self.flatten(left, leaves);
                let on_left =
                    (first..leaves.len().min(MOST_LEAVES)).fold(0, |bits, at| bits | 1 << at);
                let tree = self.leaves.len() as u32;
                self.splits.push(Split {
                    signal: *signal,
                    threshold: *threshold,
                    tree,
                    remaining: !on_left,
                });
                self.flatten(right, leaves);
            }
        }
    }

    /// Whether it reads only the first `signals` numbers of a row.
    pub fn fits(&self, signals: usize) -> bool {
        self.splits.iter().all(|split| split.signal < signals)
    }
}

/// Each forest's log odds for each row.
pub fn log_odds<const N: usize>(forests: [&Forest; N], rows: &[&[f32]]) -> [Vec<f32>; N] {
    let mut odds = [(); N].map(|()| Vec::with_capacity(rows.len()));
    for block in rows.chunks(LANES) {
        let mut columns = vec![[0.0; LANES]; block[0].len()];
        for (lane, row) in block.iter().enumerate() {
            columns.iter_mut().zip(*row).for_each(|(column, &value)| column[lane] = value);
        }
        for (odds, forest) in odds.iter_mut().zip(forests) {
            odds.extend_from_slice(&sum_block(forest, &columns)[..block.len()]);
        }
    }
    odds
}

/// Rows that go through the trees side by side.
const LANES: usize = 32;

#[multiversion::multiversion(targets = "simd")]
fn sum_block(forest: &Forest, columns: &[[f32; LANES]]) -> [f32; LANES] {
    let mut sums = [0.0; LANES];
    let mut splits = forest.splits.iter().peekable();
    for (tree, leaves) in (0..).zip(&forest.leaves) {
        let mut remaining = [u32::MAX; LANES];
        while let Some(split) = splits.next_if(|split| split.tree == tree) {
            for (remaining, &value) in remaining.iter_mut().zip(&columns[split.signal]) {
                *remaining &= if value > split.threshold { split.remaining } else { u32::MAX };
            }
        }
        for (sum, remaining) in sums.iter_mut().zip(remaining) {
            *sum += leaves[remaining.trailing_zeros() as usize % MOST_LEAVES];
        }
    }
    sums
}
