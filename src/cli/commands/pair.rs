//! `synonymy pair`

use crate::Result;
use crate::cli::flags::Flags;
use crate::cli::output::{Output, Text, name_of};
use crate::cli::request::Request;
use crate::cli::target::InCollection;
use crate::measure::{Context, Pair, PairOptions};

#[derive(clap::Args)]
pub struct Args {
    /// The first word.
    a: String,
    /// The second word.
    b: String,
    #[command(flatten)]
    options: Flags<PairOptions>,
    #[command(flatten)]
    scope: InCollection,
}

pub fn run(args: &Args, output: Output) -> Result<()> {
    let request = Request::get("/pair").param("a", &args.a).param("b", &args.b);
    output.show(&args.scope.existing()?.call(request.flags(&args.options))?, describe)
}

fn describe(pair: &Pair, text: &mut Text) {
    let Pair { a, b, n, n_a, n_b, n_ab, sizes, paper_verdict: paper, examples, .. } = pair;
    text.line(format!("Of {n} units, {n_a} hold {a}, {n_b} hold {b} and {n_ab} hold both."));
    text.line(format!(
        "Of their {} and {} contexts, {} are shared. Imbalance: {:.2}.",
        sizes.d_a, sizes.d_b, sizes.d_ab, pair.imbalance
    ));
    text.line("");
    let rows = pair.measures.iter().map(|(measure, score)| {
        let verdict = pair.verdicts.get(measure).map(name_of);
        [name_of(measure), format!("{score:.2}"), verdict.unwrap_or_default()]
    });
    text.table(["measure", "score", "verdict"], rows);
    text.line("");
    let (g7, g10) = (name_of(&paper.g7), name_of(&paper.g10));
    text.line(format!("The paper's verdict: {g7} by G7, {g10} by G10. {}", paper.note));

    let words = |contexts: &[Context]| {
        contexts.iter().map(|context| context.word.as_str()).collect::<Vec<_>>().join(", ")
    };
    for (heading, contexts, examples) in [
        ("With both".into(), &pair.shared, &examples.both),
        (format!("Only with {a}"), &pair.only_a, &examples.a),
        (format!("Only with {b}"), &pair.only_b, &examples.b),
    ] {
        text.line("");
        text.line(format!("{heading}: {}", words(contexts)));
        examples.iter().for_each(|example| text.line(format!("  {}", example.title)));
    }
}
