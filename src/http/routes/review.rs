//! `/queue`, `/comparison` and `/decisions`: from suggested pairs to decided ones.

use std::io::Read;

use axum::Json;
use axum::extract::{FromRequest, Request, State};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use crate::engine::Decided;
use crate::http::app::AppState;
use crate::http::params::{Existing, Params, Scope, Writable};
use crate::http::registry::Registry;
use crate::http::upload::{JsonBody, Upload};
use crate::import::vocabulary::{self, VocabularyFormat};
use crate::import::{self, ImportOptions};
use crate::review::{
    Comparison, Decision, DecisionFilter, DecisionList, Imported, Queue, QueueOptions, TermPair,
};
use crate::{Code, Error, Result};

pub(super) fn register(registry: &mut Registry) {
    registry.read(routes!(queue));
    registry.read(routes!(compare));
    registry.read(routes!(list_decisions));
    registry.write(routes!(decide));
    registry.write(routes!(undo));
    registry.write(routes!(import_vocabulary));
}

/// List the suggested pairs that have no decision
///
/// The first request judges every term, which takes a while in a large collection; so does the first
/// after a tenth of it has changed. Follow `next` to the end: deciding in between skips nothing.
#[utoipa::path(
    get, path = "/queue", tag = "review", params(QueueOptions, Scope),
    responses((status = OK, description = "The most useful first", body = Queue))
)]
async fn queue(
    State(app): AppState,
    Existing(collection): Existing,
    Params(options): Params<QueueOptions>,
) -> Result<Json<Queue>> {
    // Only finding the pairs is a job, so a reviewer does not wait behind evaluations.
    let QueueOptions { min_count, dictionary, fresh, .. } = options;
    let kept = collection.kept_pairs(&collection.snapshot(), min_count, dictionary, fresh);
    let lane = match kept {
        Some(_) => app.lanes.for_query(collection.awaits_signals(fresh)),
        None => &app.lanes.jobs,
    };
    lane.run(move || collection.queue(&options)).await.map(Json)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct TwoTerms {
    /// A word or phrase.
    a: String,
    /// Another.
    b: String,
}

/// Show two words or phrases side by side
#[utoipa::path(
    get, path = "/comparison", tag = "review", params(TwoTerms, Scope),
    responses((status = OK, description = "Contexts, titles and decisions", body = Comparison))
)]
async fn compare(
    State(app): AppState,
    Existing(collection): Existing,
    Params(TwoTerms { a, b }): Params<TwoTerms>,
) -> Result<Json<Comparison>> {
    let lane = app.lanes.for_query(collection.awaits_signals(false));
    lane.run(move || collection.compare(&a, &b)).await.map(Json)
}

/// List the decisions
#[utoipa::path(
    get, path = "/decisions", tag = "review", params(DecisionFilter, Scope),
    responses((status = OK, description = "In the order of their terms", body = DecisionList))
)]
async fn list_decisions(
    State(app): AppState,
    Existing(collection): Existing,
    Params(filter): Params<DecisionFilter>,
) -> Result<Json<DecisionList>> {
    app.lanes.queries.run(move || Ok(collection.decisions().list(&filter))).await.map(Json)
}

/// Accept or reject pairs
///
/// Each replaces any earlier decision on its pair, and no other pair is touched. The terms need not
/// have been suggested, nor be in any document.
#[utoipa::path(
    put, path = "/decisions", tag = "review", params(Scope), request_body = Vec<Decision>,
    responses((status = OK, description = "Stored", body = Decided))
)]
async fn decide(
    State(app): AppState,
    Writable(collection): Writable,
    JsonBody(decisions): JsonBody<Vec<Decision>>,
) -> Result<Json<Decided>> {
    app.lanes.writes.run(move || collection.decide(decisions)).await.map(Json)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct OnePair {
    /// One term of the pair, when there is no body.
    a: Option<String>,
    /// The other.
    b: Option<String>,
}

/// Undo the decision on one pair, or on each pair in the body
#[utoipa::path(
    delete, path = "/decisions", tag = "review", params(OnePair, Scope),
    request_body = Option<Vec<TermPair>>,
    responses((status = OK, description = "A pair that had none is no error", body = Decided))
)]
async fn undo(
    State(app): AppState,
    Existing(collection): Existing,
    Params(OnePair { a, b }): Params<OnePair>,
    request: Request,
) -> Result<Json<Decided>> {
    let has_body = !axum::body::HttpBody::is_end_stream(request.body());
    let pairs = match (a, b, has_body) {
        (Some(a), Some(b), false) => vec![TermPair { a, b }],
        (None, None, true) => JsonBody::from_request(request, &app).await?.0,
        _ => {
            let detail = "name one pair with `a` and `b`, or send a JSON array of pairs";
            return Err(Error::new(Code::InvalidParameter, detail));
        }
    };
    app.lanes.writes.run(move || collection.undo(pairs)).await.map(Json)
}

/// How to read a vocabulary.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct VocabularyOptions {
    /// The format, where the content should not decide.
    #[param(inline)]
    format: Option<VocabularyFormat>,
    /// The encoding of text that has no byte-order mark, such as `windows-1252`. UTF-8 by default.
    charset: Option<String>,
}

/// Accept the pairs of a Solr synonym file, SKOS or a tabbed list
///
/// A pair that has a decision keeps it. The file is the body, or the one file of a form.
#[utoipa::path(
    post, path = "/decisions/import", tag = "review", params(VocabularyOptions, Scope),
    request_body(content = String, content_type = "text/plain", example = "decay, disintegration"),
    responses((status = OK, description = "Stored", body = Imported))
)]
async fn import_vocabulary(
    Writable(collection): Writable,
    Params(VocabularyOptions { format, charset }): Params<VocabularyOptions>,
    upload: Upload,
) -> Result<Json<Imported>> {
    let charset = upload.declare(ImportOptions { charset, ..ImportOptions::default() }).charset;
    let import = move |upload: &mut Upload| {
        let read =
            |file: &mut dyn Read| vocabulary::read(import::text(file, charset.as_deref())?, format);
        collection.import_vocabulary(&upload.only_file(read)?)
    };
    upload.consume(import).await.map(Json)
}
