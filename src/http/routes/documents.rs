//! `/documents`: adding, reading and deleting.

use std::io;

use axum::Json;
use axum::extract::{Path, State};
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::engine::{Added, Deleted};
use crate::http::app::AppState;
use crate::http::download::JSON_LINES;
use crate::http::params::{Existing, Params, Scope, Writable};
use crate::http::registry::Registry;
use crate::http::upload::Upload;
use crate::import::{self, ImportOptions, Source};
use crate::{Batch, Document, Error, Result};

pub(super) fn register(registry: &mut Registry) {
    registry.write(routes!(add_documents));
    registry.read(routes!(list_documents));
    registry.write(routes!(delete_all_documents));
    registry.read(routes!(get_document));
    registry.write(routes!(delete_document));
}

/// What an upload did.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct Ingested {
    #[serde(flatten)]
    pub stored: Added,
    /// Records that were left out, in all files.
    pub skipped: u64,
    /// The body, or each file of a form.
    pub sources: Vec<ReadFile>,
}

/// What was read from one file.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct ReadFile {
    /// Its name in a form.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(flatten)]
    pub source: Source,
}

/// A form with one or more files, under any field names.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes the form, which is read as a stream")]
struct Form {
    #[schema(format = Binary)]
    file: String,
}

/// Add documents
///
/// Takes titles one a line, JSON, a table or a bibliographic export, gzipped or not, as the body or
/// as the files of a form. All of it is on disk before the reply, or none of it is stored.
#[utoipa::path(
    post, path = "/documents", tag = "documents", params(ImportOptions, Scope),
    request_body(content(
        (String = "text/plain", example = "Beta decay of tritium\nNeutron capture in gold"),
        (serde_json::Value = "application/json", example = json!([{"id": "a", "title": "Muon decay"}])),
        (Form = "multipart/form-data"),
    )),
    responses((status = OK, description = "Stored", body = Ingested))
)]
async fn add_documents(
    Writable(collection): Writable,
    Params(options): Params<ImportOptions>,
    upload: Upload,
) -> Result<Json<Ingested>> {
    let options = upload.declare(options);
    let add = move |upload: &mut Upload| {
        let (mut batch, share) = (Batch::default(), upload.share.clone());
        let admit = |bytes| share.grow_to(bytes);
        let sources = upload.files(|name, content| {
            let source = import::read_within(content, &options, &mut batch, &admit)?;
            Ok(ReadFile { file: name.map(String::from), source })
        })?;
        let skipped = sources.iter().map(|file| file.source.skipped).sum();
        Ok(Ingested { stored: collection.add_batch(batch)?, skipped, sources })
    };
    upload.consume(add).await.map(Json)
}

/// Stream every document, as JSON Lines that POST takes back
#[utoipa::path(
    get, path = "/documents", tag = "documents", params(Scope),
    responses((status = OK, description = "A document a line", content_type = JSON_LINES, body = String))
)]
async fn list_documents(
    State(app): AppState,
    Existing(collection): Existing,
) -> Result<impl IntoResponse> {
    let lines = app.download(move |out| {
        for document in collection.snapshot().index.documents() {
            serde_json::to_writer(&mut *out, &document).map_err(io::Error::from)?;
            out.write_all(b"\n")?;
        }
        Ok(())
    });
    Ok(([(CONTENT_TYPE, JSON_LINES)], lines.await?))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Confirmation {
    /// Must be `true`, so that a request that lost its id deletes nothing.
    all: bool,
}

/// Delete every document, and keep the settings and decisions
#[utoipa::path(
    delete, path = "/documents", tag = "documents", params(Confirmation, Scope),
    responses((status = OK, description = "Emptied", body = Deleted))
)]
async fn delete_all_documents(
    State(app): AppState,
    Existing(collection): Existing,
    Params(Confirmation { all }): Params<Confirmation>,
) -> Result<Json<Deleted>> {
    if !all {
        return Err(Error::parameter("all", "must be `true` to delete every document"));
    }
    app.lanes.writes.run(move || collection.clear()).await.map(Json)
}

/// Read one document
#[utoipa::path(
    get, path = "/documents/{*id}", tag = "documents",
    params(("id" = String, Path, description = "Its id, which may hold `/`"), Scope),
    responses((status = OK, description = "The document", body = Document))
)]
async fn get_document(
    Existing(collection): Existing,
    Path(id): Path<String>,
) -> Result<Json<Document<'static>>> {
    collection.document(&id).map(Json)
}

/// Delete one document
#[utoipa::path(
    delete, path = "/documents/{*id}", tag = "documents",
    params(("id" = String, Path, description = "Its id, which may hold `/`"), Scope),
    responses((status = OK, description = "Deleted", body = Deleted))
)]
async fn delete_document(
    State(app): AppState,
    Existing(collection): Existing,
    Path(id): Path<String>,
) -> Result<Json<Deleted>> {
    app.lanes.writes.run(move || collection.delete(&id)).await.map(Json)
}
