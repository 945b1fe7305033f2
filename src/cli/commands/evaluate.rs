//! `synonymy evaluate`

use std::path::PathBuf;

use crate::cli::flags::Flags;
use crate::cli::output::{Output, Text};
use crate::cli::request::{Input, Request};
use crate::cli::save::Destination;
use crate::cli::target::InCollection;
use crate::evaluate::report::Block;
use crate::evaluate::{EvaluateOptions, Evaluation, LabelOptions};
use crate::http::routes::evaluate::Adoption;
use crate::{Error, Result};

/// No table of the report is wider.
const COLUMNS: usize = 12;

#[derive(clap::Args)]
pub struct Args {
    /// Pairs (two words and a yes, no or rating on each line) or a vocabulary; `-` is standard input.
    file: PathBuf,
    /// Also writes the report, with pictures, as one page; `-` prints only the page.
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Replaces that page if it exists.
    #[arg(long, requires = "html")]
    force: bool,
    /// Stores the best constants for the pairs in the collection's settings.
    #[arg(long)]
    adopt: bool,
    #[command(flatten)]
    adoption: Flags<Adoption>,
    #[command(flatten)]
    reading: Flags<LabelOptions>,
    #[command(flatten)]
    options: Flags<EvaluateOptions>,
    #[command(flatten)]
    scope: InCollection,
}

pub fn run(args: &Args, output: Output) -> Result<()> {
    if !args.adopt && !args.adoption.given.is_empty() {
        return Err(Error::parameter("measure", "only chooses what --adopt stores"));
    }
    let page = args.html.as_deref().map(|path| Destination::new(path, args.force)).transpose()?;
    let mut input = Input::open(&args.file)?;
    let request = Request::post(if args.adopt { "/evaluate/adopt" } else { "/evaluate" });
    let request = request.flags(&args.adoption).flags(&args.reading).flags(&args.options);
    let evaluation: Evaluation = args.scope.existing()?.call(request.upload(&mut input))?;
    drop(input);
    if let Some(page) = page
        && page.save(|out| Ok(out.write_all(evaluation.html().as_bytes())?))?.is_none()
    {
        return Ok(());
    }
    output.show(&evaluation, describe)
}

fn describe(evaluation: &Evaluation, text: &mut Text) {
    for (number, block) in evaluation.outline().into_iter().enumerate() {
        if number > 0 {
            text.line("");
        }
        match block {
            Block::Heading(heading) => text.line(format!("== {heading} ==")),
            Block::Paragraph(words) | Block::Warning(words) | Block::Note(words) => {
                text.line(words)
            }
            Block::Table { headings, rows } => {
                text.table(padded(headings), rows.into_iter().map(padded))
            }
            Block::Figure { .. } => {}
        }
    }
}

fn padded<T: Default>(cells: Vec<T>) -> [T; COLUMNS] {
    let mut cells = cells.into_iter();
    std::array::from_fn(|_| cells.next().unwrap_or_default())
}
