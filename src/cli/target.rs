//! The arguments that say which data a command works on.

use std::num::NonZeroU16;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use clap::Args;

use super::address::{self, Holder};
use super::client::Client;
use crate::http::{Config, Limits};
use crate::{Code, Error, Result};

#[derive(Args)]
pub struct Folder {
    /// The data folder.
    #[arg(long, env = "SYNONYMY_DATA", default_value = "./synonymy-data", value_name = "DIR")]
    pub data: PathBuf,
    /// Seconds to wait for another command that is using the folder.
    #[arg(long, env = "SYNONYMY_WAIT", default_value_t = 10, value_name = "SECONDS")]
    wait: u32,
}

impl Folder {
    pub fn claim(&self) -> Result<Holder> {
        address::claim(&self.data, Duration::from_secs(self.wait.into()))
    }
}

/// A data folder or a server.
#[derive(Args)]
#[command(next_help_heading = "Data")]
pub struct Target {
    #[command(flatten)]
    folder: Folder,
    /// A server to use in place of a folder. One that is running on the folder is found by itself.
    // No variable: one that is set and forgotten would silently overrule `--data`.
    #[arg(long)]
    url: Option<String>,
    /// The server's API key or read key.
    #[arg(long, env = "SYNONYMY_API_KEY", hide_env_values = true, value_name = "KEY")]
    api_key: Option<String>,
}

/// One collection of a [`Target`].
#[derive(Args)]
#[command(next_help_heading = "Data")]
pub struct InCollection {
    /// The collection.
    #[arg(long, env = "SYNONYMY_COLLECTION", default_value = "default", value_name = "NAME")]
    pub collection: String,
    #[command(flatten)]
    pub target: Target,
}

impl Target {
    /// A client for data that must be there already.
    pub fn existing(&self) -> Result<Client> {
        if self.url.is_none() && !self.folder.data.try_exists()? {
            let detail = format!(
                "there is no data folder at {}; make one with `synonymy ingest FILE`, or name \
                 another with --data or a server with --url",
                self.folder.data.display()
            );
            return Err(Error::new(Code::UnknownFolder, detail));
        }
        self.create()
    }

    /// A client that makes the folder if need be.
    pub fn create(&self) -> Result<Client> {
        let key = self.api_key.as_deref();
        match &self.url {
            Some(url) => Client::remote(url, key),
            None => match self.folder.claim()? {
                Holder::Server(address) => Client::remote(&address.to_string(), key),
                Holder::Us(engine) => Client::local(engine, &unlimited()),
            },
        }
    }
}

impl InCollection {
    pub fn existing(&self) -> Result<Client> {
        Ok(self.target.existing()?.within(&self.collection))
    }

    pub fn create(&self) -> Result<Client> {
        Ok(self.target.create()?.within(&self.collection))
    }
}

/// The server's limits shield users from each other, and here there is only one.
fn unlimited() -> Config {
    let limits = Limits {
        max_upload: ByteSize(u64::MAX),
        idle_timeout: NonZeroU16::MAX,
        cache: ByteSize(0),
        ..Limits::default()
    };
    Config { limits, ..Config::default() }
}
