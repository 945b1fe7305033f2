//! Finished replies to repeated queries, served without leaving the runtime.

use std::sync::{Arc, Weak};

use axum::body::Bytes;
use axum::extract::FromRequestParts;
use axum::http::header::CONTENT_TYPE;
use axum::http::request::Parts;
use axum::http::{HeaderValue, Uri};
use axum::response::{IntoResponse, Response};
use bytesize::ByteSize;
use quick_cache::Weighter;
use serde::Serialize;

use super::app::App;
use super::params::Existing;
use crate::engine::Snapshot;
use crate::{Collection, Error, Result};

const TYPICAL_REPLY_BYTES: u64 = 1024;
/// The cache's own record of an entry, and the shell of a snapshot that the entry may keep.
const ENTRY_OVERHEAD: usize = 256 + size_of::<Snapshot>();

#[derive(Clone)]
struct Entry {
    /// Compared by address, not by version: a collection can be removed and made anew.
    snapshot: Weak<Snapshot>,
    json: Bytes,
}

#[derive(Clone)]
struct BySize;

impl Weighter<String, Entry> for BySize {
    fn weight(&self, uri: &String, entry: &Entry) -> u64 {
        (uri.len() + entry.json.len() + ENTRY_OVERHEAD) as u64
    }
}

pub struct Cache(quick_cache::sync::Cache<String, Entry, BySize>);

impl Cache {
    pub fn new(size: ByteSize) -> Self {
        let entries = (size.0 / TYPICAL_REPLY_BYTES) as usize;
        Self(quick_cache::sync::Cache::with_weighter(entries, size.0, BySize))
    }
}

/// A `GET` of the collection that `Scope` names, whose reply is kept until the next write.
pub struct Cached {
    app: Arc<App>,
    collection: Collection,
    uri: Uri,
    awaits_signals: bool,
}

impl FromRequestParts<Arc<App>> for Cached {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self> {
        let Existing(collection) = Existing::from_request_parts(parts, app).await?;
        Ok(Self { app: app.clone(), collection, uri: parts.uri.clone(), awaits_signals: false })
    }
}

impl Cached {
    /// Takes the query out of the way of the quick ones, if it has to wait for signals.
    pub fn waiting_if(self, awaits_signals: impl FnOnce(&Collection) -> bool) -> Self {
        Self { awaits_signals: awaits_signals(&self.collection), ..self }
    }

    /// Replies with the answer to `query`, which must depend on the URL and the stored data alone.
    pub async fn json<T: Serialize>(
        self,
        query: impl FnOnce(&Collection) -> Result<T> + Send + 'static,
    ) -> Result<Response> {
        self.json_if(query, |_, _| true).await
    }

    /// The same, but keeps only an answer that is `settled`: one that no background work will change.
    pub async fn json_if<T: Serialize>(
        self,
        query: impl FnOnce(&Collection) -> Result<T> + Send + 'static,
        settled: impl FnOnce(&T, &Snapshot) -> bool + Send + 'static,
    ) -> Result<Response> {
        let Self { app, collection, uri, awaits_signals } = self;
        let key = uri.path_and_query().map_or("", |target| target.as_str());
        // Taken before the query, so that no answer is older than the snapshot it is filed under.
        let snapshot = Arc::downgrade(&collection.snapshot());
        if let Some(entry) = app.cache.0.get(key).filter(|entry| entry.snapshot.ptr_eq(&snapshot)) {
            app.metrics.cache_hits.inc();
            return Ok(reply(entry.json));
        }
        let answer = move || {
            let answer = query(&collection)?;
            let json = serde_json::to_vec(&answer).expect("replies have string keys");
            Ok((Bytes::from(json.into_boxed_slice()), settled(&answer, &collection.snapshot())))
        };
        let (json, keep) = app.lanes.for_query(awaits_signals).run(answer).await?;
        if keep {
            app.cache.0.insert(key.to_owned(), Entry { snapshot, json: json.clone() });
        }
        Ok(reply(json))
    }
}

fn reply(json: Bytes) -> Response {
    ([(CONTENT_TYPE, HeaderValue::from_static("application/json"))], json).into_response()
}
