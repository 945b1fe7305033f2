//! SKOS: the labels of each concept, by language, and the links from broad to narrow.

use std::collections::BTreeMap;

use foldhash::HashMap;
use itertools::Itertools;
use oxrdf::{NamedOrBlankNode, Term, Triple, vocab::rdf};
use oxrdfxml::RdfXmlParser;
use oxttl::TurtleParser;
use xxhash_rust::xxh3::xxh3_128;

use super::{Allowance, Concept, MAX_BYTES, OneWay, Vocabulary, VocabularyFormat};
use super::{tidied, too_large};
use crate::import::malformed;
use crate::{Code, Error, Result};

const SKOS: &str = "http://www.w3.org/2004/02/skos/core#";
/// What relative names are resolved against. They only have to differ from each other.
const BASE: &str = "file:///vocabulary";
/// Prefixes let a small file spell long names many times over.
const MAX_NAME_BYTES: usize = 16 * MAX_BYTES;
/// A label that is longer is text of another kind, and a broad concept would repeat it many times.
const MAX_LINKED_LABEL_BYTES: usize = 512;

pub fn is_xml(text: &str) -> bool {
    let text = text.trim_start();
    let tag = text.strip_prefix('<').and_then(|rest| rest.split('>').next());
    tag.is_some_and(|tag| tag.starts_with(['?', '!']) || tag.contains("xmlns"))
}

pub fn begins_turtle(line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or_default();
    let directive = ["prefix", "base"].iter().any(|it| first.eq_ignore_ascii_case(it));
    ["@prefix", "@base", "_:"].iter().any(|it| first.starts_with(it))
        || directive && line.contains('<')
        || first.starts_with('<') && first.ends_with('>') && first.contains([':', '#'])
}

pub fn read(text: &str) -> Result<Vocabulary> {
    let mut graph = Graph::default();
    if is_xml(text) {
        check_entities(text)?;
        let parser = RdfXmlParser::new().lenient().with_base_iri(BASE).expect("it is an IRI");
        let mut triples = parser.for_slice(text);
        while let Some(triple) = triples.next() {
            let line = || line_at(text, triples.buffer_position() as usize);
            graph.add(triple.map_err(|error| malformed(line(), error))?)?;
        }
    } else {
        let parser = TurtleParser::new().with_base_iri(BASE).expect("it is an IRI");
        for triple in parser.for_slice(text) {
            graph
                .add(triple.map_err(|it| malformed(it.location().start.line + 1, it.message()))?)?;
        }
    }
    graph.into_vocabulary()
}

fn line_at(text: &str, offset: usize) -> u64 {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u64 + 1
}

/// The parser expands entities without bound, so those that could multiply the text are refused.
fn check_entities(text: &str) -> Result<()> {
    let references = text.matches('&').count();
    for (at, _) in text.match_indices("<!ENTITY") {
        let declaration = text[at + 1..].split('<').next().unwrap_or_default();
        let value = declaration.split('"').nth(1).unwrap_or_default();
        if value.contains('&') || value.len().saturating_mul(references) > 4 * MAX_BYTES {
            let cause = "an XML entity is too long or holds another; write its text out in full";
            return Err(malformed(line_at(text, at), cause));
        }
    }
    Ok(())
}

/// The part of an RDF graph that SKOS gives a meaning.
#[derive(Default)]
struct Graph {
    numbers: HashMap<u128, usize>,
    nodes: Vec<Node>,
    /// The numbers of a broad and a narrow node.
    links: Vec<[usize; 2]>,
    allowance: Allowance,
    name_bytes: usize,
}

#[derive(Default)]
struct Node {
    /// By language, each label after its rank: preferred, alternative, hidden.
    labels: BTreeMap<Option<String>, Vec<(usize, String)>>,
    /// Schemes and collections have labels too.
    is_no_concept: bool,
}

impl Graph {
    fn add(&mut self, Triple { subject, predicate, object }: Triple) -> Result<()> {
        let subject = match subject {
            NamedOrBlankNode::NamedNode(node) => node.into_string(),
            NamedOrBlankNode::BlankNode(node) => node.into_string(),
        };
        let (value, language) = match &object {
            Term::NamedNode(node) => (node.as_str(), None),
            Term::BlankNode(node) => (node.as_str(), None),
            Term::Literal(literal) => (literal.value(), literal.language()),
        };
        self.name_bytes += subject.len() + predicate.as_str().len() + value.len();
        if self.name_bytes > MAX_NAME_BYTES {
            let what = format!("{} GiB of names in full", MAX_NAME_BYTES >> 30);
            return Err(too_large(&what, MAX_NAME_BYTES));
        }
        let property = predicate.as_str().strip_prefix(SKOS).unwrap_or_default();
        let rank = ["prefLabel", "altLabel", "hiddenLabel"].iter().position(|&it| it == property);
        let groups = ["ConceptScheme", "Collection", "OrderedCollection"];
        if let Some(rank) = rank.filter(|_| object.is_literal()) {
            let language = language.and_then(|tag| tag.split('-').next()).map(str::to_lowercase);
            let node = self.node(&subject)?;
            self.nodes[node].labels.entry(language).or_default().push((rank, value.to_owned()));
        } else if property == "narrower" || property == "broader" {
            let [from, to] = [self.node(&subject)?, self.node(value)?];
            self.links.push(if property == "narrower" { [from, to] } else { [to, from] });
        } else if predicate == rdf::TYPE
            && value.strip_prefix(SKOS).is_some_and(|class| groups.contains(&class))
        {
            let node = self.node(&subject)?;
            self.nodes[node].is_no_concept = true;
        }
        Ok(())
    }

    fn node(&mut self, name: &str) -> Result<usize> {
        self.allowance.spend()?;
        Ok(*self.numbers.entry(xxh3_128(name.as_bytes())).or_insert_with(|| {
            self.nodes.push(Node::default());
            self.nodes.len() - 1
        }))
    }

    fn into_vocabulary(mut self) -> Result<Vocabulary> {
        let nodes = self.nodes.into_iter().map(Node::into_concepts).collect_vec();
        let mut one_way = Vec::new();
        for [broad, narrow] in self.links.into_iter().unique() {
            for from in &nodes[broad] {
                self.allowance.spend()?;
                let to = nodes[narrow].binary_search_by(|it| it.language.cmp(&from.language));
                let Ok(to) = to.map(|at| &nodes[narrow][at]) else { continue };
                let labels = [from, to].map(|concept| &concept.labels[..1]);
                if labels.iter().all(|it| it[0].len() <= MAX_LINKED_LABEL_BYTES) {
                    let [from, to] = labels.map(<[String]>::to_vec);
                    one_way.push(OneWay { from, to, narrower: true });
                }
            }
        }
        let concepts = nodes.into_iter().flatten().collect_vec();
        if concepts.is_empty() {
            let detail = "no concept of the input has a skos:prefLabel, altLabel or hiddenLabel";
            return Err(Error::new(Code::MalformedInput, detail));
        }
        Ok(Vocabulary { format: VocabularyFormat::Skos, concepts, one_way })
    }
}

impl Node {
    /// One concept a language, in the order of the languages.
    fn into_concepts(mut self) -> Vec<Concept> {
        if self.is_no_concept {
            return Vec::new();
        }
        // Labels without a language belong to the concept's only one.
        if self.labels.len() == 2
            && let Some(untagged) = self.labels.remove(&None)
        {
            self.labels.values_mut().for_each(|labels| labels.extend(untagged.clone()));
        }
        let concepts = self.labels.into_iter().map(|(language, labels)| Concept {
            labels: tidied(labels.into_iter().sorted_by_key(|it| it.0).map(|it| it.1)),
            language,
        });
        concepts.filter(|concept| !concept.labels.is_empty()).collect()
    }
}
