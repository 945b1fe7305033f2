//! What every request gets: an id, a log line, a place in the metrics, and safe headers.

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::header::X_CONTENT_TYPE_OPTIONS;
use axum::http::{HeaderMap, HeaderName, HeaderValue};
use axum::middleware::Next;
use axum::response::Response;
use tracing::Instrument;

use super::app::AppState;

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const MAX_ID_BYTES: usize = 128;

/// A counter from a random start: unique across restarts, and cheaper than a UUID.
pub struct RequestIds(AtomicU64);

impl RequestIds {
    pub fn new() -> Self {
        Self(RandomState::new().hash_one(()).into())
    }

    /// The caller's id if it is fit for a log, else a new one.
    fn assign(&self, headers: &HeaderMap) -> HeaderValue {
        let fit = |id: &&HeaderValue| {
            (1..=MAX_ID_BYTES).contains(&id.len()) && id.as_bytes().iter().all(u8::is_ascii_graphic)
        };
        let next = || self.0.fetch_add(1, Ordering::Relaxed).into();
        headers.get(REQUEST_ID).filter(fit).cloned().unwrap_or_else(next)
    }
}

/// Logs the route and never the URL, which holds users' words and perhaps a misplaced key.
pub async fn observe(State(app): AppState, request: Request, next: Next) -> Response {
    let start = Instant::now();
    let id = app.request_ids.assign(request.headers());
    let method = request.method().clone();
    let route = request.extensions().get::<MatchedPath>().cloned();
    let route = route.as_ref().map_or("unknown", MatchedPath::as_str);

    let span = tracing::error_span!("request", id = id.to_str().unwrap_or_default());
    let mut response = next.run(request).instrument(span.clone()).await;

    let (status, seconds) = (response.status().as_u16(), start.elapsed().as_secs_f64());
    app.metrics.record(&method, route, status, seconds);
    // A line for each query would cost as much as the query.
    if method.is_safe() {
        tracing::debug!(parent: &span, %method, route, status, seconds, "answered");
    } else {
        tracing::info!(parent: &span, %method, route, status, seconds, "answered");
    }
    let headers = response.headers_mut();
    headers.insert(REQUEST_ID, id);
    // Stored titles may hold HTML, which a browser must not take a reply for.
    headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}
