//! The integration tests, in one binary so that they link once.

mod analysis;
#[cfg(feature = "cli")]
mod cli;
mod engine;
mod evaluate;
mod export;
#[cfg(feature = "server")]
mod http;
mod import;
mod measures;
mod mutation;
mod review;
mod store;
