//! The names of collections, and the names of their folders.

use crate::{Error, Result};

/// Refuses a name that a collection cannot have.
pub fn check_name(name: &str) -> Result<()> {
    let allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte);
    if (1..=64).contains(&name.len()) && !name.starts_with('.') && name.bytes().all(allowed) {
        return Ok(());
    }
    let rule = "must be 1 to 64 of the characters A-Z, a-z, 0-9, `_`, `.` and `-`, \
                and must not start with a dot";
    Err(Error::parameter("collection", rule))
}

/// Writes `A` as `+a`, so that names stay apart on file systems that ignore case.
pub fn to_folder(name: &str) -> String {
    let mut folder = String::new();
    for character in name.chars() {
        if character.is_ascii_uppercase() {
            folder.push('+');
        }
        folder.push(character.to_ascii_lowercase());
    }
    folder
}

/// The name of the collection that would have this folder.
pub fn of_folder(folder: &str) -> Option<String> {
    let mut name = String::new();
    let mut characters = folder.chars();
    while let Some(character) = characters.next() {
        let capital = character == '+';
        name.push(if capital { characters.next()?.to_ascii_uppercase() } else { character });
    }
    (check_name(&name).is_ok() && to_folder(&name) == folder).then_some(name)
}
