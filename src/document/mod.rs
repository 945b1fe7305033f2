//! What users store: documents, their ids, and the packed form that the log and the index share.

mod batch;
mod key;

use std::borrow::Cow;

use serde::{Deserialize, Serialize, ser::SerializeMap};

pub use batch::Batch;
pub use key::Key;

/// A title with optional running text, or a list of descriptors.
#[derive(Clone, Debug, Default, PartialEq, Eq, utoipa::ToSchema)]
pub struct Document<'a> {
    /// A document replaces the one with the same id. Without one, the id is a hash of the content.
    #[schema(value_type = String)]
    pub id: Option<Cow<'a, str>>,
    /// One unit of the method; empty when there is none.
    #[schema(value_type = String, required = false)]
    pub title: Cow<'a, str>,
    /// Running text, such as an abstract, in which each sentence is a unit; empty when there is none.
    #[schema(value_type = String, required = false)]
    pub text: Cow<'a, str>,
    /// One unit in which each descriptor is one word.
    #[schema(value_type = Vec<String>, required = false)]
    pub descriptors: Vec<Cow<'a, str>>,
}

impl<'a> Document<'a> {
    /// A document that is just a title.
    pub fn titled(title: impl Into<Cow<'a, str>>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// The same document under an id.
    #[must_use]
    pub fn with_id(self, id: impl Into<Cow<'a, str>>) -> Self {
        Self { id: Some(id.into()), ..self }
    }

    /// The key of its id or, without one, of its content.
    pub fn key(&self) -> Key {
        match &self.id {
            Some(id) => Key::of_id(id),
            None => Key::of_content(self),
        }
    }

    /// The id under which it is stored.
    pub fn stored_id(&self) -> Cow<'_, str> {
        self.id.as_deref().map_or_else(|| self.key().to_string().into(), Cow::Borrowed)
    }

    /// A copy that borrows nothing.
    pub fn into_owned(self) -> Document<'static> {
        let own = |text: Cow<'_, str>| Cow::Owned(text.into_owned());
        Document {
            id: self.id.map(own),
            title: own(self.title),
            text: own(self.text),
            descriptors: self.descriptors.into_iter().map(own).collect(),
        }
    }
}

impl<'a> From<&'a str> for Document<'a> {
    fn from(title: &'a str) -> Self {
        Self::titled(title)
    }
}

impl From<String> for Document<'_> {
    fn from(title: String) -> Self {
        Self::titled(title)
    }
}

/// The item that the JSON readers take back: always with its id, never with empty fields.
impl Serialize for Document<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut item = serializer.serialize_map(None)?;
        item.serialize_entry("id", &self.stored_id())?;
        for (name, value) in [("title", &self.title), ("text", &self.text)] {
            if !value.is_empty() {
                item.serialize_entry(name, value)?;
            }
        }
        if !self.descriptors.is_empty() {
            item.serialize_entry("descriptors", &self.descriptors)?;
        }
        item.end()
    }
}

/// A document as it is packed with postcard. This is part of the store format.
#[derive(Serialize, Deserialize)]
struct Record<'a> {
    id: Option<&'a str>,
    title: &'a str,
    text: &'a str,
    descriptors: Vec<&'a str>,
}

impl<'a> From<Record<'a>> for Document<'a> {
    fn from(record: Record<'a>) -> Self {
        Self {
            id: record.id.map(Cow::Borrowed),
            title: record.title.into(),
            text: record.text.into(),
            descriptors: record.descriptors.into_iter().map(Cow::Borrowed).collect(),
        }
    }
}
