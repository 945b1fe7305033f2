//! `synonymy ingest`

use std::path::PathBuf;

use crate::Result;
use crate::cli::flags::Flags;
use crate::cli::output::{Output, Text, name_of};
use crate::cli::request::{Input, Request};
use crate::cli::target::InCollection;
use crate::http::routes::documents::Ingested;
use crate::import::ImportOptions;

#[derive(clap::Args)]
pub struct Args {
    /// Lists of titles or bibliographic exports, gzipped or not; `-` is standard input.
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    options: Flags<ImportOptions>,
    #[command(flatten)]
    scope: InCollection,
}

pub fn run(args: &Args, output: Output) -> Result<()> {
    // A mistyped name stops the command before anything is stored. Opening a pipe would use it up.
    for path in args.files.iter().filter(|path| path.is_dir() || !path.exists()) {
        Input::open(path)?;
    }
    let client = args.scope.create()?;
    for path in &args.files {
        let mut input = Input::open(path)?;
        let name = input.name.clone();
        let request = Request::post("/documents").flags(&args.options).upload(&mut input);
        let mut reply: Ingested = client.call(request).map_err(|error| error.in_file(&name))?;
        drop(input);
        reply.sources.iter_mut().for_each(|source| source.file = Some(name.clone()));
        output.show(&reply, |reply, text| describe(&name, reply, text))?;
    }
    Ok(())
}

fn describe(name: &str, Ingested { stored, skipped, sources }: &Ingested, text: &mut Text) {
    for source in sources.iter().map(|file| &file.source) {
        let format = name_of(&source.format);
        let field = source.field.as_ref().map(|field| format!(", titles from `{field}`"));
        text.line(format!(
            "{name} ({format}{}): {} added, {} replaced, {} duplicates, {skipped} skipped",
            field.unwrap_or_default(),
            stored.added,
            stored.replaced,
            stored.duplicates,
        ));
        for problem in &source.problems {
            text.line(format!("  skipped at line {}: {}", problem.line, problem.reason));
        }
    }
}
