//! `/expand`: texts in, their terms and queries out.

use axum::body::{Body, HttpBody};
use axum::extract::State;
use axum::http::HeaderMap;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::export::rules;
use crate::Result;
use crate::export::{Answer, RuleOptions, TextFormat};
use crate::http::app::AppState;
use crate::http::download::JSON_LINES;
use crate::http::feed::Feed;
use crate::http::params::{Existing, Params, Scope};
use crate::http::registry::Registry;

/// A body up to this size is answered as a query, and takes no place among the transfers.
const SMALL_BYTES: u64 = 8 << 10;
const JSON: &str = "application/json";

pub(super) fn register(registry: &mut Registry) {
    registry.read(routes!(expand));
}

#[derive(Default, Deserialize, IntoParams)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub struct ExpandOptions {
    /// How the texts are written, where neither the media type nor the first line should decide.
    #[param(inline)]
    format: Option<TextFormat>,
    /// Waits until forms and suggestions have seen every document.
    fresh: bool,
}

/// Find the rules' terms in texts, and widen each into a Boolean query
///
/// The body is one text a line, JSON Lines, or JSON: `{"text": "…", "id": 7}`, a string, or an
/// array of either. Each text gets one line of JSON, in order, while the body still arrives.
#[utoipa::path(
    post, path = "/expand", tag = "export", params(ExpandOptions, RuleOptions, Scope),
    request_body(content = String, content_type = "text/plain", example = "tumor of the kidney"),
    responses((status = OK, description = "A line a text", content((Answer = JSON_LINES), (Answer = JSON))))
)]
async fn expand(
    State(app): AppState,
    Existing(collection): Existing,
    Params(options): Params<ExpandOptions>,
    Params(choice): Params<RuleOptions>,
    headers: HeaderMap,
    body: Body,
) -> Result<Response> {
    let format = options.format.or_else(|| declared(&headers));
    let rules = rules(&app, collection, choice, options.fresh).await?;
    let is_small = body.size_hint().upper().is_some_and(|size| size <= SMALL_BYTES);
    let feed = Feed::new(body, &app);
    if !is_small {
        let lines =
            app.download(move |out| rules.expander().expand_all(feed, format, out).map(drop));
        return Ok(([(CONTENT_TYPE, JSON_LINES)], lines.await?).into_response());
    }
    let texts = feed.whole().await?;
    let answer = move || {
        let mut lines = Vec::new();
        let count = rules.expander().expand_all(&texts[..], format, &mut lines)?;
        let is_one = count == 1 && format != Some(TextFormat::Jsonl);
        Ok(([(CONTENT_TYPE, if is_one { JSON } else { JSON_LINES })], lines).into_response())
    };
    app.lanes.queries.run(answer).await
}

fn declared(headers: &HeaderMap) -> Option<TextFormat> {
    let media_type: mime::Mime = headers.get(CONTENT_TYPE)?.to_str().ok()?.parse().ok()?;
    match media_type.essence_str() {
        JSON => Some(TextFormat::Json),
        other => other.contains("json").then_some(TextFormat::Jsonl),
    }
}
