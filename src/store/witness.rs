//! How many commits the log must hold.
//!
//! sled takes a damaged segment for the torn end of its file and opens without a word, so the
//! number is kept outside it. The file is written after the log is synced and needs no sync of its
//! own: after a power cut it can only be too low.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use xxhash_rust::xxh3::xxh3_64;

/// Lines have one length, so that they overwrite each other in place, also on a full disk.
fn line(commits: u64) -> String {
    format!("{commits:020} {:016x}\n", xxh3_64(&commits.to_le_bytes()))
}

pub fn write(path: &Path, commits: u64) -> io::Result<()> {
    let mut file = File::options().create(true).write(true).truncate(false).open(path)?;
    file.write_all(line(commits).as_bytes())
}

/// The number, unless the file is missing or damaged.
pub fn read(path: &Path) -> Option<u64> {
    let text = fs::read(path).ok()?;
    let commits = str::from_utf8(text.get(..20)?).ok()?.parse().ok()?;
    text.starts_with(line(commits).as_bytes()).then_some(commits)
}
