//! How a document falls into the units of the method.

use std::borrow::Cow;

use crate::analysis::{self, Case, Gap, MAX_UNIT_BYTES, Token, Tokenizer};
use crate::{Code, Document, Error, Result};

/// A stretch of a document within which words count as co-occurring.
#[derive(Clone, Copy)]
pub(crate) enum Unit<'a> {
    /// A title or a sentence.
    Text(&'a str),
    Descriptors(&'a [Cow<'a, str>]),
}

impl<'a> Unit<'a> {
    /// The title, then the descriptor list, then each sentence.
    pub fn all(document: &'a Document<'_>) -> impl Iterator<Item = Self> {
        let title = (!document.title.is_empty()).then(|| Self::Text(&document.title));
        let descriptors =
            (!document.descriptors.is_empty()).then(|| Self::Descriptors(&document.descriptors));
        let sentences = (!document.text.is_empty()).then(|| analysis::sentences(&document.text));
        title.into_iter().chain(descriptors).chain(sentences.into_iter().flatten().map(Self::Text))
    }

    pub fn tokens(self, tokenizer: &mut Tokenizer, mut each: impl FnMut(Token<'_>)) {
        match self {
            Self::Text(text) => tokenizer.tokens(text, each),
            Self::Descriptors(descriptors) => descriptors
                .iter()
                .map(|descriptor| analysis::descriptor(descriptor))
                .filter(|spelling| !spelling.is_empty())
                .for_each(|spelling| {
                    each(Token { spelling: &spelling, gap: Gap::Break, case: Case::Named });
                }),
        }
    }

    /// The unit as it is shown to users.
    pub fn text(self) -> String {
        match self {
            Self::Text(text) => text.to_owned(),
            Self::Descriptors(descriptors) => descriptors.join("; "),
        }
    }
}

/// Refuses a title or descriptor list that is too long: a unit's pairs grow with its square.
pub(super) fn check_length(document: &Document<'_>) -> Result<()> {
    let descriptors = document.descriptors.iter().map(|descriptor| descriptor.len()).sum();
    for (part, bytes) in [("title", document.title.len()), ("descriptor list", descriptors)] {
        if bytes > MAX_UNIT_BYTES {
            let id = document.stored_id();
            let detail = format!(
                "the {part} of document `{id}` has {bytes} bytes and the limit is \
                 {MAX_UNIT_BYTES}; send running text as `text`"
            );
            return Err(Error::new(Code::TooLarge, detail).with("id", id));
        }
    }
    Ok(())
}
