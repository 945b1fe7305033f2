//! `synonymy settings`

use axum::http::Method;
use serde::de::{DeserializeOwned, IntoDeserializer, value};

use crate::analysis::{BaseList, Language, fold};
use crate::cli::output::{Output, Text, name_of};
use crate::cli::request::Request;
use crate::cli::target::InCollection;
use crate::engine::Settings;
use crate::{Code, Error, Result};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    changes: Option<Changes>,
    #[command(flatten)]
    scope: InCollection,
}

#[derive(clap::Args)]
struct Changes {
    /// The languages, by name or ISO code; `auto` follows the documents.
    #[arg(long, value_delimiter = ',')]
    language: Vec<String>,
    /// The stop list to start from: function, paper or none.
    #[arg(long, value_name = "LIST", value_parser = variant::<BaseList>)]
    stop_list: Option<BaseList>,
    /// Words never to count.
    #[arg(long, value_delimiter = ',', value_name = "WORDS")]
    stop: Vec<String>,
    /// Words always to count.
    #[arg(long, value_delimiter = ',', value_name = "WORDS")]
    keep: Vec<String>,
    /// Starts from the defaults, and not from the present settings.
    #[arg(long)]
    reset: bool,
}

pub fn run(args: &Args, output: Output) -> Result<()> {
    let Some(changes) = &args.changes else {
        return output.show(&args.scope.existing()?.call(Request::get("/settings"))?, describe);
    };
    let language = changes.language()?;
    let client = args.scope.create()?;
    let mut settings = match client.call(Request::get("/settings")) {
        Err(error) if error.code == Code::UnknownCollection => Settings::default(),
        Ok(_) if changes.reset => Settings::default(),
        stored => stored?,
    };
    if !changes.language.is_empty() {
        settings.language = language;
    }
    let words = &mut settings.stop_words;
    words.list = changes.stop_list.unwrap_or(words.list);
    move_words(&changes.stop, &mut words.remove, &mut words.add);
    move_words(&changes.keep, &mut words.add, &mut words.remove);
    output.show(&client.call(Request::new(Method::PUT, "/settings").json(&settings))?, describe)
}

impl Changes {
    fn language(&self) -> Result<Option<Vec<Language>>> {
        if self.language == ["auto"] {
            return Ok(None);
        }
        let parsed: Result<_, _> = self.language.iter().map(|name| variant(name.trim())).collect();
        parsed.map(Some).map_err(|error| Error::parameter("language", format!("has an {error}")))
    }
}

pub fn variant<T: DeserializeOwned>(name: &str) -> Result<T, value::Error> {
    T::deserialize(name.to_lowercase().into_deserializer())
}

fn move_words(words: &[String], from: &mut Vec<String>, to: &mut Vec<String>) {
    for word in words.iter().map(|word| word.trim()) {
        for list in [&mut *from, &mut *to] {
            list.retain(|listed| fold(listed) != fold(word));
        }
        to.push(word.to_owned());
    }
}

fn describe(settings: &Settings, text: &mut Text) {
    let languages: Vec<_> = settings.languages_in_effect.iter().map(name_of).collect();
    let origin = if settings.language.is_none() { " (detected)" } else { "" };
    text.line(format!("language: {}{origin}", languages.join(", ")));
    let words = &settings.stop_words;
    text.line(format!("stop list: {}", name_of(&words.list)));
    for (label, words) in [("never counted", &words.add), ("always counted", &words.remove)] {
        if !words.is_empty() {
            text.line(format!("{label}: {}", words.join(", ")));
        }
    }
    let rows = settings.constants.iter().map(|(measure, constants)| {
        let shown = |value: Option<f64>| value.map(|value| value.to_string()).unwrap_or_default();
        [name_of(measure), shown(constants.k), shown(constants.c), shown(constants.cutoff)]
    });
    text.table(["measure", "k", "c", "cutoff"], rows);
}
