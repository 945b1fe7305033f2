//! A request body that is answered while it arrives, and so may have any length.
//!
//! Many clients send all of a body before they read any of the reply. Waiting for such a client to
//! read would hang both sides, so then its body is taken in, within the limits of an upload.

use std::io::{self, Read};
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use futures_util::{FutureExt, StreamExt};
use tokio::sync::{Notify, mpsc};
use tokio::time::timeout;

use super::app::App;
use super::staging::Share;
use crate::{Code, Error, Result};

/// How far the body is received ahead of a reader that keeps up.
const AHEAD_BYTES: u64 = 128 << 10;
/// A reader that does not catch up for this long is held up by its client.
const HELD_UP: Duration = Duration::from_millis(250);

/// As a [`Read`] it blocks, so read it inside a lane.
pub struct Feed {
    chunks: mpsc::UnboundedReceiver<Result<Bytes>>,
    /// Told whenever the reader has taken every chunk.
    drained: Arc<Notify>,
    unread: Bytes,
    /// The memory of the chunks that wait, which may outlast the body.
    _share: Arc<Share>,
}

impl Feed {
    pub fn new(body: Body, app: &App) -> Self {
        let (sender, chunks) = mpsc::unbounded_channel();
        let (drained, share) = (Arc::new(Notify::new()), Arc::new(Share::new(&app.staging)));
        let pump = pump(body, sender.clone(), drained.clone(), share.clone(), app.limits.idle());
        tokio::spawn(async move {
            tokio::select! {
                outcome = pump => drop(outcome.map_err(|error| sender.send(Err(error)))),
                () = sender.closed() => {}
            }
        });
        Self { chunks, drained, unread: Bytes::new(), _share: share }
    }

    /// All of a body that is known to be small.
    pub async fn whole(mut self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        while let Some(chunk) = self.chunks.recv().await {
            bytes.extend_from_slice(&self.taken(chunk)?);
        }
        Ok(bytes)
    }

    fn taken(&self, chunk: Result<Bytes>) -> Result<Bytes> {
        if self.chunks.is_empty() {
            self.drained.notify_one();
        }
        chunk
    }
}

async fn pump(
    body: Body,
    sender: mpsc::UnboundedSender<Result<Bytes>>,
    drained: Arc<Notify>,
    share: Arc<Share>,
    idle: Duration,
) -> Result<()> {
    let stalled = |_| Error::new(Code::Timeout, "the upload stalled");
    let broken = |error| Error::new(Code::MalformedInput, format!("the upload broke off: {error}"));
    let (mut body, mut waiting, mut is_held_up) = (body.into_data_stream(), 0, false);
    while let Some(chunk) = timeout(idle, body.next()).await.map_err(stalled)? {
        let chunk = chunk.map_err(broken)?;
        waiting += chunk.len() as u64;
        share.grow_to(waiting)?;
        // If the reader has gone, this task is about to be dropped.
        let _ = sender.send(Ok(chunk));
        if waiting > AHEAD_BYTES {
            is_held_up = match is_held_up {
                true => drained.notified().now_or_never().is_none(),
                false => timeout(HELD_UP, drained.notified()).await.is_err(),
            };
            waiting = if is_held_up { waiting } else { 0 };
        }
    }
    Ok(())
}

impl Read for Feed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.is_empty() {
            let Some(chunk) = self.chunks.blocking_recv() else { return Ok(0) };
            self.unread = self.taken(chunk).map_err(io::Error::other)?;
        }
        let part = self.unread.split_to(buffer.len().min(self.unread.len()));
        buffer[..part.len()].copy_from_slice(&part);
        Ok(part.len())
    }
}
