//! Turns text into words.
//!
//! A [`Tokenizer`] removes markup, finds the words and judges their case. It knows no collection, so a
//! change of language or stop words never changes a token. [`fold`] gives a word its identity, and a
//! [`StopList`] says which occurrences are not counted.
//!
//! ```
//! use synonymy::analysis::{Language, StopList, StopWords, analyze};
//!
//! let stop_list = StopList::new(&StopWords::default(), &[Language::English]);
//! assert_eq!(analyze("The WHO on COVID-19", &stop_list).words, ["who", "covid-19"]);
//! ```

mod explain;
mod language;
mod markup;
mod sentence;
mod stop;
mod token;
mod tokenizer;
mod words;

pub use explain::{Analysis, Dropped, Reason, analyze};
pub use language::{Language, detect};
pub use sentence::{MAX_UNIT_BYTES, sentences};
pub use stop::{BaseList, Stop, StopList, StopWords};
pub use token::{Case, Gap, Token, fold, is_number};
pub use tokenizer::{Tokenizer, descriptor, folded_words, term_identity};
