//! Query strings, read strictly: a mistyped option must never silently take its default.

use std::borrow::Cow;
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use percent_encoding::percent_decode_str;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use utoipa::IntoParams;
use utoipa::openapi::path::{Operation, ParameterIn};
use utoipa::openapi::{RefOr, Required};

use super::app::App;
use crate::engine::DEFAULT_COLLECTION;
use crate::{Code, Collection, Error, Result};

/// Parameters that hold one term, which changes its meaning when a `+` is lost.
const TERMS: [&str; 3] = ["word", "a", "b"];

/// The query parameters in a route's OpenAPI entry. The route takes no others.
pub struct Declared {
    names: Vec<String>,
    required: Vec<String>,
}

impl Declared {
    pub fn of(operation: &Operation) -> Self {
        let mut declared = Self { names: Vec::new(), required: Vec::new() };
        for parameter in operation.parameters.iter().flatten() {
            if let RefOr::T(parameter) = parameter
                && parameter.parameter_in == ParameterIn::Query
            {
                declared.names.push(parameter.name.clone());
                if parameter.required == Required::True {
                    declared.required.push(parameter.name.clone());
                }
            }
        }
        declared
    }

    pub fn check(&self, query: &str) -> Result<()> {
        let mut given = Vec::new();
        for pair in keep_plus_signs(query).split('&').filter(|pair| !pair.is_empty()) {
            let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
            let name = percent_decode_str(name).decode_utf8_lossy();
            let known = self.names.iter().find(|known| **known == name);
            let name = known.ok_or_else(|| self.unknown(&name))?;
            if given.contains(&name) {
                return Err(Error::parameter(name, "is given more than once"));
            }
            check_encoding(name, value)?;
            given.push(name);
        }
        match self.required.iter().find(|name| !given.contains(name)) {
            Some(name) => Err(Error::parameter(name, "is required")),
            None => Ok(()),
        }
    }

    fn unknown(&self, name: &str) -> Error {
        let known = if self.names.is_empty() { "none".into() } else { self.names.join(", ") };
        let detail = format!("unknown parameter `{name}`; this route takes {known}");
        Error::new(Code::UnknownParameter, detail).with("parameter", name)
    }
}

/// In a URL `+` is a space, but whoever types `C++` does not mean two trailing spaces.
fn keep_plus_signs(query: &str) -> Cow<'_, str> {
    if !query.contains("++") {
        return query.into();
    }
    format!("{query}&").replace("++&", "%2B%2B&").replace("++%20", "%2B%2B%20").into()
}

fn check_encoding(name: &str, value: &str) -> Result<()> {
    if percent_decode_str(value).decode_utf8().is_err() {
        return Err(Error::parameter(name, "must be percent-encoded UTF-8"));
    }
    if TERMS.contains(&name) && (value.ends_with('+') || value.contains("++")) {
        let rule = "has a `+`, which a URL reads as a space; write %2B for a plus sign";
        return Err(Error::parameter(name, rule));
    }
    Ok(())
}

/// The parameters that `T` has fields for. A handler can take several of these.
pub struct Params<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Params<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let query = keep_plus_signs(parts.uri.query().unwrap_or_default());
        let mut pairs = form_urlencoded::parse(query.as_bytes());
        let parsed = serde_path_to_error::deserialize(serde_urlencoded::Deserializer::new(pairs));
        parsed.map(Self).map_err(|error| {
            let (name, reason) = (error.path().to_string(), error.inner());
            match pairs.find(|(given, _)| *given == name) {
                Some((_, value)) => {
                    Error::parameter(&name, format!("cannot be `{value}`: {reason}"))
                }
                None => Error::new(Code::InvalidParameter, reason.to_string()),
            }
        })
    }
}

/// The parameter by which a route names its collection.
#[derive(Deserialize, IntoParams)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub struct Scope {
    /// The collection's name.
    #[param(default = "default", pattern = "^[A-Za-z0-9_-][A-Za-z0-9_.-]{0,63}$")]
    pub collection: String,
}

impl Default for Scope {
    fn default() -> Self {
        Self { collection: DEFAULT_COLLECTION.into() }
    }
}

/// Lets a client add `collection` to every request, even where it selects nothing.
#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
pub struct AnyScope {
    /// Has no effect on this route.
    #[expect(dead_code, reason = "it is declared, never read")]
    collection: Option<String>,
}

/// The collection that [`Scope`] names, which must exist.
pub struct Existing(pub Collection);

impl FromRequestParts<Arc<App>> for Existing {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self> {
        let Params::<Scope>(scope) = Params::from_request_parts(parts, app).await?;
        app.engine.collection(&scope.collection).map(Self)
    }
}

/// The collection that [`Scope`] names, which its first write makes. If it would refuse every
/// write, the request is refused before its body is read.
pub struct Writable(pub Collection);

impl FromRequestParts<Arc<App>> for Writable {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self> {
        let Params::<Scope>(scope) = Params::from_request_parts(parts, app).await?;
        let collection = app.engine.create(&scope.collection)?;
        collection.check_writable().map(|()| Self(collection))
    }
}
