//! `synonymy suggest`

use crate::Result;
use crate::cli::flags::Flags;
use crate::cli::output::{Output, Text, name_of};
use crate::cli::request::Request;
use crate::cli::target::InCollection;
use crate::suggest::{SuggestOptions, Suggestions};

#[derive(clap::Args)]
pub struct Args {
    /// A word or a phrase, in any inflection, case or hyphenation.
    #[arg(required = true)]
    word: Vec<String>,
    #[command(flatten)]
    options: Flags<SuggestOptions>,
    #[command(flatten)]
    scope: InCollection,
}

pub fn run(args: &Args, output: Output) -> Result<()> {
    let request =
        Request::get("/suggestions").param("word", &args.word.join(" ")).flags(&args.options);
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
            name_of(&row.relation),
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
