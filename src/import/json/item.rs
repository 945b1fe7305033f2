//! One JSON item: a string, an object in our own shape, or another program's record.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::import::fields::{Names, Record, Role, is_named};
use crate::import::identity::Register;
use crate::import::sink::{Sink, is_blank};
use crate::import::{ImportOptions, malformed};
use crate::{Document, Result};

type Object = Map<String, Value>;

const OWN_MEMBERS: [&str; 4] = ["id", "title", "text", "descriptors"];

/// Members that mark a reference manager's record, whose `id` means nothing outside its file.
const CSL_MEMBERS: [&str; 5] =
    ["issued", "container-title", "citation-key", "accessed", "itemType"];
/// The `type`s that do the same, whole or as the part before a hyphen.
#[rustfmt::skip]
const CSL_TYPES: &[&str] = &[
    "article", "book", "chapter", "dataset", "document", "entry", "journal", "manuscript", "paper",
    "patent", "report", "review", "software", "speech", "thesis", "webpage",
];

/// The commonest item, which needs neither a [`Value`] nor a look at its names.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Simple<'a> {
    id: Option<&'a str>,
    #[serde(borrow)]
    title: Cow<'a, str>,
}

/// What [`read`] would make of an item that is just a title and a textual id.
pub fn simple<'a>(json: &'a str, options: &ImportOptions) -> Option<Document<'a>> {
    if options.field.is_some() || options.id_field.is_some() || !json.starts_with('{') {
        return None;
    }
    let Simple { id, title } = serde_json::from_str(json).ok()?;
    let id = id.filter(|id| !is_blank(id)).map(Cow::Borrowed);
    (!is_blank(&title)).then(|| Document { id, ..Document::titled(title) })
}

pub fn read(line: u64, item: &Value, names: &mut Names, sink: &mut Sink<'_>) -> Result<()> {
    match item {
        Value::String(title) => {
            names.note("", true);
            sink.push(line, Document::titled(title))
        }
        Value::Object(object) => read_object(line, object, names, sink),
        _ => Err(malformed(line, "an item must be a string or an object")),
    }
}

/// Whether an object has something to count.
pub fn has_content(object: &Object, options: &ImportOptions) -> bool {
    members(object, options).any(|(name, _)| is_content(name, role(name, options), options))
}

fn is_content(name: &str, role: Role, options: &ImportOptions) -> bool {
    matches!(role, Role::Title(_))
        || options.field.is_none() && matches!(name, "text" | "descriptors")
}

fn role(name: &str, options: &ImportOptions) -> Role {
    let role = if name == "title" { Role::Title(0) } else { Role::of_name(name) };
    role.under(options, name)
}

/// An object's members, and the nested ones that the options name by a path such as `metadata.title`.
fn members<'a>(
    object: &'a Object,
    options: &'a ImportOptions,
) -> impl Iterator<Item = (&'a str, &'a Value)> {
    let nested = [&options.field, &options.id_field].into_iter().flatten().filter_map(|path| {
        let (first, rest) = path.split_once('.')?;
        Some((&**path, object.get(first)?.pointer(&format!("/{}", rest.replace('.', "/")))?))
    });
    object.iter().map(|(name, value)| (&**name, value)).chain(nested)
}

fn read_object(line: u64, object: &Object, names: &mut Names, sink: &mut Sink<'_>) -> Result<()> {
    let options = sink.options;
    let wrong = |name: &str, kind: &str| malformed(line, format!("`{name}` must be {kind}"));
    let foreign = is_foreign(object);

    let mut fields = Vec::new();
    for (name, value) in members(object, options) {
        let mut role = role(name, options);
        if name != "id" {
            names.note(name, is_content(name, role, options));
        } else if role == Role::Link && is_from_arxiv(object) {
            role = Role::Number(Register::Arxiv);
        }
        let text: Cow<'_, str> = match (role, value) {
            (_, Value::String(text)) => text.into(),
            // Crossref gives a title and its translations as a list.
            (Role::Title(_), Value::Array(list)) if foreign || list.len() < 2 => match list.first()
            {
                Some(Value::String(text)) => text.into(),
                None => continue,
                _ => return Err(wrong(name, "a string")),
            },
            (Role::Title(_), Value::Number(number)) if foreign => number.to_string().into(),
            (Role::Title(0), value) if !value.is_null() => return Err(wrong(name, "a string")),
            // Rounded to a float, two long numbers would be one id.
            (_, Value::Number(number))
                if (name == "id" && !foreign || is_named(&options.id_field, name))
                    && number.is_f64()
                    && number.as_f64().is_some_and(|number| number.abs() >= 1e15) =>
            {
                return Err(wrong(name, "a string when it has this many digits"));
            }
            (_, Value::Number(number)) => number.to_string().into(),
            _ => continue,
        };
        fields.push((role, name, text));
    }
    let mut record = Record::default();
    for (role, name, text) in &fields {
        record.add(options, *role, name, text);
    }
    let mut document = record.document(sink);

    if !foreign && options.id_field.is_none() {
        match object.get("id").unwrap_or(&Value::Null) {
            Value::String(id) if !is_blank(id) => document.id = Some(id.into()),
            Value::Number(id) => document.id = Some(id.to_string().into()),
            Value::Null | Value::String(_) => {}
            _ => return Err(wrong("id", "a string or a number")),
        }
    }
    if options.field.is_some() && document.title.is_empty() {
        return sink.push(line, Document::default());
    }
    match object.get("text").filter(|_| !is_named(&options.field, "text")) {
        Some(Value::String(text)) if !is_blank(text) => document.text = text.into(),
        None | Some(Value::Null | Value::String(_)) => {}
        _ => return Err(wrong("text", "a string")),
    }
    if let Some(list) = object.get("descriptors").filter(|list| !list.is_null()) {
        let strings = list.as_array().and_then(|list| {
            list.iter().map(|descriptor| descriptor.as_str().map(Cow::Borrowed)).collect()
        });
        document.descriptors = strings.ok_or_else(|| wrong("descriptors", "a list of strings"))?;
    }
    sink.push(line, document)
}

/// Whether this is a bibliographic record, which the DOI or an accession number identifies.
fn is_foreign(object: &Object) -> bool {
    let mut others = object.iter().filter(|(name, _)| !OWN_MEMBERS.contains(&name.as_str()));
    others.any(|(name, value)| match (name.as_str(), value) {
        ("type", Value::String(kind)) => {
            kind.split('-').next().is_some_and(|kind| CSL_TYPES.contains(&kind))
        }
        ("author", Value::Array(authors)) => authors.iter().any(Value::is_object),
        ("display_name" | "abs", _) => true,
        (name, _) => CSL_MEMBERS.contains(&name) || matches!(Role::of_name(name), Role::Number(_)),
    }) || is_from_arxiv(object)
}

fn is_from_arxiv(object: &Object) -> bool {
    let id = || object.get("id")?.as_str().and_then(|id| Register::Arxiv.identity(id));
    ["categories", "authors", "summary", "abstract"].iter().any(|name| object.contains_key(*name))
        && id().is_some()
}
