//! `/evaluate`

use axum::Json;
use axum::extract::State;
use axum::response::{Html, IntoResponse, Response};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::Result;
use crate::evaluate::{EvaluateOptions, Evaluation, LabelOptions, Labels};
use crate::http::app::AppState;
use crate::http::params::{Existing, Params, Scope};
use crate::http::registry::Registry;
use crate::http::upload::Upload;
use crate::import::ImportOptions;
use crate::measure::Measure;

pub(super) fn register(registry: &mut Registry) {
    registry.read(routes!(evaluate));
    registry.write(routes!(adopt));
}

#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum ReportFormat {
    #[default]
    Json,
    Html,
}

#[derive(Default, Deserialize, IntoParams)]
#[serde(default)]
#[into_params(parameter_in = Query)]
struct Presentation {
    /// `html` is one self-contained page, with pictures.
    #[param(inline, default = "json")]
    format: ReportFormat,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Adoption {
    /// Adopts the constants of just this measure.
    #[param(inline)]
    measure: Option<Measure>,
}

/// Score the measures and suggestions against labelled pairs or a vocabulary
///
/// Takes a table of two words and a yes, no or rating, a list of concepts, a Solr synonym file or
/// SKOS, as the body or as the one file of a form. It stores nothing.
#[utoipa::path(
    post, path = "/evaluate", tag = "evaluating",
    params(LabelOptions, EvaluateOptions, Presentation, Scope),
    request_body(content = String, content_type = "text/plain", example = "decay,disintegration,yes\ndecay,mass,no"),
    responses((status = OK, description = "The report", content(
        (Evaluation = "application/json"), (String = "text/html"),
    )))
)]
async fn evaluate(
    State(app): AppState,
    Existing(collection): Existing,
    Params(reading): Params<LabelOptions>,
    Params(options): Params<EvaluateOptions>,
    Params(Presentation { format }): Params<Presentation>,
    upload: Upload,
) -> Result<Response> {
    options.check()?;
    let labels = labels(upload, reading).await?;
    let report = move || {
        let evaluation = collection.evaluate(&labels, &options)?;
        Ok(match format {
            ReportFormat::Json => Json(evaluation).into_response(),
            ReportFormat::Html => Html(evaluation.html()).into_response(),
        })
    };
    app.lanes.jobs.run(report).await
}

/// Evaluate labelled pairs, and store the best constants in the collection's settings
#[utoipa::path(
    post, path = "/evaluate/adopt", tag = "evaluating",
    params(LabelOptions, EvaluateOptions, Adoption, Scope),
    request_body(content = String, content_type = "text/plain", description = "Labelled pairs"),
    responses((status = OK, description = "The report, with `adopted`", body = Evaluation))
)]
async fn adopt(
    State(app): AppState,
    Existing(collection): Existing,
    Params(reading): Params<LabelOptions>,
    Params(options): Params<EvaluateOptions>,
    Params(Adoption { measure }): Params<Adoption>,
    upload: Upload,
) -> Result<Json<Evaluation>> {
    let labels = labels(upload, reading).await?;
    app.lanes.jobs.run(move || collection.adopt(&labels, &options, measure)).await.map(Json)
}

async fn labels(upload: Upload, options: LabelOptions) -> Result<Labels> {
    let declared = upload.declare(ImportOptions { charset: options.charset, ..Default::default() });
    let options = LabelOptions { charset: declared.charset, ..options };
    upload.consume(move |upload| upload.only_file(|file| Labels::read(file, &options))).await
}
