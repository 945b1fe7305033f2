//! Who has a data folder: this process, or a server that has left its address there.

use std::fs::{self, File, TryLockError};
use std::io::{Read, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::{Code, Engine, Error, Result};

const FILE: &str = "server-address";
const RETRY: Duration = Duration::from_millis(50);

pub enum Holder {
    Us(Engine),
    Server(SocketAddr),
}

/// Opens the folder or finds its server, and waits for another command for up to `patience`.
pub fn claim(folder: &Path, patience: Duration) -> Result<Holder> {
    let start = Instant::now();
    loop {
        if let Some(address) = published(folder) {
            return Ok(Holder::Server(address));
        }
        match Engine::open(folder) {
            Err(error) if error.code == Code::Locked => {}
            opened => return opened.map(Holder::Us),
        }
        if start.elapsed() >= patience {
            let detail = format!(
                "another synonymy process is using {}; try again when it is done, wait longer \
                 with --wait, or run `synonymy serve`, which commands can share",
                folder.display()
            );
            return Err(Error::new(Code::Locked, detail));
        }
        sleep(RETRY);
    }
}

/// The file counts only while its server locks it: after a crash, that port may be another's.
fn published(folder: &Path) -> Option<SocketAddr> {
    let mut file = File::open(folder.join(FILE)).ok()?;
    let Err(TryLockError::WouldBlock) = file.try_lock_shared() else { return None };
    let mut text = String::new();
    file.read_to_string(&mut text).ok()?;
    text.strip_suffix('\n')?.parse().ok()
}

/// A server's address in its data folder, withdrawn on drop.
pub struct Published {
    path: PathBuf,
    _locked: File,
}

impl Published {
    pub fn new(folder: &Path, address: SocketAddr) -> Result<Self> {
        let path = folder.join(FILE);
        let mut file = File::create(&path)?;
        file.lock()?;
        file.write_all(format!("{address}\n").as_bytes())?;
        Ok(Self { path, _locked: file })
    }
}

impl Drop for Published {
    fn drop(&mut self) {
        // A file that stays behind is unlocked, and so is ignored.
        let _ = fs::remove_file(&self.path);
    }
}
