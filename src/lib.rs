//! Finds the words that mean the same in a collection of titles.

pub mod analysis;
pub mod counts;
pub mod document;
mod error;
pub mod import;
pub mod measure;
mod ragged;
pub mod suggest;

pub use document::{Batch, Document};
pub use error::{Code, Error, Result};
