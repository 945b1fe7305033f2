//! The files that an export can be, a module an engine.

mod concepts;
mod lucene;
mod meilisearch;
mod postgres;
mod rows;
mod skos;
mod typesense;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{ExportReport, RuleSet};
use crate::analysis::Language;

/// A kind of file that holds rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ExportFormat {
    /// `synonyms.txt`, for Solr, Lucene and OpenSearch.
    #[default]
    #[serde(alias = "lucene", alias = "opensearch")]
    Solr,
    /// The body of `PUT /_synonyms/{set}`.
    Elasticsearch,
    /// The body of `PUT /indexes/{uid}/settings/synonyms`.
    Meilisearch,
    /// The body of `PUT /synonym_sets/{name}`.
    Typesense,
    /// A `dict_xsyn` rules file, with the SQL that installs it.
    #[serde(alias = "postgresql")]
    Postgres,
    /// A SKOS concept scheme in Turtle.
    Skos,
    /// A row a pair.
    Csv,
    /// A JSON object a pair.
    #[serde(alias = "ndjson")]
    Jsonl,
}

impl ExportFormat {
    /// The usual name of such a file.
    pub fn file_name(self) -> &'static str {
        match self {
            Self::Solr => "synonyms.txt",
            Self::Elasticsearch | Self::Meilisearch | Self::Typesense => "synonyms.json",
            Self::Postgres => "synonymy.rules",
            Self::Skos => "synonyms.ttl",
            Self::Csv => "synonyms.csv",
            Self::Jsonl => "synonyms.jsonl",
        }
    }

    /// Its `Content-Type`.
    pub fn media_type(self) -> &'static str {
        match self {
            Self::Solr | Self::Postgres => "text/plain; charset=utf-8",
            Self::Elasticsearch | Self::Meilisearch | Self::Typesense => "application/json",
            Self::Skos => "text/turtle; charset=utf-8",
            Self::Csv => "text/csv; charset=utf-8",
            Self::Jsonl => "application/x-ndjson",
        }
    }
}

/// How to write rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, IntoParams, ToSchema)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub struct ExportOptions {
    /// The engine or kind of file.
    #[param(inline, default = "solr")]
    pub format: ExportFormat,
    /// For `solr` and `elasticsearch`: whether a stop filter may run before the synonym filter.
    #[param(default = true)]
    pub stop_filter: bool,
}

impl Default for ExportOptions {
    fn default() -> Self {
        ExportFormat::default().into()
    }
}

impl From<ExportFormat> for ExportOptions {
    fn from(format: ExportFormat) -> Self {
        Self { format, stop_filter: true }
    }
}

/// A file of rules, and the account of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Export {
    /// The file. The same documents, settings and decisions give the same bytes.
    pub text: String,
    /// What it holds and lacks.
    pub report: ExportReport,
}

impl RuleSet {
    /// Writes the rules. One that the engine would refuse or misread goes into the report instead.
    pub fn export(&self, options: &ExportOptions) -> Export {
        let mut report = self.withheld.clone();
        let text = match options.format {
            ExportFormat::Solr => lucene::solr(self, options, &mut report),
            ExportFormat::Elasticsearch => lucene::elasticsearch(self, options, &mut report),
            ExportFormat::Meilisearch => meilisearch::write(self, &mut report),
            ExportFormat::Typesense => typesense::write(self, &mut report),
            ExportFormat::Postgres => postgres::write(self, &mut report),
            ExportFormat::Skos => skos::write(self, &mut report),
            ExportFormat::Csv => rows::csv(self, &mut report),
            ExportFormat::Jsonl => rows::json_lines(self, &mut report),
        };
        report.left_out.sort();
        report.left_out.dedup();
        Export { text, report }
    }

    /// The one language that a file can name. In a mixed collection, English prevails.
    fn language(&self) -> Language {
        self.languages.iter().copied().min().unwrap_or(Language::English)
    }
}

/// JSON with a member a line, so that two exports compare well.
fn json_list([open, close]: [&str; 2], members: &[impl std::fmt::Display]) -> String {
    format!("{open}{}\n{close}\n", members.iter().map(|member| format!("\n{member}")).join(","))
}
