//! Evaluation through the library.

mod labels;
mod pairs;
mod vocabulary;

use synonymy::evaluate::{EvaluateOptions, Evaluation, Labels};
use synonymy::{Collection, Result};

/// Twelve topics. In each, `left` and `right` keep the same company and never meet.
pub fn titles() -> String {
    let topic = |n: usize| {
        let title = move |(word, other)| format!("{word}{n} near{n} place{n}x{other}\n");
        itertools::iproduct!(["left", "right"], 0..6 + n).map(title)
    };
    (0..12).flat_map(topic).collect()
}

/// The two words of each topic as synonyms, and words of different topics as others.
pub fn labelled() -> String {
    (0..12).map(|n| format!("left{n},right{n},yes\nleft{n},right{},no\n", (n + 1) % 12)).collect()
}

fn collection(titles: &str) -> Collection {
    let collection = Collection::in_memory();
    collection.add(titles.lines()).unwrap();
    collection
}

fn read(file: impl AsRef<[u8]>) -> Result<Labels> {
    Labels::read(file.as_ref(), &Default::default())
}

fn evaluate(titles: &str, file: &str, options: &EvaluateOptions) -> Result<Evaluation> {
    collection(titles).evaluate(&read(file)?, options)
}
