//! The fixed-size stand-in for an id, by which documents are found and ordered.

use std::fmt;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_128, xxh3_128_with_seed};

use super::Document;

/// A 128-bit hash of a document's id. How it is derived is part of the store format.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable, Serialize, Deserialize,
)]
#[repr(transparent)]
pub struct Key([u64; 2]);

/// Keeps an id apart from a title with the same text.
const ID_SEED: u64 = 1;

impl Key {
    /// The key of an id. An id that we generated is its key in hexadecimal, so it need not be stored.
    pub fn of_id(id: &str) -> Self {
        let generated =
            id.len() == 32 && id.bytes().all(|b| matches!(b, b'0'..=b'9' | b'a'..=b'f'));
        let parsed = if generated { u128::from_str_radix(id, 16).ok() } else { None };
        Self::from_hash(parsed.unwrap_or_else(|| xxh3_128_with_seed(id.as_bytes(), ID_SEED)))
    }

    pub(super) fn of_content(document: &Document<'_>) -> Self {
        if document.text.is_empty() && document.descriptors.is_empty() {
            return Self::from_hash(xxh3_128(document.title.as_bytes()));
        }
        let mut parts = vec![document.title.as_bytes(), document.text.as_bytes()];
        parts.extend(document.descriptors.iter().map(|descriptor| descriptor.as_bytes()));
        // No UTF-8 text holds this byte.
        Self::from_hash(xxh3_128(&parts.join(&0xff)))
    }

    fn from_hash(hash: u128) -> Self {
        Self([(hash >> 64) as u64, hash as u64])
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}{:016x}", self.0[0], self.0[1])
    }
}
