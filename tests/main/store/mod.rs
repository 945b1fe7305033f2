//! The files of a store, and what happens to them in faults.

mod crash;
mod damage;
mod disk;
mod format;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use tempfile::TempDir;

/// Tells a test that it runs as the child of itself, and on which store.
const CHILD_STORE: &str = "SYNONYMY_TEST_CHILD_STORE";

/// Every file under `root`, by its path from there.
fn files(root: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = walkdir::WalkDir::new(root).into_iter().map(|entry| entry.unwrap().into_path());
    let read = |path: PathBuf| (path.strip_prefix(root).unwrap().into(), fs::read(&path).unwrap());
    paths.filter(|path| path.is_file()).map(read).collect()
}

fn copy(root: &Path) -> TempDir {
    let copy = tempfile::tempdir().unwrap();
    for entry in walkdir::WalkDir::new(root).min_depth(1) {
        let from = entry.unwrap().into_path();
        let to = copy.path().join(from.strip_prefix(root).unwrap());
        if from.is_dir() { fs::create_dir(to) } else { fs::copy(from, to).map(drop) }.unwrap();
    }
    copy
}

/// Runs `test` again in a process of its own, after some shell commands.
fn child(test: &str, store: &Path, prelude: &str) -> Command {
    let mut command = Command::new("sh");
    command.arg("-c").arg(format!("{prelude}\nexec \"$0\" --exact --nocapture --quiet {test}"));
    command.arg(env::current_exe().unwrap()).env(CHILD_STORE, store).stdout(Stdio::piped());
    command
}

fn child_store() -> Option<PathBuf> {
    env::var_os(CHILD_STORE).map(PathBuf::from)
}

/// How often a random fault is tried: `SYNONYMY_TEST_ROUNDS` times, or else `default`.
fn rounds(default: usize) -> usize {
    env::var("SYNONYMY_TEST_ROUNDS").map_or(default, |rounds| rounds.parse().unwrap())
}
