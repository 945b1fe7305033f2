//! `synonymy serve`

use std::fs::File;
use std::io::{self, IsTerminal};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::path::{Path, PathBuf};

use serde::Serialize;
use tracing_subscriber::EnvFilter;

use crate::cli::address::{Holder, Published};
use crate::cli::demo;
use crate::cli::output::Output;
use crate::cli::target::Folder;
use crate::http::{self, Config, Server};
use crate::suggest::Model;
use crate::{Code, Error, Result};

#[derive(clap::Args)]
pub struct Args {
    /// The address to listen on; any but loopback needs an API key.
    #[arg(long, env = "SYNONYMY_LISTEN", default_value = "127.0.0.1:7878")]
    #[arg(value_name = "ADDRESS", value_parser = resolve)]
    listen: SocketAddr,
    #[command(flatten)]
    folder: Folder,
    /// Adds `demo`, a read-only collection of particle physics titles.
    #[arg(long, env = "SYNONYMY_DEMO", value_parser = clap::builder::BoolishValueParser::new())]
    demo: bool,
    /// Makes suggestions with the weights in this file, as the trainer writes them.
    #[arg(long, env = "SYNONYMY_MODEL", value_name = "FILE")]
    model: Option<PathBuf>,
    /// What to log: a level such as `debug`, which has every request, or a tracing filter.
    #[arg(long, env = "SYNONYMY_LOG", default_value = "warn,synonymy=info", value_name = "FILTER")]
    log: String,
    /// How to write the log, which goes to standard error.
    #[arg(long, env = "SYNONYMY_LOG_FORMAT", default_value = "text", value_name = "FORMAT")]
    log_format: LogFormat,
    #[command(flatten)]
    config: Config,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

#[derive(Serialize)]
struct Started {
    url: String,
    data: String,
}

pub fn run(args: &Args, output: Output) -> Result<()> {
    start_logging(args)?;
    let runtime = tokio::runtime::Runtime::new()?;
    // First, so that a refused address leaves no folder behind.
    let server = runtime.block_on(Server::bind(args.listen, &args.config))?;
    let model = args.model.as_deref().map(read_model).transpose()?;
    let data = &args.folder.data;
    let engine = match args.folder.claim()? {
        Holder::Us(engine) => engine,
        Holder::Server(address) => {
            let detail = format!("the server at http://{address} is using {}", data.display());
            return Err(Error::new(Code::Locked, detail + "; stop it, or choose another --data"));
        }
    };
    model.map_or(Ok(()), |model| engine.use_model(model))?;
    let address = reachable(server.address()?);
    // A full disk must not keep the server from answering queries.
    let published = Published::new(data, address).inspect_err(
        |error| tracing::warn!(%error, "commands will need --url to find this server"),
    );
    if args.demo {
        demo::load(&engine)?;
    }
    let router = http::router(engine.clone(), &args.config)?;

    runtime.block_on(async {
        let stop = stop_signal()?;
        announce(args, address, output)?;
        let stop = async {
            stop.await;
            drop(published);
            tracing::info!("stopping");
        };
        server.run(router, stop).await;
        Ok::<(), Error>(())
    })?;
    engine.close();
    // The store is closed, so what still runs is a query that nobody waits for.
    runtime.shutdown_background();
    Ok(())
}

fn read_model(path: &Path) -> Result<Model> {
    let model = File::open(path).map_err(Error::from).and_then(Model::read);
    model.map_err(|error| Error { detail: format!("{}: {error}", path.display()), ..error })
}

fn announce(args: &Args, address: SocketAddr, output: Output) -> Result<()> {
    let data = args.folder.data.display().to_string();
    output.show(
        &Started { url: format!("http://{address}"), data },
        |Started { url, data }, text| {
            let curl = match args.config.access.api_key {
                Some(_) => r#"curl -H "Authorization: Bearer $SYNONYMY_API_KEY""#,
                None => "curl",
            };
            text.line(format!("Listening on {url} (API reference at {url}/docs)"));
            text.line(format!("Data folder: {data}"));
            text.line(if args.demo {
                let (collection, word) = (demo::COLLECTION, demo::WORD);
                format!("Try: {curl} '{url}/synonyms?collection={collection}&word={word}'")
            } else {
                format!("Add titles: {curl} --data-binary @titles.txt {url}/documents")
            });
        },
    )
}

fn resolve(address: &str) -> io::Result<SocketAddr> {
    let found = address.to_socket_addrs()?.min_by_key(SocketAddr::is_ipv6);
    found.ok_or_else(|| io::Error::other("the name has no address"))
}

/// The address that a client on this machine should call.
fn reachable(mut address: SocketAddr) -> SocketAddr {
    if address.ip().is_unspecified() {
        let (v4, v6) = (Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into());
        address.set_ip(if address.is_ipv4() { v4 } else { v6 });
    }
    address
}

fn start_logging(args: &Args) -> Result<()> {
    let filter = EnvFilter::try_new(&args.log)
        .map_err(|error| Error::parameter("log", format!("is not a filter: {error}")))?;
    let logger = tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(io::stderr)
        // Reporting a failed write to standard error would panic.
        .log_internal_errors(false);
    match args.log_format {
        LogFormat::Text => logger.with_ansi(io::stderr().is_terminal()).init(),
        LogFormat::Json => logger.json().flatten_event(true).with_span_list(false).init(),
    }
    std::panic::set_hook(Box::new(|panic| tracing::error!(%panic, "panicked")));
    Ok(())
}

/// Catches the signals from the moment of the call, not from the first poll.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await.unwrap_or_default() })
}
