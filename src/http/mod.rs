//! The HTTP API: a thin front on the [`Engine`].
//!
//! `routes/` has a file a resource. A handler parses, calls the engine on one of the `lanes` and
//! returns its answer. Everything else here is shared by all routes.

mod access;
mod app;
mod cache;
mod config;
mod download;
mod lanes;
mod metrics;
mod multipart;
mod observe;
mod params;
mod problem;
mod registry;
pub(crate) mod routes;
mod server;
mod staging;
mod upload;

use std::sync::Arc;

use axum::Router;
use axum::middleware::{from_fn, from_fn_with_state};
use axum::response::IntoResponse;
use tower_http::CompressionLevel;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::compression::CompressionLayer;
use tower_http::compression::predicate::{NotForContentType, Predicate, SizeAbove};

pub use config::{Access, Config, Limits};
pub use problem::ProblemDetails;
pub use server::Server;

use crate::{Engine, Result};
use app::App;
use registry::Registry;

/// Below this size, compressing a reply takes longer than sending it.
const COMPRESS_ABOVE: u64 = 4096;

/// Every route of the API, to run in a [`Server`] or to mount in a program of your own.
pub fn router(engine: Engine, config: &Config) -> Result<Router> {
    config.access.validate()?;
    let app = Arc::new(App::new(engine, config));
    let mut registry = Registry::new(&app);
    routes::register(&mut registry);

    let worth_compressing = SizeAbove::new(COMPRESS_ABOVE)
        .and(NotForContentType::IMAGES)
        .and(NotForContentType::const_new("application/gzip"));
    let compression =
        CompressionLayer::new().quality(CompressionLevel::Fastest).compress_when(worth_compressing);
    let mut router = registry.finish().layer((
        from_fn_with_state(app.clone(), access::refuse_other_sites),
        from_fn(problem::explain_rejections),
        CatchPanicLayer::custom(|_| problem::panic().into_response()),
    ));
    if let Some(cors) = config.access.cors() {
        router = router.layer(cors);
    }
    let outermost = (from_fn_with_state(app.clone(), observe::observe), compression);
    Ok(router.layer(outermost).with_state(app))
}
