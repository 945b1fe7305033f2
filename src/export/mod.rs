//! From decisions and suggestions to rules that a search engine can use.
//!
//! One [`RuleSet`] feeds every format and query expansion. A rule joins two terms and no more, so
//! that rules never chain.
//!
//! ```
//! use synonymy::export::ExportFormat;
//! use synonymy::{Collection, review::Decision};
//!
//! let titles = Collection::in_memory();
//! titles.decide(vec![Decision::accept("kidney", "renal"), Decision::accept("C++", "cpp")])?;
//! let rules = titles.rules(&Default::default())?;
//!
//! let solr = rules.export(&ExportFormat::Solr.into());
//! assert!(solr.text.ends_with("\nkidney, renal\n"));
//! assert_eq!(solr.report.left_out[0].a, "C++");
//!
//! let expansion = rules.expander().expand("failure of the kidney")?;
//! assert_eq!(expansion.query, "failure AND (kidney OR renal)");
//! # Ok::<(), synonymy::Error>(())
//! ```

mod expand;
mod formats;
mod reading;
mod rejections;
mod report;
mod rules;
mod table;

pub use expand::{
    Answer, Expander, Expansion, Failure, FoundTerm, MAX_TEXT_BYTES, Outcome, TextFormat,
};
pub use formats::{Export, ExportFormat, ExportOptions};
pub use report::{ExportReport, LeftOut};
pub use rules::{RuleOptions, RuleSet};
