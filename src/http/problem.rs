//! Errors as `application/problem+json` (RFC 9457), and the one table of code and status.

use axum::Json;
use axum::body::to_bytes;
use axum::extract::Request;
use axum::http::header::{CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::ToSchema;

use crate::{Code, Error};

pub const MEDIA_TYPE: &str = "application/problem+json";

fn status(code: Code) -> StatusCode {
    use Code::*;
    match code {
        InvalidParameter | UnknownParameter | SeveralWords => StatusCode::BAD_REQUEST,
        MalformedInput | NoTitleField | NewerStore => StatusCode::BAD_REQUEST,
        Unauthorized => StatusCode::UNAUTHORIZED,
        Forbidden | ReadOnly => StatusCode::FORBIDDEN,
        UnknownRoute | UnknownFolder | UnknownCollection | UnknownDocument => StatusCode::NOT_FOUND,
        UnknownWord | StopWord | EmptyCollection => StatusCode::NOT_FOUND,
        MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
        Timeout => StatusCode::REQUEST_TIMEOUT,
        CollectionExists | NeedsForce | TooManyCollections => StatusCode::CONFLICT,
        TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        UnsupportedFormat => StatusCode::UNSUPPORTED_MEDIA_TYPE,
        DamagedStore | NotAStore | Io | Internal => StatusCode::INTERNAL_SERVER_ERROR,
        Overloaded | Locked | Closed => StatusCode::SERVICE_UNAVAILABLE,
        WriteFailed => StatusCode::INSUFFICIENT_STORAGE,
    }
}

/// The body of every error reply.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct ProblemDetails {
    /// The name of the HTTP status.
    pub title: String,
    /// The HTTP status.
    pub status: u16,
    /// The kind of failure.
    pub code: Code,
    /// The cause and, where there is one, the remedy.
    pub detail: String,
    /// Facts that belong to this kind of failure, such as `line` or `near`.
    #[serde(flatten)]
    #[schema(ignore)]
    pub facts: Map<String, Value>,
}

impl From<Error> for ProblemDetails {
    fn from(error: Error) -> Self {
        let status = status(error.code);
        Self {
            title: status.canonical_reason().unwrap_or_default().to_owned(),
            status: status.as_u16(),
            code: error.code,
            detail: error.detail,
            facts: *error.facts,
        }
    }
}

impl From<ProblemDetails> for Error {
    fn from(problem: ProblemDetails) -> Self {
        Self { code: problem.code, detail: problem.detail, facts: Box::new(problem.facts) }
    }
}

impl Error {
    /// Says which of several files it is about.
    pub(crate) fn in_file(mut self, name: &str) -> Self {
        self.detail = format!("{name}: {}", self.detail);
        self.with("file", name)
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let (code, status) = (self.code, status(self.code));
        if status.is_server_error() && code != Code::Overloaded {
            tracing::error!(?code, detail = ?self.detail, "request failed");
        }
        let advice = match code {
            Code::Overloaded => Some([(RETRY_AFTER, "1")]),
            Code::Unauthorized => Some([(WWW_AUTHENTICATE, "Bearer")]),
            _ => None,
        };
        let media_type = [(CONTENT_TYPE, HeaderValue::from_static(MEDIA_TYPE))];
        (status, media_type, advice, Json(ProblemDetails::from(self))).into_response()
    }
}

/// The panic's own message is in the log; it may hold data that the caller should not see.
pub fn panic() -> Error {
    Error::new(Code::Internal, "the server hit a bug; its log has more under this request's id")
}

/// Rewrites the refusals that axum makes itself, which are empty or plain text.
pub async fn explain_rejections(request: Request, next: Next) -> Response {
    let (method, uri) = (request.method().clone(), request.uri().clone());
    let response = next.run(request).await;
    let status = response.status();
    let explained = response.headers().get(CONTENT_TYPE).is_some_and(|kind| kind == MEDIA_TYPE);
    if explained || !status.is_client_error() {
        return response;
    }
    let path = uri.path();
    let error = match status {
        StatusCode::NOT_FOUND => {
            Error::new(Code::UnknownRoute, format!("there is no route {path}; /docs lists them"))
        }
        StatusCode::METHOD_NOT_ALLOWED => Error::new(
            Code::MethodNotAllowed,
            format!("{path} does not take {method}; the Allow header lists what it takes"),
        ),
        _ => {
            let reason = to_bytes(response.into_body(), usize::MAX).await.unwrap_or_default();
            Error::new(Code::InvalidParameter, String::from_utf8_lossy(&reason))
        }
    };
    error.into_response()
}
