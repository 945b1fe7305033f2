//! Writing a download to a file, whole or not at all.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use tempfile::Builder;

use super::output;
use crate::{Code, Error, Result};

/// A file or, for `-`, standard output.
pub struct Destination<'a>(&'a Path);

impl<'a> Destination<'a> {
    pub fn new(path: &'a Path, replace: bool) -> Result<Self> {
        let problem = match path.symlink_metadata() {
            _ if path == "-" && io::stdout().is_terminal() => {
                "is a terminal here, which stored text could control; redirect it, or name a file"
            }
            _ if path == "-" => return Ok(Self(path)),
            // Renaming over a device, pipe or link would destroy it.
            Ok(found) if !found.is_file() => "is not a plain file; name one, or `-`",
            Ok(_) if !replace => "exists; replace it with --force",
            _ => return Ok(Self(path)),
        };
        Err(Error::new(Code::InvalidParameter, format!("`{}` {problem}", path.display())))
    }

    /// Stores what `write` writes, gzipped if the name ends in `.gz`. Returns a file's size.
    /// Only its owner can read the file.
    pub fn save(self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Option<u64>> {
        self.store(&Builder::new(), write)
    }

    /// The same with the usual permissions, for a file that another user's program will read.
    pub fn publish(self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Option<u64>> {
        let mut builder = Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        self.store(&builder, write)
    }

    fn store(
        self,
        builder: &Builder<'_, '_>,
        write: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<Option<u64>> {
        let Self(path) = self;
        if path == "-" {
            return output::to_stdout(write).map(|()| None);
        }
        let folder = path.parent().filter(|parent| *parent != "").unwrap_or(Path::new("."));
        let mut file = builder.tempfile_in(folder).map_err(|error| {
            Error::new(Code::Io, format!("cannot write {}: {}", path.display(), error.kind()))
        })?;
        if path.extension().is_some_and(|extension| extension == "gz") {
            let mut gzip = GzEncoder::new(&mut file, Compression::fast());
            write(&mut gzip)?;
            gzip.finish()?;
        } else {
            write(&mut file)?;
        }
        file.as_file().sync_all()?;
        let file = file.persist(path).map_err(io::Error::from)?;
        File::open(folder)?.sync_all()?;
        Ok(Some(file.metadata()?.len()))
    }
}
