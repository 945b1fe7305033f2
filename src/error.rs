//! The one error type of the library, the command line and the HTTP API.

use std::{fmt, io};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::ToSchema;

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, as a name that programs can rely on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    /// An option has a value that it cannot take.
    InvalidParameter,
    /// A query for one word holds several.
    SeveralWords,
    /// No document holds the word.
    UnknownWord,
    /// The word is on the collection's stop list.
    StopWord,
    /// The collection holds no documents.
    EmptyCollection,

    /// Input does not follow its format.
    MalformedInput,
    /// Input is a kind of file that cannot be read, such as a PDF.
    UnsupportedFormat,
    /// No column or field of the input clearly holds the titles.
    NoTitleField,
    /// Input is past a stated limit.
    TooLarge,

    /// No collection has the name.
    UnknownCollection,
    /// No document has the id.
    UnknownDocument,
    /// The collection takes no writes.
    ReadOnly,
    /// A collection of that name is in the way.
    CollectionExists,
    /// Removing the collection would lose decisions, and needs `force`.
    NeedsForce,
    /// The store has as many collections as it can hold.
    TooManyCollections,
    /// Another process has the store open.
    Locked,
    /// The folder holds something other than a store.
    NotAStore,
    /// The store or backup has a format that only a newer release knows.
    NewerStore,
    /// The engine has been closed.
    Closed,
    /// A write did not reach the disk, which may be full.
    WriteFailed,
    /// Stored data fails its checks.
    DamagedStore,
    /// Reading or writing a file failed.
    Io,

    /// The route takes no parameter of that name.
    UnknownParameter,
    /// No route has the path.
    UnknownRoute,
    /// The route does not take the method.
    MethodNotAllowed,
    /// The API key is missing or wrong.
    Unauthorized,
    /// The key, host name or site may not make the request.
    Forbidden,
    /// The client sent or accepted too little for too long.
    Timeout,
    /// The server is at a limit of concurrent work.
    Overloaded,
    /// The data folder of a command does not exist.
    UnknownFolder,
    /// A bug.
    Internal,
}

/// A failure: its [`Code`], a sentence that names the cause and the remedy, and facts for programs.
#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    /// The kind of failure.
    pub code: Code,
    /// The cause and, where there is one, the remedy.
    pub detail: String,
    /// Facts that belong to this kind of failure, such as `line` or `near`.
    pub facts: Box<Map<String, Value>>,
}

impl Error {
    /// An error without further facts.
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        Self { code, detail: detail.into(), facts: Box::default() }
    }

    /// Adds a fact.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.facts.insert(name.to_owned(), value.into());
        self
    }

    /// An option whose value breaks `rule`, as in "`limit` must be at most 1000".
    pub fn parameter(name: &str, rule: impl fmt::Display) -> Self {
        Self::new(Code::InvalidParameter, format!("`{name}` {rule}")).with("parameter", name)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.detail)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    /// A reader can pass one of our errors through `io::Error`; it comes out unchanged.
    fn from(error: io::Error) -> Self {
        error.downcast::<Self>().unwrap_or_else(|error| Self::new(Code::Io, error.to_string()))
    }
}
