//! `synonymy queue`, `compare`, `accept`, `reject`, `undo`, `decisions` and `import`

use std::path::PathBuf;

use axum::http::Method;
use itertools::Itertools;

use super::settings::variant;
use crate::Result;
use crate::cli::flags::Flags;
use crate::cli::output::{Output, name_of};
use crate::cli::request::{Input, Request};
use crate::cli::target::InCollection;
use crate::engine::Decided;
use crate::http::routes::review::VocabularyOptions;
use crate::measure::Context;
use crate::review::{
    Comparison, Decision, DecisionFilter, DecisionList, Imported, Queue, QueueOptions,
};
use crate::suggest::Relation;

#[derive(clap::Args)]
pub struct QueueArgs {
    #[command(flatten)]
    options: Flags<QueueOptions>,
    #[command(flatten)]
    scope: InCollection,
}

#[derive(clap::Args)]
pub struct TwoTerms {
    /// A word, or a phrase in quotes.
    a: String,
    /// Another.
    b: String,
    #[command(flatten)]
    scope: InCollection,
}

#[derive(clap::Args)]
pub struct AcceptArgs {
    /// How B relates to A: synonym, variant, abbreviation, narrower, broader, related or antonym.
    #[arg(long, value_parser = variant::<Relation>)]
    relation: Option<Relation>,
    /// A search for A finds B, but not the reverse.
    #[arg(long)]
    one_way: bool,
    #[command(flatten)]
    terms: TwoTerms,
}

#[derive(clap::Args)]
pub struct ListArgs {
    #[command(flatten)]
    filter: Flags<DecisionFilter>,
    #[command(flatten)]
    scope: InCollection,
}

#[derive(clap::Args)]
pub struct ImportArgs {
    /// The vocabulary, gzipped or not; `-` is standard input.
    file: PathBuf,
    #[command(flatten)]
    options: Flags<VocabularyOptions>,
    #[command(flatten)]
    scope: InCollection,
}

pub fn queue(args: &QueueArgs, output: Output) -> Result<()> {
    let queue: Queue = args.scope.existing()?.call(Request::get("/queue").flags(&args.options))?;
    output.show(&queue, |queue, text| {
        let rows = queue.pairs.iter().map(|pair| {
            let (confidence, gain) = (format!("{:.2}", pair.confidence), pair.gain.to_string());
            [pair.a.clone(), pair.b.clone(), name_of(&pair.relation), confidence, gain]
        });
        text.table(["a", "b", "relation", "confidence", "gain"], rows);
        let more = queue.next.as_ref().map(|next| format!("; go on with --after {next}"));
        text.line(format!("{} undecided{}", queue.total, more.unwrap_or_default()));
    })
}

pub fn compare(TwoTerms { a, b, scope }: &TwoTerms, output: Output) -> Result<()> {
    let request = Request::get("/comparison").param("a", a).param("b", b);
    let reply: Comparison = scope.existing()?.call(request)?;
    let words = |contexts: &[Context]| contexts.iter().map(|it| &it.word).join(", ");
    output.show(&reply, |reply, text| {
        if let Some(opinion) = &reply.opinion {
            text.line(format!("{}, {:.2}", name_of(&opinion.relation), opinion.confidence));
        }
        let sides = [&reply.a, &reply.b].map(|it| (&*it.term, it.count, &it.only, &it.examples));
        let both = ("both", reply.together, &reply.shared, &reply.examples);
        for (name, count, contexts, examples) in sides.into_iter().chain([both]) {
            text.line(format!("{name} (count {count}): {}", words(contexts)));
            examples.iter().for_each(|it| text.line(format!("  {}", it.example.title)));
        }
    })
}

pub fn accept(args: &AcceptArgs, output: Output) -> Result<()> {
    let AcceptArgs { relation, one_way, terms: TwoTerms { ref a, ref b, ref scope } } = *args;
    decide(Decision { relation, one_way, ..Decision::accept(a, b) }, scope, "accepted", output)
}

pub fn reject(TwoTerms { a, b, scope }: &TwoTerms, output: Output) -> Result<()> {
    decide(Decision::reject(a, b), scope, "rejected", output)
}

fn decide(decision: Decision, scope: &InCollection, done: &str, output: Output) -> Result<()> {
    let request = Request::new(Method::PUT, "/decisions").json(&[decision]);
    let reply: Decided = scope.existing()?.call(request)?;
    output.show(&reply, |it, text| text.line(if it.changed > 0 { done } else { "unchanged" }))
}

pub fn undo(TwoTerms { a, b, scope }: &TwoTerms, output: Output) -> Result<()> {
    let request = Request::new(Method::DELETE, "/decisions").param("a", a).param("b", b);
    let reply: Decided = scope.existing()?.call(request)?;
    let nothing = "no decision is written with these two terms; `decisions` lists them";
    output.show(&reply, |it, text| text.line(if it.changed > 0 { "undone" } else { nothing }))
}

pub fn list(args: &ListArgs, output: Output) -> Result<()> {
    let request = Request::get("/decisions").flags(&args.filter);
    let list: DecisionList = args.scope.existing()?.call(request)?;
    output.show(&list, |list, text| {
        let rows = list.decisions.iter().map(|it| {
            let direction = if it.one_way { "a to b" } else { "" }.to_owned();
            [it.a.clone(), it.b.clone(), name_of(&it.decision), name_of(&it.relation), direction]
        });
        text.table(["a", "b", "decision", "relation", "one way"], rows);
        text.line(format!("{} of {}", list.decisions.len(), list.total));
    })
}

pub fn import(args: &ImportArgs, output: Output) -> Result<()> {
    let mut input = Input::open(&args.file)?;
    let (client, name) = (args.scope.create()?, input.name.clone());
    let request = Request::post("/decisions/import").flags(&args.options).upload(&mut input);
    let reply: Imported = client.call(request).map_err(|error| error.in_file(&name))?;
    drop(input);
    output.show(&reply, |reply, text| {
        text.line(format!(
            "{name} ({}): {} accepted, {} already accepted, {} still rejected",
            name_of(&reply.format),
            reply.accepted,
            reply.already_accepted,
            reply.still_rejected,
        ));
        reply.problems.iter().for_each(|problem| text.line(format!("  {problem}")));
        if let more @ 1.. = reply.problem_count - reply.problems.len() as u64 {
            text.line(format!("  and {more} more"));
        }
    })
}
