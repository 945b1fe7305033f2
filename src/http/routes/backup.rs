//! `/backup` and `/restore`

use axum::Json;
use axum::extract::State;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::collections::Collections;
use crate::Result;
use crate::http::app::AppState;
use crate::http::download::JSON_LINES;
use crate::http::params::{AnyScope, Params};
use crate::http::registry::Registry;
use crate::http::upload::Upload;

pub(super) fn register(registry: &mut Registry) {
    registry.read(routes!(backup));
    registry.write(routes!(restore));
}

/// Stream every collection's documents, settings and decisions
#[utoipa::path(
    get, path = "/backup", tag = "operating", params(AnyScope),
    responses((status = OK, description = "JSON Lines", content_type = JSON_LINES, body = String))
)]
async fn backup(State(app): AppState) -> Result<impl IntoResponse> {
    let engine = app.engine.clone();
    let lines = app.download(move |out| engine.backup(out)).await?;
    let save_as = "attachment; filename=\"synonymy-backup.jsonl\"";
    Ok(([(CONTENT_TYPE, JSON_LINES), (CONTENT_DISPOSITION, save_as)], lines))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Selection {
    /// Restores just this collection of the backup.
    collection: Option<String>,
}

/// Load the collections of a backup, gzipped or not
///
/// Nothing is stored if the backup is damaged, or if it would overwrite anything.
#[utoipa::path(
    post, path = "/restore", tag = "operating", params(Selection),
    request_body(content = String, content_type = "text/plain", description = "A backup"),
    responses((status = OK, description = "The collections restored", body = Collections))
)]
async fn restore(
    State(app): AppState,
    Params(Selection { collection }): Params<Selection>,
    upload: Upload,
) -> Result<Json<Collections>> {
    let restore = move |upload: &mut Upload| match collection {
        Some(name) => app.engine.restore_collection(&name, upload.unpacked()?),
        None => app.engine.restore(upload.unpacked()?),
    };
    Ok(Json(Collections { collections: upload.consume(restore).await? }))
}
