//! Checking a log at start-up.

use std::fs::{self, File};
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use xxhash_rust::xxh3::Xxh3Default;

use super::log::{Commit, Log, State};
use super::values::{self, Place, RECORD, Values};
use super::{folder, witness};
use crate::{Code, Error, Result};

impl Log {
    /// Checks every commit, and lists them. A damaged log is left as it was found.
    pub fn recover(&self) -> Result<Vec<Commit>> {
        if !values::data_file(&self.folder).try_exists()? {
            return Err(damaged("its file is missing"));
        }
        let found = AsFound::read(&self.folder)?;
        let check = || {
            // sled panics on some damage.
            let checked = panic::catch_unwind(AssertUnwindSafe(|| self.check()));
            checked.unwrap_or_else(|_| Err(damaged("sled cannot read it")))
        };
        let commits = match check() {
            Err(error) if error.code == Code::DamagedStore => {
                // sled's own snapshot is derived from its pages, and may be all that is damaged.
                found.put_back(|name| !name.starts_with("snap."))?;
                let Ok(commits) = check() else {
                    found.put_back(|_| true)?;
                    return Err(error);
                };
                tracing::warn!(log = %self.folder.display(), %error, "rebuilt sled's snapshot");
                commits
            }
            checked => checked?,
        };
        // The last commits may have reached only the kernel, and are about to be served.
        self.sync()?;
        Ok(commits)
    }

    fn check(&self) -> Result<Vec<Commit>> {
        let values = Values::open(&self.folder)?;
        let Scan { commits, broken_records, last } = Scan::of(&values)?;
        let whole = commits.len() as u64;
        match witness::read(&self.witness) {
            Some(acknowledged) if whole < acknowledged => {
                let cause = format!("commit {} of {acknowledged} fails its check", whole + 1);
                return Err(damaged(&cause));
            }
            Some(_) => {}
            None if whole == 0 || broken_records => {
                return Err(damaged(&format!("commit {} fails its check", whole + 1)));
            }
            None => tracing::warn!(
                file = %self.witness.display(),
                "the count of commits is unreadable, so a loss at the log's end would not show",
            ),
        }
        *self.state() = State { values: Some(values), written: 0, commits: whole, last };
        Ok(commits)
    }
}

fn damaged(cause: &str) -> Error {
    Error::new(Code::DamagedStore, cause)
}

#[derive(Default)]
struct Scan {
    /// The commits that are whole and follow one another without a gap.
    commits: Vec<Commit>,
    /// Whether there are other records. A power cut before a sync can leave those too.
    broken_records: bool,
    last: Option<Place>,
}

impl Scan {
    fn of(values: &Values) -> Result<Self> {
        let mut scan = Self::default();
        let (mut length, mut hasher) = (0, Xxh3Default::new());
        for entry in values.since(0) {
            let ((attempt, part), value) = entry?;
            if scan.last.replace((attempt, part)).is_some_and(|(earlier, _)| earlier != attempt) {
                length = 0;
                hasher.reset();
            }
            if part != RECORD {
                length += value.len() as u64;
                hasher.update(&value);
                continue;
            }
            let expected = (scan.commits.len() as u64, length, hasher.digest());
            match postcard::from_bytes::<Commit>(&value) {
                Ok(commit) if (commit.number, commit.length, commit.checksum) == expected => {
                    scan.commits.push(Commit { attempt, ..commit });
                }
                _ => scan.broken_records = true,
            }
        }
        Ok(scan)
    }
}

/// A log's files before sled opened them. It overwrites whatever follows a damaged spot near the
/// end, and that may be the only copy of acknowledged documents.
struct AsFound<'a> {
    folder: &'a Path,
    files: Vec<(String, Vec<u8>)>,
}

impl<'a> AsFound<'a> {
    fn read(folder: &'a Path) -> io::Result<Self> {
        let mut files = Vec::new();
        for name in folder::entries(folder)? {
            let path = folder.join(&name);
            if path.is_file() {
                files.push((name, fs::read(path)?));
            }
        }
        Ok(Self { folder, files })
    }

    /// Leaves the `wanted` files as they were found, and no others.
    fn put_back(&self, wanted: impl Fn(&str) -> bool) -> io::Result<()> {
        values::wait_until_released(&File::open(values::data_file(self.folder))?)?;
        let files = || self.files.iter().filter(|(name, _)| wanted(name));
        values::remove_files(self.folder, |name| files().all(|(kept, _)| kept != name))?;
        for (name, bytes) in files() {
            // Not truncated first, so that a crash here destroys nothing either.
            let path = self.folder.join(name);
            let mut file = File::options().create(true).write(true).truncate(false).open(path)?;
            file.write_all(bytes)?;
            file.set_len(bytes.len() as u64)?;
            file.sync_all()?;
        }
        folder::sync(self.folder)
    }
}
