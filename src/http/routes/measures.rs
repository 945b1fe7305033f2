//! `/synonyms` and `/pair`: the paper's measures.

use axum::response::Response;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use crate::Result;
use crate::http::cache::Cached;
use crate::http::params::{Params, Scope};
use crate::http::registry::Registry;
use crate::measure::{Pair, PairOptions, SynonymOptions, Synonyms};

pub(super) fn register(registry: &mut Registry) {
    registry.read(routes!(synonyms));
    registry.read(routes!(pair));
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Word {
    /// One word, in any case.
    word: String,
}

/// Rank the words that never co-occur with a word
#[utoipa::path(
    get, path = "/synonyms", tag = "words", params(Word, SynonymOptions, Scope),
    responses((status = OK, description = "Best first; ties by word", body = Synonyms))
)]
async fn synonyms(
    Params(Word { word }): Params<Word>,
    Params(options): Params<SynonymOptions>,
    cached: Cached,
) -> Result<Response> {
    let cached = cached.waiting_if(|collection| collection.screen_awaits_signals(&options));
    // The screen's signals may lag behind the documents, and then catch up without a write.
    let query = move |collection: &crate::Collection| collection.synonyms(&word, &options);
    cached.json_if(query, |reply, now| reply.version.is_none_or(|it| it == now.version)).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct TwoWords {
    /// The first word.
    a: String,
    /// The second word.
    b: String,
}

/// Compare two words
#[utoipa::path(
    get, path = "/pair", tag = "words", params(TwoWords, PairOptions, Scope),
    responses((status = OK, description = "Counts, measures, contexts and examples", body = Pair))
)]
async fn pair(
    Params(TwoWords { a, b }): Params<TwoWords>,
    Params(options): Params<PairOptions>,
    cached: Cached,
) -> Result<Response> {
    cached.json(move |collection| collection.pair(&a, &b, &options)).await
}
