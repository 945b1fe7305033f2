//! The HTTP API: a thin front on the [`Engine`].
//!
//! `routes/` has a file a resource. A handler parses, calls the engine on one of the `lanes` and
//! returns its answer. Everything else here is shared by all routes:
//!
//! | to | use |
//! |---|---|
//! | add a route and say who may call it | `Registry::read`, `write`, `public` or `files` |
//! | read parameters, which `params(…)` must list | `Params<T>` |
//! | get the collection, with `Scope` listed | `Existing`, `Writable`, or `Cached` for a query |
//! | read a body | `JsonBody<T>`, or `Upload` as a stream |
//! | read a body while it is answered | `Feed` |
//! | write a body as a stream | `App::download` |
//! | give an error code its status | `problem::status` |

mod access;
mod app;
mod cache;
mod config;
mod download;
mod feed;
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
    assemble(engine, config, routes::register)
}

fn assemble(engine: Engine, config: &Config, register: fn(&mut Registry)) -> Result<Router> {
    config.access.validate()?;
    let app = Arc::new(App::new(engine, config));
    let mut registry = Registry::new(&app);
    register(&mut registry);

    let worth_compressing = SizeAbove::new(COMPRESS_ABOVE).and(NotForContentType::IMAGES);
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

#[cfg(test)]
mod tests {
    use axum::body::{Body, to_bytes};
    use axum::extract::{Path, Request, State};
    use axum::response::Response;
    use axum::routing::get;
    use serde_json::{Value, json};
    use tower::ServiceExt;

    use super::app::AppState;
    use super::*;

    async fn panics() {
        panic!("private");
    }

    async fn panics_after(State(app): AppState, Path(bytes): Path<usize>) -> Result<Body> {
        let download = app.download(move |out| {
            out.write_all(&vec![0; bytes])?;
            panic!("private")
        });
        download.await
    }

    async fn call(uri: &str) -> Response {
        let broken = |registry: &mut Registry| {
            registry.files(Router::new().route("/", get(panics)).route("/{n}", get(panics_after)));
        };
        let router = assemble(Engine::in_memory(), &Config::default(), broken).unwrap();
        router.oneshot(Request::get(uri).body(Body::empty()).unwrap()).await.unwrap()
    }

    #[tokio::test]
    async fn a_panic_is_a_problem_that_tells_nothing_private() {
        let body = to_bytes(call("/").await.into_body(), usize::MAX).await.unwrap();
        assert_eq!(
            serde_json::from_slice::<Value>(&body).unwrap(),
            json!({
                "title": "Internal Server Error", "status": 500, "code": "internal",
                "detail": "the server hit a bug; its log has more under this request's id",
            })
        );
    }

    #[tokio::test]
    async fn only_a_query_that_waits_for_signals_leaves_the_query_lane() {
        let config =
            Config { limits: Limits { max_waiting: 0, ..Limits::default() }, ..Config::default() };
        let app = Arc::new(App::new(Engine::in_memory(), &config));
        let titles = app.engine.collection("default").unwrap();
        titles.add((0..1000).map(|number| format!("Beta decay of x{number}"))).unwrap();
        let mut registry = Registry::new(&app);
        routes::register(&mut registry);
        let router = registry.finish().with_state(app.clone());
        let status = async |uri: &str| {
            let request = Request::get(uri).body(Body::empty()).unwrap();
            router.clone().oneshot(request).await.unwrap().status()
        };

        let mut holds = Vec::new();
        loop {
            let (hold, held) = std::sync::mpsc::channel::<()>();
            match app.lanes.builds.start(move || Ok(held.recv().is_ok())).await {
                Ok(_) => holds.push(hold),
                Err(_) => break,
            }
        }
        let needing_signals = ["/suggestions?word=decay", "/synonyms?word=decay"];
        for uri in needing_signals {
            assert_eq!(status(uri).await, 503, "{uri}");
        }
        for uri in ["/synonyms?word=decay&screen=false", "/pair?a=beta&b=decay"] {
            assert_eq!(status(uri).await, 200, "{uri}");
        }
        titles.thesaurus(&titles.snapshot(), true);
        for uri in needing_signals {
            assert_eq!(status(uri).await, 200, "{uri}");
        }
    }

    #[tokio::test]
    async fn a_download_that_fails_never_looks_complete() {
        assert_eq!(call("/0").await.status(), 500);
        assert!(to_bytes(call("/1000000").await.into_body(), usize::MAX).await.is_err());
    }
}
