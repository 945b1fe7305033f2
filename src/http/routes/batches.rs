//! `POST /suggestions` and `POST /synonyms`: many words in one request.

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::Result;
use crate::engine::SMALL_BATCH_WORDS;
use crate::http::ProblemDetails;
use crate::http::app::{App, AppState};
use crate::http::lanes::Lane;
use crate::http::params::{Existing, Params, Scope};
use crate::http::registry::Registry;
use crate::http::upload::JsonBody;
use crate::measure::{SynonymOptions, Synonyms};
use crate::suggest::{SuggestOptions, Suggestions};

pub(super) fn register(registry: &mut Registry) {
    registry.read(routes!(suggestions_for_each));
    registry.read(routes!(synonyms_of_each));
}

/// The words to answer for.
#[derive(Deserialize, ToSchema)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "send an array of strings, with options in the URL"
)]
enum BatchWords {
    Bare(Vec<String>),
    Named { words: Vec<String> },
}

impl BatchWords {
    fn into_vec(self) -> Vec<String> {
        let (Self::Bare(words) | Self::Named { words }) = self;
        words
    }
}

/// The answers to a batch.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct Answers<T> {
    /// One for each word, in the order given.
    pub results: Vec<WordAnswer<T>>,
}

/// A word, with either its `result` or its `error`.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct WordAnswer<T> {
    /// The word as it was given.
    pub word: String,
    /// What `GET` answers for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<T>,
    /// Why `GET` refuses it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<ProblemDetails>,
}

impl<T> Answers<T> {
    fn new(words: Vec<String>, outcomes: Vec<Result<T>>) -> Json<Self> {
        let answer = |(word, outcome): (String, Result<T>)| match outcome {
            Ok(result) => WordAnswer { word, result: Some(result), error: None },
            Err(error) => WordAnswer { word, result: None, error: Some(error.into()) },
        };
        Json(Self { results: words.into_iter().zip(outcomes).map(answer).collect() })
    }
}

fn lane<'a>(app: &'a App, words: &[String], awaits_signals: bool) -> &'a Lane {
    if words.len() <= SMALL_BATCH_WORDS {
        app.lanes.for_query(awaits_signals)
    } else {
        &app.lanes.jobs
    }
}

/// Suggest terms for each of many words or phrases
#[utoipa::path(
    post, path = "/suggestions", tag = "words", params(SuggestOptions, Scope),
    request_body(content = BatchWords, example = json!(["decay", "cross section"])),
    responses((status = OK, description = "A result or an error for each", body = Answers<Suggestions>))
)]
async fn suggestions_for_each(
    State(app): AppState,
    Existing(collection): Existing,
    Params(options): Params<SuggestOptions>,
    JsonBody(words): JsonBody<BatchWords>,
) -> Result<Json<Answers<Suggestions>>> {
    let words = words.into_vec();
    let lane = lane(&app, &words, collection.awaits_signals(options.fresh));
    let answer =
        move || collection.suggestions_for_each(&words, &options).map(|it| Answers::new(words, it));
    lane.run(answer).await
}

/// Rank the words that never co-occur with each of many words
#[utoipa::path(
    post, path = "/synonyms", tag = "words", params(SynonymOptions, Scope),
    request_body(content = BatchWords, example = json!(["decay", "capture"])),
    responses((status = OK, description = "A result or an error for each", body = Answers<Synonyms>))
)]
async fn synonyms_of_each(
    State(app): AppState,
    Existing(collection): Existing,
    Params(options): Params<SynonymOptions>,
    JsonBody(words): JsonBody<BatchWords>,
) -> Result<Json<Answers<Synonyms>>> {
    let words = words.into_vec();
    let lane = lane(&app, &words, collection.screen_awaits_signals(&options));
    let answer =
        move || collection.synonyms_of_each(&words, &options).map(|it| Answers::new(words, it));
    lane.run(answer).await
}
