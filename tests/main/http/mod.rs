//! The HTTP API, called through the real router. A file a resource, or a concern of all routes.

mod access;
mod backup;
mod collections;
mod documents;
mod errors;
mod evaluate;
mod export;
mod limits;
mod measures;
mod review;
mod status;
mod suggestions;

use std::io;

use axum::Router;
use axum::body::{Body, Bytes, to_bytes};
use axum::http::{HeaderMap, Request};
use serde_json::Value;
use synonymy::Engine;
use synonymy::http::{self, Config};
use tempfile::TempDir;
use tokio::runtime::Runtime;
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tower::ServiceExt;

/// Enough to see the method work: decay and disintegration keep the same company.
pub const TITLES: &str = "Beta decay of tritium nuclei
Beta disintegration of tritium nuclei
Alpha decay of radium nuclei
Alpha disintegration of radium nuclei
Neutron capture in gold
Neutron scattering in gold
";

/// A router over a store of its own.
pub struct App {
    runtime: Runtime,
    router: Router,
    engine: Engine,
    _folder: TempDir,
}

pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Bytes,
}

impl App {
    pub fn new() -> Self {
        Self::configured(|_| ())
    }

    pub fn with_titles() -> Self {
        let app = Self::new();
        app.post("/documents", TITLES).ok();
        app
    }

    pub fn configured(change: impl FnOnce(&mut Config)) -> Self {
        let mut config = Config::default();
        change(&mut config);
        let folder = tempfile::tempdir().unwrap();
        let engine = Engine::open(folder.path()).unwrap();
        let router = http::router(engine.clone(), &config).unwrap();
        Self { runtime: Runtime::new().unwrap(), router, engine, _folder: folder }
    }

    pub fn get(&self, uri: &str) -> Reply {
        self.send("GET", uri, &[], "")
    }

    pub fn post(&self, uri: &str, body: impl Into<Body>) -> Reply {
        self.send("POST", uri, &[], body)
    }

    pub fn put(&self, uri: &str, body: impl Into<Body>) -> Reply {
        self.send("PUT", uri, &[], body)
    }

    pub fn delete(&self, uri: &str) -> Reply {
        self.send("DELETE", uri, &[], "")
    }

    pub fn send(
        &self,
        method: &str,
        uri: &str,
        headers: &[(&str, &str)],
        body: impl Into<Body>,
    ) -> Reply {
        self.finish(self.start(method, uri, headers, body.into()))
    }

    /// The number of documents in the default collection.
    pub fn documents(&self) -> u64 {
        self.get("/stats").ok()["documents"].as_u64().unwrap()
    }

    /// Starts a POST whose body is what goes into the channel.
    fn start_upload(&self, uri: &str) -> (mpsc::Sender<io::Result<Bytes>>, JoinHandle<Reply>) {
        let (sender, mut chunks) = mpsc::channel(1);
        let body = futures_util::stream::poll_fn(move |context| chunks.poll_recv(context));
        (sender, self.start("POST", uri, &[], Body::from_stream(body)))
    }

    fn start(
        &self,
        method: &str,
        uri: &str,
        headers: &[(&str, &str)],
        body: Body,
    ) -> JoinHandle<Reply> {
        let request = Request::builder().method(method).uri(uri);
        let request = headers.iter().fold(request, |it, (name, value)| it.header(*name, *value));
        let response = self.router.clone().oneshot(request.body(body).unwrap());
        self.runtime.spawn(async {
            let (head, body) = response.await.unwrap().into_parts();
            let body = to_bytes(body, usize::MAX).await.unwrap();
            Reply { status: head.status.as_u16(), headers: head.headers, body }
        })
    }

    fn finish(&self, request: JoinHandle<Reply>) -> Reply {
        self.runtime.block_on(request).unwrap()
    }
}

impl Drop for App {
    fn drop(&mut self) {
        self.engine.close();
    }
}

impl Reply {
    pub fn text(&self) -> &str {
        std::str::from_utf8(&self.body).unwrap()
    }

    /// The JSON of a reply that must have succeeded.
    #[track_caller]
    pub fn ok(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text());
        assert_eq!(self.headers["content-type"], "application/json");
        serde_json::from_slice(&self.body).unwrap()
    }

    /// The body of a reply that must have failed.
    #[track_caller]
    pub fn problem(&self) -> Value {
        assert_eq!(self.headers["content-type"], "application/problem+json", "{}", self.text());
        let problem: Value = serde_json::from_slice(&self.body).unwrap();
        assert_eq!(problem["status"], self.status);
        problem
    }

    #[track_caller]
    pub fn assert_refused(&self, status: u16, code: &str) {
        assert_eq!(
            (self.status, &self.problem()["code"]),
            (status, &code.into()),
            "{}",
            self.text()
        );
    }
}

/// Distinct titles, a line each, of at least `bytes` in all.
pub fn many_titles(bytes: usize) -> String {
    let line = |n| format!("Level scheme of isotope x{n:07} from neutron capture\n");
    (0..=bytes / line(0).len()).map(line).collect()
}

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    io::Write::write_all(&mut encoder, bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}
