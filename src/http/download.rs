//! Replies that blocking code writes while the client reads them.

use std::io::{self, BufWriter, Write};
use std::time::Duration;

use axum::body::{Body, Bytes};
use futures_util::stream::{self, StreamExt};
use tokio::runtime::Handle;
use tokio::sync::mpsc;

use super::app::App;
use crate::{Code, Error, Result};

pub const JSON_LINES: &str = "application/x-ndjson";
const CHUNK_BYTES: usize = 64 << 10;

impl App {
    /// Streams what `write` writes, in the transfers lane. A failure before the first chunk is an
    /// ordinary error. A later one breaks the connection, so that a part never passes for the whole.
    pub async fn download(
        &self,
        write: impl FnOnce(&mut dyn Write) -> Result<()> + Send + 'static,
    ) -> Result<Body> {
        let (sender, mut chunks) = mpsc::channel(2);
        let sink = Sink { sender, idle: self.limits.idle() };
        let work = move || {
            let mut out = BufWriter::with_capacity(CHUNK_BYTES, sink);
            let outcome = write(&mut out).and_then(|()| Ok(out.flush()?));
            // Dropping the writer whole would send what a failure left in it.
            drop(out.into_parts());
            outcome
        };
        let outcome = self.lanes.transfers.start(work).await?;

        let Some(first) = chunks.recv().await else { return outcome.await.map(|()| Body::empty()) };
        let rest = stream::poll_fn(move |context| chunks.poll_recv(context));
        let failure = stream::once(outcome).filter_map(async |outcome| {
            let error = outcome.err()?;
            tracing::warn!(detail = ?error.detail, "a download broke off");
            Some(Err(error))
        });
        Ok(Body::from_stream(stream::iter([first]).chain(rest).map(Ok).chain(failure).fuse()))
    }
}

struct Sink {
    sender: mpsc::Sender<Bytes>,
    idle: Duration,
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let chunk = &bytes[..bytes.len().min(CHUNK_BYTES)];
        let sent = self.sender.send_timeout(Bytes::copy_from_slice(chunk), self.idle);
        Handle::current().block_on(sent).map_err(|_| {
            io::Error::other(Error::new(Code::Timeout, "the client stopped reading"))
        })?;
        Ok(chunk.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
