//! `synonymy suggest`

use std::path::PathBuf;

use super::batch;
use crate::Result;
use crate::cli::flags::Flags;
use crate::cli::output::{Output, Text, name_of};
use crate::cli::request::Request;
use crate::cli::target::InCollection;
use crate::suggest::{SuggestOptions, Suggestions};

#[derive(clap::Args)]
pub struct Args {
    /// A word or a phrase, in any inflection, case or hyphenation.
    #[arg(required_unless_present = "from")]
    word: Vec<String>,
    /// Answers for each line of a file in place of one word; `-` is standard input.
    #[arg(long, value_name = "FILE", conflicts_with = "word")]
    from: Option<PathBuf>,
    #[command(flatten)]
    options: Flags<SuggestOptions>,
    #[command(flatten)]
    scope: InCollection,
}

pub fn run(args: &Args, output: Output) -> Result<()> {
    if let Some(file) = &args.from {
        return batch::run("/suggestions", file, &args.options, &args.scope, output, describe);
    }
    let request =
        Request::get("/suggestions").param("word", args.word.join(" ")).flags(&args.options);
    output.show(&args.scope.existing()?.call(request)?, describe)
}

fn describe(reply: &Suggestions, text: &mut Text) {
    text.line(format!("{} (count {})", reply.term, reply.count));
    if !reply.forms.is_empty() {
        text.line(format!("forms: {}", reply.forms.join(", ")));
    }
    let rows = reply.suggestions.iter().map(|row| {
        let (confidence, count) = (format!("{:.2}", row.confidence), row.count.to_string());
        [
            row.term.clone(),
            name_of(&row.relation) + if row.accepted { " (accepted)" } else { "" },
            confidence,
            count,
            row.evidence.shared_contexts.join(", "),
        ]
    });
    text.table(["term", "relation", "confidence", "count", "shared contexts"], rows);
    if let Some(reason) = &reply.reason {
        text.line(reason);
    }
}
