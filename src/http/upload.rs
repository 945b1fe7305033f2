//! Request bodies as blocking readers, bounded in size and in the time spent waiting for them.

use std::io::{self, Read};
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::{BodyDataStream, Bytes, HttpBody};
use axum::extract::{FromRequest, Request};
use axum::http::header::CONTENT_TYPE;
use futures_util::StreamExt;
use mime::Mime;
use serde::de::DeserializeOwned;
use tokio::runtime::Handle;

use super::app::App;
use super::staging::Share;
use crate::import::ImportOptions;
use crate::{Code, Error, Result};

/// A body up to this size is received before it is given a thread.
const SMALL_BYTES: usize = 64 << 10;
const MAX_JSON_BYTES: usize = 16 << 20;
/// Each byte earns this much waiting, so a trickle under 1 kB/s times out as silence does.
const WAIT_A_BYTE: Duration = Duration::from_millis(1);

/// A request's body. As a [`Read`] it blocks, so read it inside [`Upload::consume`] or a lane.
pub struct Upload {
    app: Arc<App>,
    pub media_type: Option<Mime>,
    pub share: Arc<Share>,
    /// `None` once it has all arrived.
    stream: Option<BodyDataStream>,
    unread: Bytes,
    received: u64,
    patience: Duration,
    failure: Option<Error>,
}

impl FromRequest<Arc<App>> for Upload {
    type Rejection = Error;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self> {
        let media_type = request.headers().get(CONTENT_TYPE);
        let media_type = media_type.and_then(|value| value.to_str().ok()?.parse().ok());
        let body = request.into_body();
        app.staging.check_size(body.size_hint().lower())?;
        let mut upload = Self {
            app: app.clone(),
            media_type,
            share: Arc::new(Share::new(&app.staging)),
            stream: Some(body.into_data_stream()),
            unread: Bytes::new(),
            received: 0,
            patience: app.limits.idle(),
            failure: None,
        };
        upload.unread = upload.gather(SMALL_BYTES).await?.into();
        Ok(upload)
    }
}

impl Upload {
    /// Runs `work` on a blocking thread. Only a body that is still arriving takes a place among
    /// the transfers, so slow uploads never hold up small writes.
    pub async fn consume<T: Send + 'static>(
        mut self,
        work: impl FnOnce(&mut Self) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let app = self.app.clone();
        let lane = if self.stream.is_none() { &app.lanes.writes } else { &app.lanes.transfers };
        // A parser may report a body that broke off as a syntax error.
        lane.run(move || work(&mut self).map_err(|error| self.failure.take().unwrap_or(error)))
            .await
    }

    /// `options`, with what the `Content-Type` declares where they say nothing.
    pub fn declare(&self, options: ImportOptions) -> ImportOptions {
        let Some(kind) = self.media_type.as_ref().filter(|kind| kind.type_() != mime::MULTIPART)
        else {
            return options;
        };
        let charset = options.charset.or_else(|| Some(kind.get_param(mime::CHARSET)?.to_string()));
        ImportOptions { charset, declared_json: kind.essence_str().contains("json"), ..options }
    }

    /// The body as one file, gunzipped.
    pub fn unpacked(&mut self) -> Result<impl Read> {
        self.share.clone().unpack(self)
    }

    /// The next bytes, or `None` at the end. After one failure it only fails.
    pub async fn chunk(&mut self) -> Result<Option<Bytes>> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        if !self.unread.is_empty() {
            return Ok(Some(std::mem::take(&mut self.unread)));
        }
        self.receive().await.inspect_err(|error| self.failure = Some(error.clone()))
    }

    /// The whole body, or its start once that is more than `enough` bytes.
    async fn gather(&mut self, enough: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        while bytes.len() <= enough
            && let Some(chunk) = self.chunk().await?
        {
            bytes.extend_from_slice(&chunk);
        }
        Ok(bytes)
    }

    async fn receive(&mut self) -> Result<Option<Bytes>> {
        let Some(stream) = &mut self.stream else { return Ok(None) };
        let start = Instant::now();
        let next = tokio::time::timeout(self.patience, stream.next()).await.map_err(|_| {
            Error::new(Code::Timeout, "the upload stalled, and nothing of it was stored")
        })?;
        let Some(chunk) = next else {
            self.stream = None;
            return Ok(None);
        };
        let chunk = chunk.map_err(|error| {
            Error::new(Code::MalformedInput, format!("the upload broke off: {error}"))
        })?;
        let earned = WAIT_A_BYTE * u32::try_from(chunk.len()).unwrap_or(u32::MAX);
        let left = self.patience.saturating_sub(start.elapsed());
        self.patience = self.app.limits.idle().min(left + earned);
        self.received += chunk.len() as u64;
        self.share.grow_to(self.received)?;
        Ok(Some(chunk))
    }
}

impl Read for Upload {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.is_empty() {
            match Handle::current().block_on(self.chunk()).map_err(io::Error::other)? {
                Some(chunk) => self.unread = chunk,
                None => return Ok(0),
            }
        }
        let part = self.unread.split_to(buffer.len().min(self.unread.len()));
        buffer[..part.len()].copy_from_slice(&part);
        Ok(part.len())
    }
}

/// A JSON body under any content type, since `curl -d` declares a form.
pub struct JsonBody<T>(pub T);

impl<T: DeserializeOwned + Send + 'static> FromRequest<Arc<App>> for JsonBody<T> {
    type Rejection = Error;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self> {
        let mut upload = Upload::from_request(request, app).await?;
        let bytes = upload.gather(MAX_JSON_BYTES).await?;
        if bytes.len() > MAX_JSON_BYTES {
            let detail = format!("this route takes at most {} MiB of JSON", MAX_JSON_BYTES >> 20);
            return Err(Error::new(Code::TooLarge, detail).with("limit", MAX_JSON_BYTES));
        }
        app.lanes.queries.run(move || parse_json(&bytes)).await.map(Self)
    }
}

fn parse_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let malformed = |reason: String| {
        Error::new(Code::MalformedInput, format!("the JSON body is not usable: {reason}"))
    };
    let (text, _, garbled) = encoding_rs::UTF_8.decode(bytes);
    if garbled {
        return Err(malformed("it is not UTF-8".into()));
    }
    let mut json = serde_json::Deserializer::from_str(&text);
    let value = serde_path_to_error::deserialize(&mut json)
        .map_err(|error| malformed(error.to_string()).with("line", error.inner().line()))?;
    json.end().map_err(|error| malformed(error.to_string()).with("line", error.line()))?;
    Ok(value)
}
