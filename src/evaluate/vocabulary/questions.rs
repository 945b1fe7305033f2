//! Turns a vocabulary into questions that the collection could answer.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use hashbrown::{HashMap, HashSet};
use itertools::Itertools;
use rust_stemmers::{Algorithm, Stemmer};

use super::occurrences::{Found, LabelTree, Node, words};
use crate::analysis::Tokenizer;
use crate::counts::Index;
use crate::import::vocabulary::Vocabulary;

/// A term's stems, run together. Terms that differ only in endings, hyphens or case are one label,
/// so that finding a plural earns nothing.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stems(String);

impl Stems {
    pub fn of(term: &str) -> Self {
        let stemmer = Stemmer::create(Algorithm::English);
        Self(words(&mut Tokenizer::default(), term).iter().map(|word| stemmer.stem(word)).collect())
    }
}

/// A label to look up.
pub struct Question {
    pub text: String,
    pub count: u32,
    pub stems: Stems,
    /// Which of the [`Questions::answers`] hold its right answers.
    sets: Vec<usize>,
}

/// Every label that is common enough to ask for.
pub struct Questions {
    /// Those with a right answer in the collection.
    pub answerable: Vec<Question>,
    /// Those for which the vocabulary knows none.
    pub lone: Vec<Question>,
    /// How many distinct labels occur at all.
    pub labels_found: usize,
    /// For each concept or rule, the labels that are common enough to be an answer.
    answers: Vec<BTreeMap<Stems, String>>,
}

impl Questions {
    pub fn of(vocabulary: &Vocabulary, index: &Index, min_count: u32) -> Self {
        let mut tree = LabelTree::default();
        let mut nodes =
            |labels: &[String]| labels.iter().flat_map(|it| tree.insert(it)).collect_vec();
        let mut rules: Vec<[Vec<Node>; 2]> = Vec::new();
        for concept in &vocabulary.concepts {
            let labels = nodes(&concept.labels);
            rules.push([labels.clone(), labels]);
        }
        // A narrower term is no synonym.
        let one_way = vocabulary.one_way.iter().filter(|rule| !rule.narrower);
        rules.extend(one_way.map(|rule| [nodes(&rule.from), nodes(&rule.to)]));

        let found = tree.find(index);
        let stems: HashMap<Node, Stems> =
            found.iter().map(|(&at, it)| (at, Stems::of(&it.text))).collect();
        let common = |nodes: Vec<Node>, least: u32| {
            let present = nodes.into_iter().filter_map(|at| Some((found.get(&at)?, &stems[&at])));
            present.filter(move |(label, _)| label.count >= least)
        };
        let mut asked: BTreeMap<&Stems, (&Found, Vec<usize>)> = BTreeMap::new();
        let mut answers = Vec::new();
        for [from, to] in rules {
            for (label, stems) in common(from, min_count) {
                let (commonest, sets) = asked.entry(stems).or_insert((label, Vec::new()));
                *commonest =
                    std::cmp::max_by_key(*commonest, label, |it| (it.count, Reverse(&it.text)));
                sets.push(answers.len());
            }
            let to =
                common(to, min_count.div_ceil(2)).sorted_by_key(|(it, _)| (it.count, &it.text));
            answers.push(to.map(|(label, stems)| (stems.clone(), label.text.clone())).collect());
        }

        let labels_found = stems.values().collect::<HashSet<_>>().len();
        let mut questions =
            Self { answerable: Vec::new(), lone: Vec::new(), labels_found, answers };
        for (stems, (Found { text, count }, sets)) in asked {
            let question =
                Question { text: text.clone(), count: *count, stems: stems.clone(), sets };
            let has_answer = questions.expected(&question).next().is_some();
            if has_answer { &mut questions.answerable } else { &mut questions.lone }.push(question);
        }
        questions
    }

    /// The right answers to a question. One may come several times.
    pub fn expected(&self, question: &Question) -> impl Iterator<Item = &str> {
        let all = question.sets.iter().flat_map(|&set| &self.answers[set]);
        all.filter(|(stems, _)| **stems != question.stems).map(|(_, text)| text.as_str())
    }

    pub fn is_right(&self, question: &Question, answer: &Stems) -> bool {
        *answer != question.stems
            && question.sets.iter().any(|&it| self.answers[it].contains_key(answer))
    }
}
