//! `/export` and `/export/report`: rules as a file for a search engine.

use std::sync::Arc;

use axum::Json;
use axum::extract::{RawQuery, State};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_DISPOSITION, CONTENT_TYPE, ETAG, IF_NONE_MATCH, LINK,
};
use axum::http::{HeaderMap, HeaderName, StatusCode};
use axum::response::{IntoResponse, Response};
use utoipa_axum::routes;
use xxhash_rust::xxh3::xxh3_128;

use crate::export::{ExportOptions, ExportReport, RuleOptions, RuleSet};
use crate::http::app::{App, AppState};
use crate::http::params::{Existing, Params, Scope};
use crate::http::registry::Registry;
use crate::{Collection, Result};

pub const RULES: HeaderName = HeaderName::from_static("x-rules");
pub const LEFT_OUT: HeaderName = HeaderName::from_static("x-left-out");

pub(super) fn register(registry: &mut Registry) {
    registry.read(routes!(export));
    registry.read(routes!(export_report));
}

/// Download the rules for a search engine
///
/// `HEAD` and `If-None-Match` tell whether they have changed.
#[utoipa::path(
    get, path = "/export", tag = "export", params(ExportOptions, RuleOptions, Scope),
    responses(
        (status = OK, description = "The file", content_type = "*/*", body = String, headers(
            ("ETag" = String, description = "Changes only when the file does"),
            ("X-Rules" = u64, description = "How many rules it holds"),
            ("X-Left-Out" = u64, description = "How many were left out; `/export/report` lists them"),
        )),
        (status = NOT_MODIFIED, description = "The file has the ETag that was sent"),
    )
)]
async fn export(
    State(app): AppState,
    Existing(collection): Existing,
    Params(options): Params<ExportOptions>,
    Params(choice): Params<RuleOptions>,
    RawQuery(query): RawQuery,
    request: HeaderMap,
) -> Result<Response> {
    let (format, rules) = (options.format, rules(&app, collection, choice, true).await?);
    let export = app.lanes.queries.run(move || Ok(rules.export(&options))).await?;
    let tag = format!("\"{:032x}\"", xxh3_128(export.text.as_bytes()));
    let known = request.get_all(IF_NONE_MATCH).into_iter().filter_map(|it| it.to_str().ok());
    let mut known = known.flat_map(|it| it.split(',')).map(|it| it.trim().trim_start_matches("W/"));
    let is_known = known.any(|it| it == tag || it == "*");
    let account = [
        (ETAG, tag),
        (CACHE_CONTROL, "no-cache".to_owned()),
        (RULES, export.report.rules.to_string()),
        (LEFT_OUT, export.report.left_out.len().to_string()),
        (LINK, format!("<export/report?{}>; rel=\"describedby\"", query.unwrap_or_default())),
    ];
    if is_known {
        return Ok((StatusCode::NOT_MODIFIED, account).into_response());
    }
    let save_as = format!("attachment; filename=\"{}\"", format.file_name());
    let file = [(CONTENT_TYPE, format.media_type()), (CONTENT_DISPOSITION, &save_as)];
    Ok((account, file, export.text).into_response())
}

/// List what an export leaves out, and why
#[utoipa::path(
    get, path = "/export/report", tag = "export", params(ExportOptions, RuleOptions, Scope),
    responses((status = OK, description = "For `/export` with the same parameters", body = ExportReport))
)]
async fn export_report(
    State(app): AppState,
    Existing(collection): Existing,
    Params(options): Params<ExportOptions>,
    Params(choice): Params<RuleOptions>,
) -> Result<Json<ExportReport>> {
    let rules = rules(&app, collection, choice, true).await?;
    app.lanes.queries.run(move || Ok(Json(rules.export(&options).report))).await
}

/// The collection's rules. Judging all of its terms is a job, and anything less is a query.
pub(super) async fn rules(
    app: &App,
    collection: Collection,
    choice: RuleOptions,
    fresh: bool,
) -> Result<Arc<RuleSet>> {
    let mut lane = app.lanes.for_query(collection.awaits_signals(fresh));
    if choice.min_confidence.is_some() {
        let (collection, choice) = (collection.clone(), choice.clone());
        match lane.run(move || collection.kept_rules(&choice, fresh)).await? {
            Some(rules) => return Ok(rules),
            None => lane = &app.lanes.jobs,
        }
    }
    lane.run(move || collection.rules_with(&choice, fresh)).await
}
