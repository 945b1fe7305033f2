//! `synonymy export`

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use crate::Result;
use crate::cli::flags::Flags;
use crate::cli::output::{self, Output, printable};
use crate::cli::request::Request;
use crate::cli::save::Destination;
use crate::cli::target::InCollection;
use crate::export::{ExportOptions, ExportReport, LeftOut, RuleOptions};

#[derive(clap::Args)]
pub struct Args {
    /// Where to write the rules. Without it they go to standard output, and the report to standard error.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replaces the file if it exists.
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    options: Flags<ExportOptions>,
    #[command(flatten)]
    choice: Flags<RuleOptions>,
    #[command(flatten)]
    scope: InCollection,
}

pub fn run(args: &Args, output: Output) -> Result<()> {
    let path = args.output.as_deref().filter(|path| *path != "-");
    let destination = path.map(|path| Destination::new(path, args.force)).transpose()?;
    let client = args.scope.existing()?;
    let request = |path| Request::get(path).flags(&args.options).flags(&args.choice);
    let mut file = Vec::new();
    client.download(request("/export"), &mut file)?;
    let report: ExportReport = client.call(request("/export/report"))?;

    if let Some(destination) = destination {
        destination.publish(|out| Ok(out.write_all(&file)?))?;
        return output.show(&report, |it, text| describe(it).iter().for_each(|it| text.line(it)));
    }
    if io::stdout().is_terminal() {
        let text = String::from_utf8_lossy(&file);
        file = text.lines().map(|line| printable(line) + "\n").collect::<String>().into();
    }
    output::print(&file)?;
    let lines = match output.json {
        true => vec![serde_json::to_string(&report).expect("reports have string keys")],
        false if report.rules > 0 && report.left_out.is_empty() => Vec::new(),
        false => describe(&report),
    };
    Ok(lines.iter().try_for_each(|line| writeln!(io::stderr(), "{}", printable(line)))?)
}

fn describe(ExportReport { rules, left_out }: &ExportReport) -> Vec<String> {
    let mut lines = vec![format!("Rules written: {rules}. Left out: {}.", left_out.len())];
    lines.extend(left_out.iter().map(|LeftOut { a, b, reason }| format!("  {a} / {b}: {reason}")));
    if *rules == 0 && left_out.is_empty() {
        lines.push("Accept some pairs, or add undecided ones with --min-confidence.".into());
    }
    lines
}
