//! The commands, a file each. A new one needs a variant and an arm here.

mod analyze;
mod backup;
mod collections;
mod expand;
mod export;
mod health;
mod ingest;
mod pair;
mod serve;
mod settings;
mod suggest;
mod synonyms;

use clap::{CommandFactory, Subcommand};

use super::Cli;
use super::output::{self, Output};
use super::target::{InCollection, Target};
use crate::Result;

#[derive(Subcommand)]
pub enum Command {
    /// Runs the HTTP server.
    Serve(serve::Args),
    /// Adds the titles in files; each file is stored whole or not at all.
    Ingest(ingest::Args),
    /// Suggests the terms that can stand for a word or phrase.
    Suggest(suggest::Args),
    /// Ranks the words that never share a title with a word, by the paper's measures.
    Synonyms(synonyms::Args),
    /// Compares two words.
    Pair(pair::Args),
    /// Writes the rules for a search engine, and lists what had to be left out.
    Export(export::Args),
    /// Widens texts into Boolean queries, by the same rules.
    Expand(expand::Args),
    /// Shows which words of a text would be counted.
    Analyze(analyze::Args),
    /// Shows the size of a collection.
    Stats(InCollection),
    /// Lists the collections, or removes one.
    Collections(collections::Args),
    /// Shows or changes a collection's language and stop words.
    Settings(settings::Args),
    /// Writes every collection's documents, settings and decisions to a file.
    Backup(backup::BackupArgs),
    /// Loads the collections in a backup.
    Restore(backup::RestoreArgs),
    /// Rewrites a collection's files, so that deleted text is gone from disk.
    Compact(InCollection),
    /// Succeeds if the server or folder answers and takes writes.
    Health(Target),
    /// Prints a completion script for a shell.
    Completions {
        /// The shell that will load it.
        shell: clap_complete::Shell,
    },
}

impl Command {
    pub fn run(self, output: Output) -> Result<()> {
        match self {
            Self::Serve(args) => serve::run(&args, output),
            Self::Ingest(args) => ingest::run(&args, output),
            Self::Suggest(args) => suggest::run(&args, output),
            Self::Synonyms(args) => synonyms::run(&args, output),
            Self::Pair(args) => pair::run(&args, output),
            Self::Export(args) => export::run(&args, output),
            Self::Expand(args) => expand::run(&args, output),
            Self::Analyze(args) => analyze::run(&args, output),
            Self::Stats(scope) => collections::stats(&scope, output),
            Self::Collections(args) => collections::run(&args, output),
            Self::Settings(args) => settings::run(&args, output),
            Self::Backup(args) => backup::backup(&args, output),
            Self::Restore(args) => backup::restore(&args, output),
            Self::Compact(scope) => collections::compact(&scope, output),
            Self::Health(target) => health::run(&target, output),
            Self::Completions { shell } => {
                // The generator panics on a closed pipe.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "synonymy", &mut script);
                output::print(&script)
            }
        }
    }
}
