//! The routes, a file a resource. A new file needs its `mod` line and a line in [`register`].

pub mod backup;
pub mod batches;
pub mod collections;
pub mod documents;
pub mod evaluate;
pub mod expand;
pub mod export;
mod measures;
mod page;
pub mod review;
mod settings;
pub mod status;
mod suggestions;
mod words;

use super::registry::Registry;

pub(super) fn register(registry: &mut Registry) {
    documents::register(registry);
    suggestions::register(registry);
    measures::register(registry);
    batches::register(registry);
    words::register(registry);
    review::register(registry);
    export::register(registry);
    expand::register(registry);
    evaluate::register(registry);
    collections::register(registry);
    settings::register(registry);
    backup::register(registry);
    status::register(registry);
    page::register(registry);
}
