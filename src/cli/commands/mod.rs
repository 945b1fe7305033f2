//! The commands, a file each. A new one needs a variant and an arm here.

mod analyze;
mod backup;
mod batch;
mod collections;
mod evaluate;
mod expand;
mod export;
mod health;
mod ingest;
mod pair;
mod review;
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
    /// Lists the suggested pairs that have no decision, the most useful first.
    Queue(review::QueueArgs),
    /// Shows the contexts and titles of two words or phrases side by side.
    Compare(review::TwoTerms),
    /// Accepts a pair, whether or not it was suggested.
    Accept(review::AcceptArgs),
    /// Rejects a pair, so that it is not suggested again.
    Reject(review::TwoTerms),
    /// Forgets the decision on a pair.
    Undo(review::TwoTerms),
    /// Lists the decisions.
    Decisions(review::ListArgs),
    /// Accepts the pairs of a Solr synonym file, SKOS or a tabbed list.
    Import(review::ImportArgs),
    /// Writes the rules for a search engine, and lists what had to be left out.
    Export(export::Args),
    /// Widens texts into Boolean queries, by the same rules.
    Expand(expand::Args),
    /// Shows which words of a text would be counted.
    Analyze(analyze::Args),
    /// Scores the measures and suggestions against labelled pairs or a vocabulary.
    Evaluate(evaluate::Args),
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
            Self::Queue(args) => review::queue(&args, output),
            Self::Compare(terms) => review::compare(&terms, output),
            Self::Accept(args) => review::accept(&args, output),
            Self::Reject(terms) => review::reject(&terms, output),
            Self::Undo(terms) => review::undo(&terms, output),
            Self::Decisions(args) => review::list(&args, output),
            Self::Import(args) => review::import(&args, output),
            Self::Export(args) => export::run(&args, output),
            Self::Expand(args) => expand::run(&args, output),
            Self::Analyze(args) => analyze::run(&args, output),
            Self::Evaluate(args) => evaluate::run(&args, output),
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
