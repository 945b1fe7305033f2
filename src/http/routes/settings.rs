//! `/settings`

use axum::Json;
use axum::extract::State;
use utoipa_axum::routes;

use crate::Result;
use crate::engine::Settings;
use crate::http::app::AppState;
use crate::http::params::{Existing, Scope, Writable};
use crate::http::registry::Registry;
use crate::http::upload::JsonBody;

pub(super) fn register(registry: &mut Registry) {
    registry.read(routes!(get_settings));
    registry.write(routes!(set_settings));
}

/// Show a collection's settings
#[utoipa::path(
    get, path = "/settings", tag = "collections", params(Scope),
    responses((status = OK, description = "With the languages in effect", body = Settings))
)]
async fn get_settings(State(app): AppState, Existing(it): Existing) -> Result<Json<Settings>> {
    app.lanes.queries.run(move || Ok(it.settings())).await.map(Json)
}

/// Replace a collection's settings
///
/// What is left out returns to its default. A change of language or stop words counts the stored
/// documents again.
#[utoipa::path(
    put, path = "/settings", tag = "collections", params(Scope), request_body = Settings,
    responses((status = OK, description = "The settings as stored", body = Settings))
)]
async fn set_settings(
    State(app): AppState,
    Writable(collection): Writable,
    JsonBody(settings): JsonBody<Settings>,
) -> Result<Json<Settings>> {
    app.lanes.jobs.run(move || collection.set_settings(settings)).await.map(Json)
}
