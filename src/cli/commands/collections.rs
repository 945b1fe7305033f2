//! `synonymy collections`, `stats` and `compact`

use axum::http::Method;
use bytesize::ByteSize;

use crate::Result;
use crate::cli::client::encode;
use crate::cli::output::{Output, Text};
use crate::cli::request::Request;
use crate::cli::target::{InCollection, Target};
use crate::engine::Stats;
use crate::http::routes::collections::{Collections, Removed};

#[derive(clap::Args)]
pub struct Args {
    /// Removes this collection and its files.
    #[arg(long, value_name = "NAME")]
    remove: Option<String>,
    /// Removes it even if it holds decisions or cannot be loaded.
    #[arg(long, requires = "remove")]
    force: bool,
    #[command(flatten)]
    target: Target,
}

pub fn run(args: &Args, output: Output) -> Result<()> {
    let client = args.target.existing()?;
    let Some(name) = &args.remove else {
        return output.show(&client.call(Request::get("/collections"))?, describe_all);
    };
    let request = Request::new(Method::DELETE, format!("/collections/{}", encode(name)));
    let reply: Removed = client.call(request.param("force", args.force))?;
    output.show(&reply, |reply, text| text.line(format!("Removed {}", reply.removed)))
}

pub fn stats(scope: &InCollection, output: Output) -> Result<()> {
    output.show(&scope.existing()?.call(Request::get("/stats"))?, describe_one)
}

pub fn compact(scope: &InCollection, output: Output) -> Result<()> {
    output.show(&scope.existing()?.call(Request::post("/compact"))?, describe_one)
}

pub fn describe_all(Collections { collections }: &Collections, text: &mut Text) {
    if collections.is_empty() {
        text.line("No collections");
    }
    text.table(HEADINGS, collections.iter().map(row));
}

fn describe_one(stats: &Stats, text: &mut Text) {
    text.table(HEADINGS, [row(stats)]);
}

const HEADINGS: [&str; 9] =
    ["collection", "documents", "units", "words", "decisions", "version", "memory", "disk", ""];

fn row(stats: &Stats) -> [String; 9] {
    let note = stats.fault.as_deref().unwrap_or(if stats.read_only { "read-only" } else { "" });
    [
        stats.collection.clone(),
        stats.documents.to_string(),
        stats.units.to_string(),
        stats.words.to_string(),
        stats.decisions.to_string(),
        stats.version.to_string(),
        ByteSize(stats.memory_bytes).to_string(),
        ByteSize(stats.disk_bytes).to_string(),
        note.to_owned(),
    ]
}
