//! `synonymy synonyms`

use std::path::PathBuf;

use super::batch;
use crate::Result;
use crate::cli::flags::Flags;
use crate::cli::output::{Output, Text, name_of};
use crate::cli::request::Request;
use crate::cli::target::InCollection;
use crate::measure::{SynonymOptions, Synonyms};

#[derive(clap::Args)]
pub struct Args {
    /// One word, in any case.
    #[arg(required_unless_present = "from")]
    word: Option<String>,
    /// Answers for each line of a file in place of one word; `-` is standard input.
    #[arg(long, value_name = "FILE", conflicts_with = "word")]
    from: Option<PathBuf>,
    #[command(flatten)]
    options: Flags<SynonymOptions>,
    #[command(flatten)]
    scope: InCollection,
}

pub fn run(args: &Args, output: Output) -> Result<()> {
    if let Some(file) = &args.from {
        return batch::run("/synonyms", file, &args.options, &args.scope, output, describe);
    }
    let word = args.word.as_deref().unwrap_or_default();
    let request = Request::get("/synonyms").param("word", word).flags(&args.options);
    output.show(&args.scope.existing()?.call(request)?, describe)
}

fn describe(reply: &Synonyms, text: &mut Text) {
    let screened = if reply.screened { ", screened" } else { "" };
    text.line(format!("{} (count {}{screened})", reply.word, reply.count));
    let rows = reply.candidates.iter().map(|candidate| {
        let confidence = candidate.confidence.map(|chance| format!("{chance:.2}"));
        let (score, count) = (format!("{:.2}", candidate.score), candidate.count.to_string());
        [candidate.word.clone(), score, count, confidence.unwrap_or_default()]
    });
    text.table(["word", &name_of(&reply.measure), "count", "confidence"], rows);
    if let Some(reason) = &reply.reason {
        text.line(reason);
    }
}
