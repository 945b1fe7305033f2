//! The files of an upload: the body itself, or the parts of a form.

use std::io::{self, Read};
use std::sync::atomic::{AtomicUsize, Ordering};

use futures_util::stream::{self, StreamExt, TryStreamExt};
use multer::Multipart;
use tokio::runtime::Handle;
use tokio_util::io::{StreamReader, SyncIoBridge};

use super::upload::Upload;
use crate::{Code, Error, Result};

const MAX_FILES: usize = 1000;
/// multer searches all its unparsed bytes each time more arrive, which is quadratic without a bound.
const MAX_UNPARSED_BYTES: usize = 4 << 20;

impl Upload {
    /// Calls `read` with the name, if there is one, and the gunzipped content of each file.
    /// Blocks, and succeeds only once the whole body has arrived.
    pub fn files<T>(
        &mut self,
        mut read: impl FnMut(Option<&str>, &mut dyn Read) -> Result<T>,
    ) -> Result<Vec<T>> {
        let share = self.share.clone();
        let mut read =
            |name: Option<&str>, file: &mut dyn Read| read(name, &mut share.clone().unpack(file)?);
        let form = self.media_type.as_ref().filter(|kind| kind.type_() == mime::MULTIPART);
        let results = match form.map(multer::parse_boundary) {
            Some(boundary) => self.parts(boundary.map_err(unusable)?, read)?,
            None => vec![read(None, self)?],
        };
        io::copy(self, &mut io::sink())?;
        Ok(results)
    }

    /// The same for a route that takes one file.
    pub fn only_file<T>(&mut self, read: impl FnOnce(&mut dyn Read) -> Result<T>) -> Result<T> {
        let mut unused = Some(read);
        let mut results = self.files(|_, file| match unused.take() {
            Some(read) => read(file),
            None => Err(Error::new(Code::MalformedInput, "send one file at a time")),
        })?;
        Ok(results.remove(0))
    }

    fn parts<T>(
        &mut self,
        boundary: String,
        mut read: impl FnMut(Option<&str>, &mut dyn Read) -> Result<T>,
    ) -> Result<Vec<T>> {
        let unparsed = &AtomicUsize::new(0);
        let chunks = stream::try_unfold(self, |upload| async move {
            // multer buffers for as long as its source is ready.
            tokio::task::yield_now().await;
            let Some(chunk) = upload.chunk().await? else { return Ok(None) };
            if unparsed.fetch_add(chunk.len(), Ordering::Relaxed) > MAX_UNPARSED_BYTES {
                return Err(malformed("no part begins where one should"));
            }
            Ok(Some((chunk, upload)))
        });
        let mut form = Multipart::new(chunks, boundary);

        let mut results = Vec::new();
        while let Some(part) = Handle::current().block_on(form.next_field()).map_err(unusable)? {
            let name = file_name(&part)?;
            if results.len() == MAX_FILES {
                let detail = format!("a form may hold at most {MAX_FILES} files");
                return Err(Error::new(Code::TooLarge, detail).with("limit", MAX_FILES));
            }
            let content = part
                .inspect(|_| unparsed.store(0, Ordering::Relaxed))
                .map_err(|error| io::Error::other(unusable(error)));
            let mut content = SyncIoBridge::new(StreamReader::new(content));
            results.push(read(Some(&name), &mut content).map_err(|error| error.in_file(&name))?);
        }
        if results.is_empty() {
            return Err(malformed("it holds no file"));
        }
        Ok(results)
    }
}

/// A plain field is refused: `-F format=csv` must not be stored as the title "csv".
fn file_name(part: &multer::Field<'_>) -> Result<String> {
    match (part.file_name(), part.name().unwrap_or_default()) {
        (Some(name), _) | (None, name @ "file") => Ok(name.to_owned()),
        (None, name) => Err(Error::new(
            Code::UnknownParameter,
            format!("the form field `{name}` is not a file; options belong in the URL"),
        )
        .with("parameter", name)),
    }
}

/// multer hides why its source failed.
fn unusable(error: multer::Error) -> Error {
    match error {
        multer::Error::StreamReadFailed(cause) => io::Error::other(cause).into(),
        other => malformed(other),
    }
}

fn malformed(reason: impl std::fmt::Display) -> Error {
    Error::new(Code::MalformedInput, format!("the multipart form is not usable: {reason}"))
}
