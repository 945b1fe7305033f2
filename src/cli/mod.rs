//! The `synonymy` command.
//!
//! `commands/` has a file a command. Each but `serve` sends one request of the HTTP API through a
//! `Client`, which hands it to a server or to a router in this process, and prints the reply.

mod address;
mod client;
mod commands;
mod demo;
mod flags;
mod output;
mod request;
mod save;
mod target;

use std::process::ExitCode;

use clap::Parser;

use crate::http::ProblemDetails;
use crate::{Code, Error};
use commands::Command;
use output::Output;

const EXIT_CODES: &str = "\
Exit codes: 0 done, 1 failed, 2 bad arguments or input, 3 not found, 4 busy (try again).";

/// Finds the words that mean the same in a collection of titles.
#[derive(Parser)]
#[command(name = "synonymy", version, after_help = EXIT_CODES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Prints JSON, as the HTTP API gives it.
    #[arg(long, global = true)]
    json: bool,
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let output = Output { json: cli.json };
    match cli.command.run(output) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output.error(&error);
            exit_code(error).into()
        }
    }
}

fn exit_code(error: Error) -> u8 {
    let problem = ProblemDetails::from(error);
    match (problem.code, problem.status) {
        (Code::Overloaded | Code::Locked, _) => 4,
        (_, 404) => 3,
        (_, 400 | 413 | 415) => 2,
        _ => 1,
    }
}
