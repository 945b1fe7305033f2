//! Finds the words that mean the same in a collection of titles.
//!
//! ```
//! # let folder = tempfile::tempdir()?;
//! let titles = synonymy::Engine::open(&folder)?.create("physics")?;
//! titles.add([
//!     "Beta decay of heavy nuclei",
//!     "Beta disintegration of heavy nuclei",
//!     "Neutron scattering in thin films",
//! ])?;
//! let synonyms = titles.synonyms("decay", &Default::default())?;
//! assert_eq!(synonyms.candidates[0].word, "disintegration");
//! # Ok::<(), synonymy::Error>(())
//! ```

pub mod analysis;
#[cfg(feature = "cli")]
pub mod cli;
pub mod counts;
pub mod document;
pub mod engine;
mod error;
pub mod evaluate;
pub mod export;
#[cfg(feature = "server")]
pub mod http;
pub mod import;
pub mod measure;
mod ragged;
pub mod review;
mod store;
pub mod suggest;

pub use document::{Batch, Document};
pub use engine::{Collection, Engine};
pub use error::{Code, Error, Result};
