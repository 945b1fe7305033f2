//! Sends a [`Request`] to a server, or to the same router in this process.

use std::error::Error as StdError;
use std::io::Write;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::http::header::{AUTHORIZATION, CONTENT_LENGTH, HOST};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, Uri};
use axum::response::Response;
use futures_util::TryStreamExt;
use hyper_util::rt::TokioIo;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::de::DeserializeOwned;
use tokio::net::TcpStream;
use tokio::runtime::{Builder, Runtime};
use tower::ServiceExt;

use super::request::Request;
use crate::http::{self, Config, ProblemDetails};
use crate::{Code, Engine, Error, Result};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Client {
    runtime: Runtime,
    route: Route,
    collection: Option<String>,
}

enum Route {
    Local { engine: Engine, router: Router },
    Remote { authority: Authority, prefix: String, bearer: Option<HeaderValue> },
}

impl Client {
    pub fn local(engine: Engine, config: &Config) -> Result<Self> {
        Self::new(Route::Local { router: http::router(engine.clone(), config)?, engine })
    }

    pub fn remote(url: &str, key: Option<&str>) -> Result<Self> {
        let full = if url.contains("://") { url.to_owned() } else { format!("http://{url}") };
        let plain = |uri: &Uri| uri.scheme_str() == Some("http") && uri.query().is_none();
        let uri = full.parse::<Uri>().ok().filter(plain);
        let Some((uri, authority)) = uri.as_ref().and_then(|uri| Some((uri, uri.authority()?)))
        else {
            let rule = "must look like http://127.0.0.1:7878; for https, go through a tunnel";
            return Err(Error::parameter("url", rule));
        };
        let bearer = key.map(|key| HeaderValue::try_from(format!("Bearer {key}"))).transpose();
        Self::new(Route::Remote {
            authority: authority.clone(),
            prefix: uri.path().trim_end_matches('/').to_owned(),
            bearer: bearer.map_err(|_| Error::parameter("api-key", "has a control character"))?,
        })
    }

    fn new(route: Route) -> Result<Self> {
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        Ok(Self { runtime, route, collection: None })
    }

    /// Names `collection` in every request.
    pub fn within(mut self, collection: &str) -> Self {
        self.collection = Some(collection.to_owned());
        self
    }

    /// The JSON reply to `request`.
    pub fn call<T: DeserializeOwned>(&self, request: Request) -> Result<T> {
        let mut json = Vec::new();
        self.download(request, &mut json)?;
        serde_json::from_slice(&json).map_err(|error| self.failed(&error))
    }

    /// Writes the reply to `request` as it arrives.
    pub fn download(&self, request: Request, out: &mut dyn Write) -> Result<()> {
        self.runtime.block_on(async {
            let mut chunks = self.send(request).await?.into_body().into_data_stream();
            while let Some(chunk) = chunks.try_next().await.map_err(|error| self.failed(&error))? {
                out.write_all(&chunk)?;
            }
            Ok(out.flush()?)
        })
    }

    async fn send(&self, mut request: Request) -> Result<Response> {
        if let Some(collection) = &self.collection {
            request = request.param("collection", collection);
        }
        let response = self.deliver(request).await.map_err(|error| self.failed(&*error))?;
        let status = response.status();
        if status.is_success() {
            return Ok(response);
        }
        let body = to_bytes(response.into_body(), 1 << 20).await.unwrap_or_default();
        let mut error: Error = match serde_json::from_slice::<ProblemDetails>(&body) {
            Ok(problem) => problem.into(),
            Err(_) => self.failed(&std::io::Error::other(format!("it answered {status}"))),
        };
        if error.code == Code::Unauthorized {
            error.detail = "the server needs its API key in SYNONYMY_API_KEY or --api-key".into();
        }
        Err(error)
    }

    async fn deliver(&self, request: Request) -> Result<Response, Box<dyn StdError>> {
        let pairs = request.params.iter().map(|(name, value)| format!("{name}={}", encode(value)));
        let target = format!("{}?{}", request.path, pairs.collect::<Vec<_>>().join("&"));
        let mut message = axum::http::Request::builder().method(request.method);
        if let Some(length) = request.length {
            message = message.header(CONTENT_LENGTH, length);
        }
        match &self.route {
            Route::Local { router, .. } => {
                Ok(router.clone().oneshot(message.uri(target).body(request.body)?).await?)
            }
            Route::Remote { authority, prefix, bearer } => {
                message = message.uri(format!("{prefix}{target}")).header(HOST, authority.as_str());
                if let Some(bearer) = bearer {
                    message = message.header(AUTHORIZATION, bearer);
                }
                let address =
                    format!("{}:{}", authority.host(), authority.port_u16().unwrap_or(80));
                let stream =
                    tokio::time::timeout(CONNECT_TIMEOUT, TcpStream::connect(address)).await??;
                stream.set_nodelay(true)?;
                let (mut sender, connection) =
                    hyper::client::conn::http1::handshake(TokioIo::new(stream)).await?;
                tokio::spawn(connection);
                Ok(sender.send_request(message.body(request.body)?).await?.map(Body::new))
            }
        }
    }

    fn failed(&self, error: &(dyn StdError + 'static)) -> Error {
        let cause = std::iter::successors(Some(error), |&error| error.source()).last();
        let cause = cause.unwrap_or(error);
        let detail = match &self.route {
            Route::Local { .. } => cause.to_string(),
            Route::Remote { authority, .. } => {
                format!("no usable answer from a synonymy server at {authority}: {cause}")
            }
        };
        Error::new(Code::Io, detail)
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        if let Route::Local { engine, .. } = &self.route {
            engine.close();
        }
    }
}

/// Text as one value or path segment of a URL.
pub fn encode(text: &str) -> impl std::fmt::Display {
    utf8_percent_encode(text, NON_ALPHANUMERIC)
}
