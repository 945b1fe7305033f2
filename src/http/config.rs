//! The server's settings. Each is also a flag and an environment variable of `synonymy serve`.

use std::num::NonZeroU16;
use std::time::Duration;

use bytesize::ByteSize;

/// Who may use the server, and how much of it.
#[derive(Clone, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct Config {
    /// Keys and allowed sites.
    #[cfg_attr(feature = "cli", command(flatten, next_help_heading = "Access"))]
    pub access: Access,
    /// Bounds on memory, work and time.
    #[cfg_attr(feature = "cli", command(flatten, next_help_heading = "Limits"))]
    pub limits: Limits,
}

/// Keys and allowed sites. It has no `Debug`, so that a key cannot reach a log.
#[derive(Clone, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct Access {
    /// The bearer token that allows every route; needed on any address but loopback.
    #[cfg_attr(
        feature = "cli",
        arg(long, env = "SYNONYMY_API_KEY", hide_env_values = true, value_name = "KEY")
    )]
    pub api_key: Option<String>,
    /// A second token, which allows the routes that store nothing.
    #[cfg_attr(
        feature = "cli",
        arg(long, env = "SYNONYMY_READ_KEY", hide_env_values = true, value_name = "KEY")
    )]
    pub read_key: Option<String>,
    /// A site whose pages may call the API, such as `https://search.example.org`.
    #[cfg_attr(
        feature = "cli",
        arg(long, env = "SYNONYMY_ALLOW_ORIGIN", value_delimiter = ',', value_name = "ORIGIN")
    )]
    pub allow_origin: Vec<String>,
    /// A name besides localhost under which a server without a key may be reached.
    #[cfg_attr(
        feature = "cli",
        arg(long, env = "SYNONYMY_ALLOW_HOST", value_delimiter = ',', value_name = "NAME")
    )]
    pub allow_host: Vec<String>,
}

/// Bounds on memory, work and time.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct Limits {
    /// The size of one upload, as sent and as unpacked; all uploads in flight may hold twice this.
    #[cfg_attr(feature = "cli", arg(long, env = "SYNONYMY_MAX_UPLOAD", value_name = "SIZE"))]
    #[cfg_attr(feature = "cli", arg(default_value_t = Self::default().max_upload))]
    pub max_upload: ByteSize,
    /// Large uploads and downloads in flight.
    #[cfg_attr(feature = "cli", arg(long, env = "SYNONYMY_MAX_TRANSFERS", value_name = "N"))]
    #[cfg_attr(feature = "cli", arg(default_value_t = Self::default().max_transfers))]
    pub max_transfers: NonZeroU16,
    /// Jobs that run at once and work through a whole collection, such as a recount.
    #[cfg_attr(feature = "cli", arg(long, env = "SYNONYMY_MAX_JOBS", value_name = "N"))]
    #[cfg_attr(feature = "cli", arg(default_value_t = Self::default().max_jobs))]
    pub max_jobs: NonZeroU16,
    /// Queries that may wait for their turn, and as many small writes.
    #[cfg_attr(feature = "cli", arg(long, env = "SYNONYMY_MAX_WAITING", value_name = "N"))]
    #[cfg_attr(feature = "cli", arg(default_value_t = Self::default().max_waiting))]
    pub max_waiting: u16,
    /// Memory for the replies to repeated queries.
    #[cfg_attr(feature = "cli", arg(long, env = "SYNONYMY_CACHE", value_name = "SIZE"))]
    #[cfg_attr(feature = "cli", arg(default_value_t = Self::default().cache))]
    pub cache: ByteSize,
    /// Seconds for which a client may send or accept nothing.
    #[cfg_attr(feature = "cli", arg(long, env = "SYNONYMY_IDLE_TIMEOUT", value_name = "SECONDS"))]
    #[cfg_attr(feature = "cli", arg(default_value_t = Self::default().idle_timeout))]
    pub idle_timeout: NonZeroU16,
    /// Seconds that requests in flight get to finish once the server is told to stop.
    #[cfg_attr(feature = "cli", arg(long, env = "SYNONYMY_STOP_TIMEOUT", value_name = "SECONDS"))]
    #[cfg_attr(feature = "cli", arg(default_value_t = Self::default().stop_timeout))]
    pub stop_timeout: u16,
}

impl Default for Limits {
    fn default() -> Self {
        let positive = |n| NonZeroU16::new(n).expect("the defaults are positive");
        Self {
            max_upload: ByteSize::gib(2),
            max_transfers: positive(64),
            max_jobs: positive(2),
            max_waiting: 1024,
            cache: ByteSize::mib(16),
            idle_timeout: positive(60),
            stop_timeout: 20,
        }
    }
}

impl Limits {
    pub(super) fn idle(&self) -> Duration {
        Duration::from_secs(self.idle_timeout.get().into())
    }
}
