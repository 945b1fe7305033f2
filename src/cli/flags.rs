//! Flags made from a route's query parameters, so that an option is declared once, in the library.

use std::marker::PhantomData;

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use serde_json::Value;
use utoipa::IntoParams;
use utoipa::openapi::path::Parameter;

/// One flag for each parameter of `T`: `min_count` is `--min-count`. The route checks the values.
pub struct Flags<T> {
    pub given: Vec<(String, String)>,
    options: PhantomData<T>,
}

impl<T: IntoParams> Args for Flags<T> {
    fn augment_args(command: Command) -> Command {
        command.args(T::into_params(|| None).into_iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<T: IntoParams> FromArgMatches for Flags<T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let names = T::into_params(|| None).into_iter().map(|parameter| parameter.name);
        let value = |name: String| matches.get_one::<String>(&name).map(|it| (name, it.clone()));
        Ok(Self { given: names.filter_map(value).collect(), options: PhantomData })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|parsed| *self = parsed)
    }
}

fn flag(parameter: Parameter) -> Arg {
    let schema = serde_json::to_value(&parameter.schema).unwrap_or_default();
    // An optional value's schema is a choice of the value and null.
    let choices = schema["oneOf"].as_array().into_iter().flatten();
    let schema = choices.chain([&schema]).find(|it| it["type"] != "null").unwrap_or(&Value::Null);

    let mut help = parameter.description.unwrap_or_default().trim_end_matches('.').to_owned();
    if let Some(default) = schema.get("default") {
        help += &format!(" [default: {default}]");
    }
    let flag = Arg::new(&parameter.name)
        .long(parameter.name.replace('_', "-"))
        .value_name(parameter.name.to_uppercase())
        .allow_negative_numbers(true);
    let is_switch = |kind: &Value| kind == "boolean" || kind[0] == "boolean";
    if is_switch(&schema["type"]) {
        let switch = flag.num_args(0..=1).require_equals(true).default_missing_value("true");
        let values = PossibleValuesParser::new(["true", "false"]);
        return switch
            .value_parser(values)
            .value_name("BOOL")
            .hide_possible_values(true)
            .help(help);
    }
    // Listed, not enforced: the route also takes other spellings.
    if let Some(values) = schema["enum"].as_array() {
        let names: Vec<_> = values.iter().filter_map(Value::as_str).collect();
        help += &format!(" [values: {}]", names.join(", "));
    }
    flag.help(help)
}
