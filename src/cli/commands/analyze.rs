//! `synonymy analyze`

use crate::Result;
use crate::analysis::Analysis;
use crate::cli::output::{Output, name_of};
use crate::cli::request::Request;
use crate::cli::target::InCollection;

#[derive(clap::Args)]
pub struct Args {
    /// A title; several arguments are joined with spaces.
    #[arg(required = true)]
    text: Vec<String>,
    #[command(flatten)]
    scope: InCollection,
}

pub fn run(args: &Args, output: Output) -> Result<()> {
    let request = Request::get("/analyze").param("text", args.text.join(" "));
    output.show(&args.scope.existing()?.call(request)?, |analysis: &Analysis, text| {
        text.line(analysis.words.join(" "));
        for dropped in &analysis.dropped {
            let reason = name_of(&dropped.reason).replace('_', " ");
            text.line(format!("  dropped {} ({reason})", dropped.word));
        }
    })
}
