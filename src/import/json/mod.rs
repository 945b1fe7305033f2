//! JSON and JSON Lines: a run of items, arrays of items, and objects that hold such an array.

mod item;
mod scanner;

use serde::de::IgnoredAny;
use serde_json::Value;

use super::fields::{Names, Role, is_named};
use super::{
    Format, ImportOptions, MAX_RECORD_BYTES, decode::Text, malformed, sink::Sink, too_long,
};
use crate::Result;
use scanner::{Scanner, invalid};

/// An array under one of these names holds items, whatever stands beside it.
const LISTS: [&str; 4] = ["documents", "titles", "items", "records"];
/// So does one under these, if what it holds has titles.
const LIKELY_LISTS: [&str; 6] = ["results", "data", "papers", "articles", "entries", "works"];

/// Returns which of the two formats it was.
pub fn read(text: Text<'_>, sink: &mut Sink<'_>) -> Result<Format> {
    let mut scanner = Scanner::new(text);
    let mut reader = Reader { sink, names: Names::default(), lists: 0, spare: Vec::new() };
    let mut values = 0;
    while let Some(first) = scanner.peek()? {
        // Once a line was an item, the others are too.
        let may_hold = values == 0 || reader.lists > 0;
        match first {
            b'[' => reader.list(&mut scanner)?,
            b'{' if may_hold => reader.item_or_holder(&mut scanner, values == 0)?,
            _ => reader.item(&mut scanner)?,
        }
        values += 1;
    }
    reader.names.check(reader.sink.options)?;
    let lines = values > 1 || reader.sink.options.format == Some(Format::Jsonl);
    Ok(if lines { Format::Jsonl } else { Format::Json })
}

struct Reader<'s, 'a> {
    sink: &'s mut Sink<'a>,
    names: Names,
    /// How many arrays of items were read.
    lists: usize,
    /// The first arrays that were passed over, with their names and lines.
    spare: Vec<(String, u64, Vec<Value>)>,
}

impl Reader<'_, '_> {
    fn item(&mut self, scanner: &mut Scanner<'_>) -> Result<()> {
        let (line, json) = scanner.value()?;
        if let Some(document) = item::simple(json, self.sink.options) {
            self.names.note("title", true);
            self.sink.titles_from("title");
            return self.sink.push(line, document);
        }
        let item = serde_json::from_str(json).map_err(|error| unclosed(line, json, &error))?;
        item::read(line, &item, &mut self.names, self.sink)
    }

    fn list(&mut self, scanner: &mut Scanner<'_>) -> Result<()> {
        self.lists += 1;
        scanner.elements(b']', |scanner| self.item(scanner))
    }

    fn item_or_holder(&mut self, scanner: &mut Scanner<'_>, first: bool) -> Result<()> {
        let (line, lists) = (scanner.line, self.lists);
        let object: Option<Value> = match scanner.look()? {
            Some(json) => {
                Some(serde_json::from_str(json).map_err(|error| unclosed(line, json, &error))?)
            }
            None => None,
        };
        if object.as_ref().is_some_and(|object| is_item(object, self.sink.options)) {
            return self.item(scanner);
        }
        self.holder(scanner)?;
        let spare = std::mem::take(&mut self.spare);
        if self.lists > lists {
            return Ok(());
        }
        let object = object.ok_or_else(|| too_long(line, "the JSON item", MAX_RECORD_BYTES))?;
        // Among JSON Lines this is a record without a title, and its array may be its authors.
        let alone = first && scanner.peek()?.is_none();
        match &spare[..] {
            [(_, line, items)] if alone => items
                .iter()
                .try_for_each(|item| item::read(*line, item, &mut self.names, self.sink)),
            [(one, ..), (other, ..)] if alone => {
                let cause = format!(
                    "`{one}` and `{other}` are both arrays; set `field` to the one with the titles"
                );
                Err(malformed(line, cause))
            }
            _ => item::read(line, &object, &mut self.names, self.sink),
        }
    }

    /// Reads the arrays of items in an object, at any depth.
    fn holder(&mut self, scanner: &mut Scanner<'_>) -> Result<()> {
        scanner.elements(b'}', |scanner| {
            let name = scanner.name()?;
            match scanner.peek()? {
                Some(b'{') => self.holder(scanner),
                Some(b'[') => self.array(name, scanner),
                _ => scanner.parse().map(|IgnoredAny| ()),
            }
        })
    }

    fn array(&mut self, name: String, scanner: &mut Scanner<'_>) -> Result<()> {
        let (line, options) = (scanner.line, self.sink.options);
        if LISTS.contains(&&*name) || is_named(&options.field, &name) {
            return self.list(scanner);
        }
        let Some(json) = scanner.look()? else { return self.list(scanner) };
        let length = json.len();
        let array: Vec<Value> =
            serde_json::from_str(json).map_err(|error| invalid(line, &error))?;
        if has_items(&array, options) {
            return self.list(scanner);
        }
        scanner.pass(length);
        if !array.is_empty() && self.spare.len() < 2 {
            self.spare.push((name, line, array));
        }
        Ok(())
    }
}

/// Whether an object at the top is a record, and not the wrapping of records.
fn is_item(object: &Value, options: &ImportOptions) -> bool {
    let Some(object) = object.as_object() else { return true };
    let identifies = |name: &String| name == "id" || matches!(Role::of_name(name), Role::Number(_));
    let (identified, titled) = (object.keys().any(identifies), item::has_content(object, options));
    let holds_items = |(name, value): (&String, &Value)| match value.as_array() {
        Some(_) if LISTS.contains(&&**name) || is_named(&options.field, name) => true,
        Some(array) => LIKELY_LISTS.contains(&&**name) && has_items(array, options),
        None => false,
    };
    identified && object.contains_key("title")
        || (identified || titled) && !object.iter().any(holds_items)
}

fn has_items(array: &[Value], options: &ImportOptions) -> bool {
    array.iter().filter_map(Value::as_object).any(|object| item::has_content(object, options))
}

/// A line of JSON Lines that lacks its end shows as a fault at the start of the next; name its own.
fn unclosed(line: u64, json: &str, error: &serde_json::Error) -> crate::Error {
    let next_is_item = json.lines().nth(1).is_some_and(|next| next.starts_with('{'));
    if error.line() == 2 && (next_is_item || error.is_eof()) {
        return malformed(line, "invalid JSON: the item is not closed");
    }
    invalid(line, error)
}
