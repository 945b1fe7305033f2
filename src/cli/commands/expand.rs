//! `synonymy expand`

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::json;

use crate::cli::flags::Flags;
use crate::cli::output::{self, Output, printable};
use crate::cli::request::{Input, Request};
use crate::cli::target::InCollection;
use crate::export::{Answer, Outcome, RuleOptions};
use crate::http::routes::expand::ExpandOptions;
use crate::{Code, Error, Result};

#[derive(clap::Args)]
pub struct Args {
    /// One text. Without it, texts are read from standard input or from --file.
    #[arg(conflicts_with_all = ["file", "format"])]
    text: Vec<String>,
    /// Texts, one a line or as JSON.
    #[arg(long, default_value = "-", hide_default_value = true)]
    file: PathBuf,
    #[command(flatten)]
    options: Flags<ExpandOptions>,
    #[command(flatten)]
    choice: Flags<RuleOptions>,
    #[command(flatten)]
    scope: InCollection,
}

pub fn run(args: &Args, output: Output) -> Result<()> {
    let mut request = Request::post("/expand").flags(&args.options).flags(&args.choice);
    if args.text.is_empty() {
        // The input is dropped at once, and with it the progress bar that would cross the answers.
        request = request.upload(&mut Input::open(&args.file)?);
    } else {
        request = request.json(&json!({"text": args.text.join(" ")}));
    }
    let client = args.scope.existing()?;
    output::to_stdout(|out| {
        let mut printer = Printer { out, json: output.json, unfinished: Vec::new(), failures: 0 };
        client.download(request, &mut printer)?;
        match printer.failures {
            0 => Ok(()),
            count => Err(Error::new(Code::MalformedInput, format!("texts not expanded: {count}"))),
        }
    })
}

/// Prints a line an answer: its JSON, or its query. A failure leaves an empty line, so that the
/// lines still match the texts.
struct Printer<'a> {
    out: &'a mut dyn Write,
    json: bool,
    unfinished: Vec<u8>,
    failures: u64,
}

impl Write for Printer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unfinished.extend_from_slice(bytes);
        let Some(last) = memchr::memrchr(b'\n', bytes) else { return Ok(bytes.len()) };
        let rest = self.unfinished.split_off(self.unfinished.len() - bytes.len() + last + 1);
        let mut text = String::new();
        for line in String::from_utf8_lossy(&std::mem::replace(&mut self.unfinished, rest)).lines()
        {
            if self.json {
                text += &printable(line);
            } else {
                match serde_json::from_str::<Answer<'_>>(line)?.outcome {
                    Outcome::Expanded(expansion) => text += &printable(&expansion.query),
                    Outcome::Failed { error } => {
                        self.failures += 1;
                        writeln!(io::stderr(), "error: {}", printable(&error.detail))?;
                    }
                }
            }
            text.push('\n');
        }
        self.out.write_all(text.as_bytes()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
