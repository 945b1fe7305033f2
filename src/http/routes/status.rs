//! `/health` and `/metrics`. They take no lane, so that they answer under overload.

use axum::Json;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::engine::Health;
use crate::http::access::Permission;
use crate::http::app::AppState;
use crate::http::metrics::{self, MEDIA_TYPE};
use crate::http::params::AnyScope;
use crate::http::registry::Registry;

pub(super) fn register(registry: &mut Registry) {
    registry.public(routes!(health));
    registry.read(routes!(read_metrics));
}

#[derive(Serialize, Deserialize, ToSchema)]
pub struct HealthReport {
    /// `ok`, or `degraded` while a collection refuses writes.
    pub status: String,
    #[serde(flatten)]
    pub health: Health,
}

/// Say whether the server works
///
/// Needs no key, but lists the `faults` only to a caller that may read.
#[utoipa::path(
    get, path = "/health", tag = "operating", params(AnyScope),
    responses((status = OK, description = "It answers reads", body = HealthReport))
)]
async fn health(State(app): AppState, headers: HeaderMap) -> Json<HealthReport> {
    let mut health = app.engine.health();
    health.faults.retain(|_| app.access.authorize(Permission::Read, &headers).is_ok());
    Json(HealthReport { status: if health.writable { "ok" } else { "degraded" }.into(), health })
}

/// Report metrics for Prometheus
#[utoipa::path(
    get, path = "/metrics", tag = "operating", params(AnyScope),
    responses((status = OK, description = "OpenMetrics", content_type = MEDIA_TYPE, body = String))
)]
async fn read_metrics(State(app): AppState) -> impl IntoResponse {
    ([(CONTENT_TYPE, MEDIA_TYPE)], metrics::render(&app))
}
