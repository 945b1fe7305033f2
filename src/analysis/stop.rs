//! Which words are not counted.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::language::{Language, function_words};
use super::token::{Case, fold, is_number};
use super::tokenizer::{Tokenizer, term_identity};

/// Table 2 of Lewis, Baxendale and Bennett, "Statistical Discrimination of the Synonymy/Antonymy Relationship
/// Between Words" (1967).
const PAPER: &str = "the of and to a in that it is i for be was as with on have by not at this are we his but they or \
    which will from had has our an been their there were so my if what would who when them her any more now its up do \
    out can than only made other into must said may about over some these before could such upon every how come us \
    shall should then like well say";

/// A collection's choice of stop words.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct StopWords {
    /// The list to start from.
    pub list: BaseList,
    /// Words that are never counted, in whatever case they are written.
    pub add: Vec<String>,
    /// Words that are always counted. A word in both `add` and `remove` is counted.
    pub remove: Vec<String>,
}

/// A built-in stop list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum BaseList {
    /// The function words of the collection's languages.
    #[default]
    Function,
    /// Table 2 of Lewis, Baxendale and Bennett.
    Paper,
    /// No words.
    None,
}

/// When the occurrences of a word are dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// Every occurrence counts.
    Never,
    /// Only occurrences that are written as a name count: `WHO`, but not `who`.
    UnlessNamed,
    /// No occurrence counts: the user's additions, and plain numbers.
    Always,
}

impl Stop {
    /// Whether an occurrence in this case is dropped.
    pub fn drops(self, case: Case) -> bool {
        match self {
            Self::Never => false,
            Self::UnlessNamed => case != Case::Named,
            Self::Always => true,
        }
    }
}

/// [`StopWords`] resolved for some languages. Cheap to clone.
#[derive(Clone, Debug)]
pub struct StopList {
    rules: Arc<HashMap<String, Stop>>,
    function_words: Arc<HashSet<String>>,
}

impl StopList {
    /// The list that `choice` means in a collection of these languages.
    pub fn new(choice: &StopWords, languages: &[Language]) -> Self {
        let function_words: HashSet<String> = function_words(languages).collect();
        let listed: Vec<&str> = match choice.list {
            BaseList::Function => function_words.iter().map(String::as_str).collect(),
            BaseList::Paper => PAPER.split_whitespace().collect(),
            BaseList::None => Vec::new(),
        };
        let mut rules: HashMap<_, _> =
            listed.into_iter().map(|word| (word.to_owned(), Stop::UnlessNamed)).collect();
        let mut tokenizer = Tokenizer::default();
        for (entries, rule) in [(&choice.add, Stop::Always), (&choice.remove, Stop::Never)] {
            for entry in entries {
                // An entry must match as a descriptor, and as the words that it gives in a title.
                rules.insert(term_identity(entry), rule);
                tokenizer.tokens(entry, |token| {
                    rules.insert(fold(token.spelling), rule);
                });
            }
        }
        Self { rules: Arc::new(rules), function_words: Arc::new(function_words) }
    }

    /// When the occurrences of a [folded](fold) word are dropped.
    pub fn rule(&self, folded: &str) -> Stop {
        self.rules
            .get(folded)
            .copied()
            .unwrap_or_else(|| if is_number(folded) { Stop::Always } else { Stop::Never })
    }

    /// Whether a folded word is a function word of the languages, whichever list was chosen.
    pub fn is_function_word(&self, folded: &str) -> bool {
        self.function_words.contains(folded)
    }
}
