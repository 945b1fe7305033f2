//! What the named fields of a record mean, and the document that they make.

use std::borrow::Cow;

use super::ImportOptions;
use super::identity::{self, Identity, Register};
use super::sink::{Sink, is_blank};
use crate::{Code, Document, Error, Result};

/// Names of a title field as [`simplified`] gives them, the surest first.
#[rustfmt::skip]
const TITLES: &[&str] = &[
    "title", "articletitle", "documenttitle", "papertitle", "itemtitle", "primarytitle", "titles",
    "dctitle", "titel", "titre", "título", "titulo", "titolo", "tytuł", "название", "标题", "题名",
    "タイトル", "제목", "displayname",
];

/// How many names a refusal lists.
const MAX_NAMES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// Of several titles, the one with the lowest rank is read.
    Title(usize),
    Abstract,
    /// A number in a register, such as a DOI.
    Number(Register),
    /// A link or a key, which gives an id only when it names its register.
    Link,
    Other,
}

impl Role {
    /// The role of a column, a JSON member or a BibTeX field.
    pub fn of_name(name: &str) -> Self {
        match &*simplified(name) {
            "abstract" | "abstractnote" | "abstracttext" | "summary" => Self::Abstract,
            "doi" | "idsdoi" | "itemdoi" | "doilink" => Self::Number(Register::Doi),
            "pmid" | "pubmedid" | "medlinepmid" | "idspmid" => Self::Number(Register::Pubmed),
            "arxiv" | "arxivid" | "eprint" => Self::Number(Register::Arxiv),
            "ut" | "utuniquewosid" | "utuniqueid" => Self::Number(Register::WebOfScience),
            "eid" => Self::Number(Register::Scopus),
            "pui" => Self::Number(Register::Embase),
            "id" | "url" | "link" | "abs" | "entryid" => Self::Link,
            name => TITLES.iter().position(|&title| title == name).map_or(Self::Other, Self::Title),
        }
    }

    /// The role of one of Web of Science's two-letter tags.
    pub fn of_science_tag(tag: &str) -> Self {
        match &*tag.to_ascii_uppercase() {
            "TI" => Self::Title(0),
            "AB" => Self::Abstract,
            "DI" => Self::Number(Register::Doi),
            "PM" => Self::Number(Register::Pubmed),
            "UT" => Self::Number(Register::WebOfScience),
            _ => Self::Other,
        }
    }

    /// The role of the field `name` once the options have had their say.
    pub fn under(self, options: &ImportOptions, name: &str) -> Self {
        match self {
            _ if is_named(&options.field, name) => Self::Title(0),
            Self::Title(_) if options.field.is_some() => Self::Other,
            Self::Abstract if !options.abstracts => Self::Other,
            _ => self,
        }
    }
}

/// A name without case, spaces or punctuation.
fn simplified(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether `option` names the field `name`.
pub fn is_named(option: &Option<String>, name: &str) -> bool {
    option.as_ref().is_some_and(|option| option.trim().eq_ignore_ascii_case(name.trim()))
}

/// One bibliographic record, gathered field by field.
#[derive(Default)]
pub struct Record<'a> {
    /// The rank, the field's name and the text.
    title: Option<(usize, &'a str, &'a str)>,
    summary: Option<&'a str>,
    identity: Option<Identity>,
    chosen_id: Option<&'a str>,
}

impl<'a> Record<'a> {
    /// Takes a field whose role is already [`Role::under`] the options.
    pub fn add(&mut self, options: &ImportOptions, role: Role, name: &'a str, value: &'a str) {
        if is_blank(value) {
            return;
        }
        if is_named(&options.id_field, name) {
            self.chosen_id.get_or_insert(value.trim());
        }
        let identity = match role {
            Role::Title(rank) if self.title.is_none_or(|(best, ..)| rank < best) => {
                self.title = Some((rank, name, value));
                None
            }
            Role::Abstract => {
                self.summary.get_or_insert(value);
                None
            }
            Role::Number(register) => register.identity(value),
            Role::Link => identity::from_link(value),
            Role::Title(_) | Role::Other => None,
        };
        let better = |new: &Identity| self.identity.as_ref().is_none_or(|old| new.0 < old.0);
        if let Some(identity) = identity.filter(better) {
            self.identity = Some(identity);
        }
    }

    /// The record as a document, which is empty when the record has no title.
    pub fn document(self, sink: &mut Sink<'_>) -> Document<'a> {
        sink.found_id_field |= self.chosen_id.is_some();
        let id = self.chosen_id.map(Cow::Borrowed).or(self.identity.map(|(_, id)| id.into()));
        let Some((_, field, title)) = self.title else {
            return Document { id, ..Document::default() };
        };
        sink.titles_from(field);
        Document { id, text: self.summary.unwrap_or_default().into(), ..Document::titled(title) }
    }
}

/// The names that records have, kept until one of them turns out to be the title's.
#[derive(Default)]
pub struct Names {
    seen: Vec<String>,
    titled: bool,
}

impl Names {
    pub fn note(&mut self, name: &str, is_title: bool) {
        self.titled |= is_title;
        if !self.titled && self.seen.len() < MAX_NAMES && !self.seen.iter().any(|seen| seen == name)
        {
            self.seen.push(name.to_owned());
        }
    }

    /// Fails when there were fields, and none was the title's.
    pub fn check(&self, options: &ImportOptions) -> Result<()> {
        if self.titled || self.seen.is_empty() {
            return Ok(());
        }
        Err(no_title(options, "field", &self.seen))
    }
}

/// The refusal of records whose fields or columns, as `kind` calls them, have these names.
pub fn no_title(options: &ImportOptions, kind: &str, names: &[String]) -> Error {
    let shown = listed(names);
    let cause = match &options.field {
        Some(field) => format!("`field` is `{field}`, but there is no such {kind}"),
        None => format!("no {kind} clearly holds the titles"),
    };
    let detail = format!("{cause}; set `field` to one of: {}", shown.join(", "));
    Error::new(Code::NoTitleField, detail).with(&format!("{kind}s"), shown)
}

/// Names as a message shows them. In a table without a header they are data, of any length.
pub fn listed(names: &[String]) -> Vec<&str> {
    let names = names.iter().map(|name| name.trim()).filter(|name| !name.is_empty());
    names.take(MAX_NAMES).map(|name| &name[..name.floor_char_boundary(80)]).collect()
}
