//! Connections: accepting them, timing them out, and closing them without losing a reply.

use std::net::SocketAddr;
use std::pin::pin;
use std::time::Duration;

use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::{Config, Limits};
use crate::{Code, Error, Result};

/// A bound address. Clients that connect before [`Server::run`] wait for it.
pub struct Server {
    listener: TcpListener,
    limits: Limits,
}

impl Server {
    /// Binds `address`, which must be loopback unless `config` has an API key.
    pub async fn bind(address: SocketAddr, config: &Config) -> Result<Self> {
        config.access.validate()?;
        if !address.ip().is_loopback() && config.access.api_key.is_none() {
            let detail = format!(
                "other machines could reach {address}, so it needs an API key: set \
                 SYNONYMY_API_KEY to a long secret, such as the output of `openssl rand -hex 32`"
            );
            return Err(Error::new(Code::InvalidParameter, detail));
        }
        let listener = TcpListener::bind(address).await.map_err(|error| {
            let detail = format!("cannot listen on {address}: {error}; choose another --listen");
            Error::new(Code::Io, detail)
        })?;
        Ok(Self { listener, limits: config.limits })
    }

    /// The address, with the port that the system chose if it was 0.
    pub fn address(&self) -> Result<SocketAddr> {
        Ok(self.listener.local_addr()?)
    }

    /// Serves until `stop` completes, then gives the requests in flight time to finish.
    pub async fn run(mut self, router: Router, stop: impl Future<Output = ()>) {
        let (mut connections, stopping) = (JoinSet::new(), CancellationToken::new());
        let mut stop = pin!(stop);
        loop {
            tokio::select! {
                // axum's `accept` waits out errors such as a lack of file descriptors.
                (stream, _) = Listener::accept(&mut self.listener) => {
                    let (idle, stopping) = (self.limits.idle(), stopping.child_token());
                    connections.spawn(converse(stream, router.clone(), idle, stopping));
                }
                Some(_) = connections.join_next() => {}
                () = &mut stop => break,
            }
        }
        drop(self.listener);
        stopping.cancel();
        let finished = async { while connections.join_next().await.is_some() {} };
        if timeout(Duration::from_secs(self.limits.stop_timeout.into()), finished).await.is_err() {
            tracing::warn!(connections = connections.len(), "cutting off unfinished requests");
            connections.shutdown().await;
        }
    }
}

async fn converse(
    mut stream: TcpStream,
    router: Router,
    idle: Duration,
    stopping: CancellationToken,
) {
    // A failure from here on means that the client has gone, and there is nobody to tell.
    let _ = stream.set_nodelay(true);
    {
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(idle)
            .serve_connection(TokioIo::new(&mut stream), TowerToHyperService::new(router));
        let mut connection = pin!(connection);
        if stopping.run_until_cancelled(connection.as_mut()).await.is_none() {
            connection.as_mut().graceful_shutdown();
            let _ = connection.await;
        }
    }
    // Closing with unread input resets the connection, and a client that is still sending a
    // refused upload would lose the reply that says why.
    let _ = stream.shutdown().await;
    let mut nowhere = tokio::io::sink();
    let discard = timeout(idle, tokio::io::copy(&mut stream, &mut nowhere));
    stopping.run_until_cancelled(discard).await;
}
