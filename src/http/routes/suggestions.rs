//! `/suggestions`: the typed thesaurus.

use axum::response::Response;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use crate::Result;
use crate::http::cache::Cached;
use crate::http::params::{Params, Scope};
use crate::http::registry::Registry;
use crate::suggest::{SuggestOptions, Suggestions};

pub(super) fn register(registry: &mut Registry) {
    registry.read(routes!(suggestions));
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Query {
    /// A word or a phrase, in any inflection, case or hyphenation.
    word: String,
}

/// Suggest the terms that can stand for a word or phrase
#[utoipa::path(
    get, path = "/suggestions", tag = "words", params(Query, SuggestOptions, Scope),
    responses((status = OK, description = "Best first, each with its evidence", body = Suggestions))
)]
async fn suggestions(
    Params(Query { word }): Params<Query>,
    Params(options): Params<SuggestOptions>,
    cached: Cached,
) -> Result<Response> {
    let cached = cached.waiting_if(|collection| collection.awaits_signals(options.fresh));
    let query = move |collection: &crate::Collection| collection.suggestions(&word, &options);
    cached.json_if(query, |reply, snapshot| reply.version == snapshot.version).await
}
