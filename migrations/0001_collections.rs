//! From an empty folder to a store without collections.

use std::{fs, io, path::Path};

pub fn run(store: &Path) -> io::Result<()> {
    fs::create_dir_all(store.join("collections"))
}
