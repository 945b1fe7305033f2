//! `/words` and `/analyze`: what counts as a word.

use axum::Json;
use axum::extract::State;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::Result;
use crate::analysis::Analysis;
use crate::counts::WordCount;
use crate::http::app::AppState;
use crate::http::cache::Cached;
use crate::http::params::{Existing, Params, Scope};
use crate::http::registry::Registry;
use crate::measure::MAX_LIMIT;

pub(super) fn register(registry: &mut Registry) {
    registry.read(routes!(complete));
    registry.read(routes!(analyze));
}

#[derive(Deserialize, IntoParams)]
#[serde(default)]
#[into_params(parameter_in = Query)]
struct Completion {
    /// How the words begin, in any case; without it, all words match.
    prefix: String,
    /// How many words to list.
    #[param(minimum = 1, maximum = 10_000, default = 10)]
    limit: usize,
}

impl Default for Completion {
    fn default() -> Self {
        Self { prefix: String::new(), limit: 10 }
    }
}

#[derive(Serialize, ToSchema)]
struct Words {
    words: Vec<WordCount>,
}

/// Complete a word
#[utoipa::path(
    get, path = "/words", tag = "words", params(Completion, Scope),
    responses((status = OK, description = "The commonest first", body = Words))
)]
async fn complete(
    Params(Completion { prefix, limit }): Params<Completion>,
    cached: Cached,
) -> Result<Response> {
    if !(1..=MAX_LIMIT).contains(&limit) {
        return Err(crate::Error::parameter("limit", format!("must be from 1 to {MAX_LIMIT}")));
    }
    cached.json(move |collection| Ok(Words { words: collection.complete(&prefix, limit) })).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Text {
    /// A title or a sentence.
    text: String,
}

/// Show which words of a text would be counted
#[utoipa::path(
    get, path = "/analyze", tag = "words", params(Text, Scope),
    responses((status = OK, description = "The words kept and dropped", body = Analysis))
)]
async fn analyze(
    State(app): AppState,
    Existing(collection): Existing,
    Params(Text { text }): Params<Text>,
) -> Result<Json<Analysis>> {
    app.lanes.queries.run(move || Ok(collection.analyze(&text))).await.map(Json)
}
