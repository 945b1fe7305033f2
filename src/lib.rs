//! Finds the words that mean the same in a collection of titles.

pub mod analysis;
pub mod document;
mod error;
pub mod import;
mod ragged;

pub use document::{Batch, Document};
pub use error::{Code, Error, Result};
