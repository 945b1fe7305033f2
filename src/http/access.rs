//! Who may call: API keys, and without them the checks that keep other sites' pages out.

use std::net::IpAddr;

use axum::extract::{Request, State};
use axum::http::header::{self, AsHeaderName};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue};
use axum::middleware::Next;
use axum::response::Response;
use constant_time_eq::constant_time_eq;
use tower_http::cors::{AllowHeaders, AllowMethods, CorsLayer};

use super::Access;
use super::app::AppState;
use super::observe::REQUEST_ID;
use super::routes::export::{LEFT_OUT, RULES};
use crate::{Code, Error, Result};

/// What a route asks of its caller when the server has a key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Permission {
    Public,
    Read,
    Write,
}

impl Access {
    /// Refuses settings that would not do what their author meant.
    pub fn validate(&self) -> Result<()> {
        for (name, key) in [("api-key", &self.api_key), ("read-key", &self.read_key)] {
            let sendable = |key: &str| !key.is_empty() && key.bytes().all(|b| b.is_ascii_graphic());
            if key.as_deref().is_some_and(|key| !sendable(key)) {
                let rule = "must be one or more ASCII letters, digits or symbols, without spaces";
                return Err(Error::parameter(name, rule));
            }
        }
        if self.read_key.is_some() && (self.api_key.is_none() || self.api_key == self.read_key) {
            return Err(Error::parameter("read-key", "needs a different `api-key` beside it"));
        }
        match self.allow_origin.iter().find(|origin| origin_authority(origin).is_none()) {
            Some(origin) => Err(Error::parameter(
                "allow-origin",
                format!("cannot be `{origin}`: name one site, as in https://search.example.org"),
            )),
            None => Ok(()),
        }
    }

    pub(super) fn authorize(&self, needed: Permission, headers: &HeaderMap) -> Result<()> {
        if needed == Permission::Public || self.api_key.is_none() {
            return Ok(());
        }
        let Some(token) = bearer_token(headers) else {
            let detail = "this server needs its API key: send `Authorization: Bearer KEY`";
            return Err(Error::new(Code::Unauthorized, detail));
        };
        let is = |key: &Option<String>| {
            key.as_ref().is_some_and(|key| constant_time_eq(key.as_bytes(), token.as_bytes()))
        };
        match (is(&self.api_key), is(&self.read_key), needed) {
            (true, _, _) | (_, true, Permission::Read) => Ok(()),
            (_, true, _) => Err(Error::new(
                Code::Forbidden,
                "the read key allows only routes that store nothing; send the API key",
            )),
            _ => Err(Error::new(Code::Unauthorized, "the API key is wrong")),
        }
    }

    pub(super) fn cors(&self) -> Option<CorsLayer> {
        let origins = self.allow_origin.iter().filter_map(|origin| origin.parse().ok());
        let origins: Vec<HeaderValue> = origins.collect();
        (!origins.is_empty()).then(|| {
            CorsLayer::new()
                .allow_origin(origins)
                .allow_methods(AllowMethods::mirror_request())
                .allow_headers(AllowHeaders::mirror_request())
                .expose_headers([REQUEST_ID, header::RETRY_AFTER, header::ETAG, RULES, LEFT_OUT])
        })
    }

    /// A site can point its own name at 127.0.0.1, but it cannot change the `Host` that is sent.
    fn check_host(&self, headers: &HeaderMap) -> Result<()> {
        let Some(host) = text(headers, header::HOST) else { return Ok(()) };
        let allowed = host.parse::<Authority>().is_ok_and(|authority| {
            let name = authority.host().to_ascii_lowercase();
            name == "localhost"
                || name.ends_with(".localhost")
                || name.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
                || self.allow_host.iter().any(|allowed| allowed.eq_ignore_ascii_case(&name))
        });
        if allowed {
            return Ok(());
        }
        let detail = format!(
            "without an API key this server answers only as localhost, not as `{host}`; \
             set SYNONYMY_API_KEY or --allow-host"
        );
        Err(Error::new(Code::Forbidden, detail))
    }

    fn check_origin(&self, headers: &HeaderMap) -> Result<()> {
        let allowed = match text(headers, header::ORIGIN) {
            Some(origin) => {
                self.allow_origin.iter().any(|allowed| allowed == origin)
                    || origin_authority(origin).is_some_and(|site| {
                        text(headers, header::HOST).is_some_and(|host| site == host)
                    })
            }
            // An image, script or frame is fetched without `Origin`. A link may be followed.
            None => {
                !matches!(text(headers, "sec-fetch-site"), Some("cross-site" | "same-site"))
                    || text(headers, "sec-fetch-dest") == Some("document")
            }
        };
        if allowed {
            return Ok(());
        }
        let detail = "pages of other sites may not use this server; see --allow-origin";
        Err(Error::new(Code::Forbidden, detail))
    }
}

/// Without a key, the only thing between a web page and the data is the user's browser.
pub async fn refuse_other_sites(
    State(app): AppState,
    request: Request,
    next: Next,
) -> Result<Response> {
    if app.access.api_key.is_none() {
        app.access.check_host(request.headers())?;
        app.access.check_origin(request.headers())?;
    }
    Ok(next.run(request).await)
}

/// A header that is not ASCII is present all the same, and matches nothing.
fn text(headers: &HeaderMap, name: impl AsHeaderName) -> Option<&str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = text(headers, header::AUTHORIZATION)?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

fn origin_authority(origin: &str) -> Option<Authority> {
    let rest = origin.strip_prefix("http://").or_else(|| origin.strip_prefix("https://"))?;
    rest.parse().ok().filter(|_| !rest.contains('*'))
}
