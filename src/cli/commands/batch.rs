//! The `--from` of `suggest` and `synonyms`.

use std::io::BufRead;
use std::path::Path;

use itertools::Itertools;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::cli::flags::Flags;
use crate::cli::output::{Output, Text};
use crate::cli::request::{Input, Request};
use crate::cli::target::InCollection;
use crate::engine::{MAX_BATCH_ROWS, MAX_BATCH_WORDS};
use crate::http::routes::batches::Answers;
use crate::{Result, import};

/// Prints an answer for each line of `file`, which may be longer than one request allows.
pub fn run<T: Serialize + DeserializeOwned, O>(
    route: &str,
    file: &Path,
    options: &Flags<O>,
    scope: &InCollection,
    output: Output,
    describe: fn(&T, &mut Text),
) -> Result<()> {
    let lines = import::text(Input::open(file)?.into_reader(), None)?.lines();
    let words: Vec<String> = lines.filter_ok(|line| !line.trim().is_empty()).try_collect()?;
    let limit = options.given.iter().find(|(name, _)| name == "limit");
    let limit = limit.and_then(|(_, value)| value.parse().ok()).unwrap_or(1).max(1);
    let client = scope.existing()?;
    for words in words.chunks((MAX_BATCH_ROWS / limit).clamp(1, MAX_BATCH_WORDS)) {
        let answers: Answers<T> = client.call(Request::post(route).flags(options).json(&words))?;
        for answer in &answers.results {
            output.show(answer, |answer, text| {
                answer.result.iter().for_each(|result| describe(result, text));
                if let Some(error) = &answer.error {
                    text.line(format!("{}: {}", answer.word, error.detail));
                }
                text.line("");
            })?;
        }
    }
    Ok(())
}
