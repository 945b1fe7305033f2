//! `/collections`, `/stats` and `/compact`: collections as wholes.

use axum::Json;
use axum::extract::{Path, State};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::Result;
use crate::engine::Stats;
use crate::http::app::AppState;
use crate::http::params::{AnyScope, Existing, Params, Scope};
use crate::http::registry::Registry;

pub(super) fn register(registry: &mut Registry) {
    registry.read(routes!(list_collections));
    registry.write(routes!(remove_collection));
    registry.read(routes!(stats));
    registry.write(routes!(compact));
}

#[derive(Serialize, Deserialize, ToSchema)]
pub struct Collections {
    /// By name.
    pub collections: Vec<Stats>,
}

/// List the collections
#[utoipa::path(
    get, path = "/collections", tag = "collections", params(AnyScope),
    responses((status = OK, description = "Each with its size", body = Collections))
)]
async fn list_collections(State(app): AppState) -> Result<Json<Collections>> {
    let engine = app.engine.clone();
    let collections = app.lanes.queries.run(move || Ok(engine.collections())).await?;
    Ok(Json(Collections { collections }))
}

#[derive(Default, Deserialize, IntoParams)]
#[serde(default)]
#[into_params(parameter_in = Query)]
struct Removal {
    /// Removes it even if it holds decisions or cannot be loaded.
    force: bool,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub struct Removed {
    /// The name of the collection that is gone.
    pub removed: String,
}

/// Remove a collection and its files
#[utoipa::path(
    delete, path = "/collections/{name}", tag = "collections",
    params(("name" = String, Path, description = "The collection to remove"), Removal, AnyScope),
    responses((status = OK, description = "Removed", body = Removed))
)]
async fn remove_collection(
    State(app): AppState,
    Path(name): Path<String>,
    Params(Removal { force }): Params<Removal>,
) -> Result<Json<Removed>> {
    let engine = app.engine.clone();
    let remove = move || engine.remove(&name, force).map(|()| Removed { removed: name });
    app.lanes.writes.run(remove).await.map(Json)
}

/// Show a collection's size
#[utoipa::path(
    get, path = "/stats", tag = "collections", params(Scope),
    responses((status = OK, description = "Counts and sizes", body = Stats))
)]
async fn stats(State(app): AppState, Existing(collection): Existing) -> Result<Json<Stats>> {
    app.lanes.queries.run(move || Ok(collection.stats())).await.map(Json)
}

/// Rewrite a collection's files, so that deleted text is gone from disk
#[utoipa::path(
    post, path = "/compact", tag = "collections", params(Scope),
    responses((status = OK, description = "Its size afterwards", body = Stats))
)]
async fn compact(State(app): AppState, Existing(collection): Existing) -> Result<Json<Stats>> {
    app.lanes.jobs.run(move || collection.compact()).await.map(Json)
}
