//! `synonymy backup` and `restore`

use std::path::PathBuf;

use serde_json::json;

use super::collections::describe_all;
use crate::Result;
use crate::cli::flags::Flags;
use crate::cli::output::Output;
use crate::cli::request::{Input, Request};
use crate::cli::save::Destination;
use crate::cli::target::Target;
use crate::http::routes::backup::Selection;

#[derive(clap::Args)]
pub struct BackupArgs {
    /// Where to write it, gzipped if the name ends in `.gz`; `-` is standard output.
    file: PathBuf,
    /// Replaces the file if it exists.
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    target: Target,
}

#[derive(clap::Args)]
pub struct RestoreArgs {
    /// A backup, gzipped or not; `-` is standard input.
    file: PathBuf,
    #[command(flatten)]
    selection: Flags<Selection>,
    #[command(flatten)]
    target: Target,
}

pub fn backup(args: &BackupArgs, output: Output) -> Result<()> {
    let destination = Destination::new(&args.file, args.force)?;
    let client = args.target.existing()?;
    let Some(bytes) = destination.save(|out| client.download(Request::get("/backup"), out))? else {
        return Ok(());
    };
    let file = args.file.display().to_string();
    output.show(&json!({"file": file, "bytes": bytes}), |_, text| {
        text.line(format!("Wrote {} to {file}", bytesize::ByteSize(bytes)));
    })
}

pub fn restore(args: &RestoreArgs, output: Output) -> Result<()> {
    let mut input = Input::open(&args.file)?;
    let client = args.target.create()?;
    let restored = client.call(Request::post("/restore").flags(&args.selection).upload(&mut input));
    drop(input);
    output.show(&restored?, describe_all)
}
