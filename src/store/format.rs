//! The version of the store format, and the steps from each version to the next.

use std::path::Path;
use std::{fs, io};

use super::{COLLECTIONS, LOCK, folder};
use crate::{Code, Error, Result};

#[path = "../../migrations/0001_collections.rs"]
mod collections;

/// Step `n` leads from version `n` to `n + 1`. It runs again after a crash, so it must bear that.
const STEPS: &[fn(&Path) -> io::Result<()>] = &[collections::run];

const FILE: &str = "format";
const NEW_FILE: &str = "format.new";
const PREFIX: &str = "synonymy store ";

/// What an otherwise empty folder may hold: traces of an interrupted start, and of other tools.
const HARMLESS: [&str; 6] = [LOCK, NEW_FILE, "lost+found", ".DS_Store", ".gitignore", ".gitkeep"];

/// The version of the store in `root`, which is 0 for an empty folder. Changes nothing.
pub fn read(root: &Path) -> Result<usize> {
    let names = folder::entries(root)?;
    if !names.iter().any(|name| name == FILE) {
        let harmless = |name: &str| {
            HARMLESS.contains(&name)
                || name == COLLECTIONS
                    && folder::entries(&root.join(name)).is_ok_and(|inside| inside.is_empty())
        };
        return names.iter().find(|name| !harmless(name)).map_or(Ok(0), |name| Err(foreign(name)));
    }
    let text = fs::read(root.join(FILE))?;
    let number = str::from_utf8(&text).ok().and_then(|text| text.strip_prefix(PREFIX));
    let version = number.and_then(|number| number.trim().parse().ok());
    match version.ok_or_else(|| foreign(FILE))? {
        version if version <= STEPS.len() => Ok(version),
        version => {
            let known = STEPS.len();
            let detail = format!(
                "it has format {version}, and this program knows formats up to {known}; \
                 use a newer synonymy"
            );
            Err(Error::new(Code::NewerStore, detail).with("found", version).with("known", known))
        }
    }
}

fn foreign(name: &str) -> Error {
    let detail = format!(
        "the folder holds `{name}` and is not a synonymy store; name an empty or new folder"
    );
    Error::new(Code::NotAStore, detail)
}

/// Brings the store to the newest version, stamping each version once its step is on disk.
pub fn migrate(root: &Path) -> Result<()> {
    for (from, step) in STEPS.iter().enumerate().skip(read(root)?) {
        step(root)?;
        folder::sync(root)?;
        let stamp = root.join(NEW_FILE);
        fs::write(&stamp, format!("{PREFIX}{}\n", from + 1))?;
        folder::sync(&stamp)?;
        fs::rename(stamp, root.join(FILE))?;
        folder::sync(root)?;
        folder::sync_parent(root)?;
    }
    Ok(())
}
