//! A request of the HTTP API, before it is known where it goes.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use axum::body::{Body, Bytes};
use axum::http::Method;
use futures_util::stream;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;
use tokio::sync::mpsc;

use super::flags::Flags;
use super::output::printable;
use crate::{Code, Error, Result};

const CHUNK_BYTES: usize = 256 << 10;

pub struct Request {
    pub method: Method,
    pub path: String,
    pub params: Vec<(String, String)>,
    pub body: Body,
    /// The size of a streamed body, which lets a server refuse it before it is sent.
    pub length: Option<u64>,
}

impl Request {
    pub fn new(method: Method, path: impl Into<String>) -> Self {
        Self { method, path: path.into(), params: Vec::new(), body: Body::empty(), length: None }
    }

    pub fn get(path: &str) -> Self {
        Self::new(Method::GET, path)
    }

    pub fn post(path: &str) -> Self {
        Self::new(Method::POST, path)
    }

    pub fn param(mut self, name: &str, value: impl ToString) -> Self {
        self.params.push((name.to_owned(), value.to_string()));
        self
    }

    pub fn flags<T>(mut self, flags: &Flags<T>) -> Self {
        self.params.extend_from_slice(&flags.given);
        self
    }

    pub fn json(self, value: &impl Serialize) -> Self {
        let json = serde_json::to_vec(value).expect("requests have string keys");
        Self { body: json.into(), ..self }
    }

    /// Streams `input` as the body.
    pub fn upload(self, input: &mut Input) -> Self {
        let (sender, mut chunks) = mpsc::channel(4);
        let source = std::mem::replace(&mut input.source, Box::new(io::empty()));
        let mut source = input.progress.wrap_read(source);
        // Not a task of the runtime, which could not exit while standard input stays silent.
        std::thread::spawn(move || {
            while let Some(chunk) = next_chunk(&mut source).transpose() {
                let failed = chunk.is_err();
                if sender.blocking_send(chunk).is_err() || failed {
                    return;
                }
            }
            source.progress.set_message("storing");
        });
        let body = Body::from_stream(stream::poll_fn(move |context| chunks.poll_recv(context)));
        Self { body, length: input.length, ..self }
    }
}

fn next_chunk(source: &mut impl Read) -> io::Result<Option<Bytes>> {
    let mut chunk = vec![0; CHUNK_BYTES];
    let count = source.read(&mut chunk)?;
    chunk.truncate(count);
    Ok((count > 0).then(|| chunk.into()))
}

/// A file or, for `-`, standard input. On a terminal it shows its progress until it is dropped.
pub struct Input {
    pub name: String,
    source: Box<dyn Read + Send>,
    length: Option<u64>,
    progress: ProgressBar,
}

impl Input {
    pub fn open(path: &Path) -> Result<Self> {
        if path == "-" {
            let mut input = Self::new("standard input".into(), Box::new(io::stdin()), None);
            if io::stdin().is_terminal() {
                // A bar would draw over what is being typed.
                input.progress = ProgressBar::hidden();
            }
            return Ok(input);
        }
        let name = path.display().to_string();
        let unreadable = |cause: io::Error| {
            Error::new(Code::InvalidParameter, format!("cannot read {name}: {cause}"))
        };
        let file = File::open(path).map_err(unreadable)?;
        let metadata = file.metadata().map_err(unreadable)?;
        if metadata.is_dir() {
            return Err(unreadable(io::ErrorKind::IsADirectory.into()));
        }
        // Pipes and the like report a size of 0.
        Ok(Self::new(name, Box::new(file), Some(metadata.len()).filter(|&size| size > 0)))
    }

    /// Its bytes, for a command that reads them itself.
    pub fn into_reader(mut self) -> impl Read {
        std::mem::replace(&mut self.source, Box::new(io::empty()))
    }

    fn new(name: String, source: Box<dyn Read + Send>, length: Option<u64>) -> Self {
        let (progress, template) = match length {
            Some(size) => {
                (ProgressBar::new(size), "{prefix} {wide_bar} {bytes}/{total_bytes} {msg}")
            }
            None => (ProgressBar::no_length(), "{prefix} {bytes} {msg}"),
        };
        let progress = progress
            .with_style(ProgressStyle::with_template(template).expect("the templates are valid"))
            .with_prefix(printable(&name))
            .with_finish(ProgressFinish::AndClear);
        Self { name, source, length, progress }
    }
}

impl Drop for Input {
    fn drop(&mut self) {
        self.progress.finish_and_clear();
    }
}
