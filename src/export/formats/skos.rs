//! A SKOS concept scheme in Turtle.

use std::collections::BTreeSet;

use foldhash::HashSet;
use itertools::Itertools;
use oxrdf::LiteralRef;

use super::concepts::{Concept, Concepts};
use crate::analysis::fold;
use crate::export::{ExportReport, RuleSet};
use crate::suggest::Relation;

/// SKOS has no word for opposites or for one-way synonyms, so two properties are our own.
const HEAD: &str = r#"@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix : <urn:synonymy:> .

:antonym a rdf:Property ;
    rdfs:label "antonym"@en .

:oneWaySynonym a rdf:Property ;
    rdfs:label "one-way synonym"@en .

:scheme a skos:ConceptScheme ;
    rdfs:label "Synonyms"@en ;
    skos:prefLabel "Synonyms"@en"#;

/// One concept's links, as a property and another concept's number.
type Links = BTreeSet<(&'static str, usize)>;

const BROADER: &str = "skos:broader";

pub fn write(set: &RuleSet, report: &mut ExportReport) -> String {
    let concepts = Concepts::of(set);
    let links = link(set, &concepts, report);
    let language = set.language().code();
    let (mut tops, mut body) = (String::new(), String::new());
    for (concept, links) in concepts.all.iter().zip(&links) {
        body += &format!("\n:{} a skos:Concept ;\n    skos:inScheme :scheme", concept.id);
        if broader(links).next().is_none() {
            tops += &format!(" ;\n    skos:hasTopConcept :{}", concept.id);
            body += " ;\n    skos:topConceptOf :scheme";
        }
        for (property, label) in labels(set, concept) {
            let literal = LiteralRef::new_simple_literal(label);
            body += &format!(" ;\n    {property} {literal}@{language}");
        }
        for &(property, other) in links {
            body += &format!(" ;\n    {property} :{}", concepts.all[other].id);
        }
        body += " .\n";
    }
    report.rules = concepts.all.len();
    format!("{HEAD}{tops} .\n{body}")
}

/// The terms, and their other forms as hidden labels. No text has two roles.
fn labels<'a>(set: &RuleSet, concept: &Concept<'a>) -> Vec<(&'static str, &'a str)> {
    let roles = ["skos:prefLabel"].into_iter().chain(std::iter::repeat("skos:altLabel"));
    let mut labels = roles.zip(concept.terms.iter().map(|side| side.text.as_str())).collect_vec();
    for form in concept.terms.iter().flat_map(|side| &side.forms) {
        if !set.rejections.part(form, labels.iter().map(|(_, label)| label)) {
            labels.push(("skos:hiddenLabel", form));
        }
    }
    labels.into_iter().unique_by(|(_, label)| fold(label)).collect()
}

/// The links of each concept, less those that would break a rejection or the rules of SKOS.
fn link(set: &RuleSet, concepts: &Concepts<'_>, report: &mut ExportReport) -> Vec<Links> {
    let mut links = vec![Links::new(); concepts.all.len()];
    let forms = |concept: usize| concepts.all[concept].terms.iter().flat_map(|side| &side.forms);
    // The hierarchy comes first, since `related` is checked against all of it.
    let ordered = concepts.links.iter().sorted_by_key(|it| it.0.relation != Relation::Narrower);
    for &(rule, [a, b]) in ordered {
        let above = |upper, lower| is_above(&links, upper, lower);
        let properties = match rule.relation {
            _ if a == b => Err("other rules make the two terms one concept"),
            _ if forms(a).any(|form| set.rejections.part(form, forms(b))) => {
                Err("the link between their concepts would also join a rejected pair")
            }
            Relation::Narrower if above(b, a) => Err("it would close a circle of narrower terms"),
            Relation::Narrower => Ok(("skos:narrower", Some(BROADER))),
            Relation::Related if above(a, b) || above(b, a) => {
                Err("SKOS lets no concept be related to one that is broader")
            }
            Relation::Related => Ok(("skos:related", Some("skos:related"))),
            Relation::Antonym => Ok((":antonym", Some(":antonym"))),
            _ => Ok((":oneWaySynonym", None)),
        };
        match properties {
            Ok((forth, back)) => {
                links[a].insert((forth, b));
                links[b].extend(back.map(|back| (back, a)));
            }
            Err(reason) => report.leave_out(rule.texts(), reason),
        }
    }
    links
}

fn broader(links: &Links) -> impl Iterator<Item = usize> {
    links.range((BROADER, 0)..=(BROADER, usize::MAX)).map(|&(_, concept)| concept)
}

fn is_above(links: &[Links], upper: usize, lower: usize) -> bool {
    let (mut waiting, mut seen) = (vec![lower], HashSet::default());
    while let Some(concept) = waiting.pop() {
        waiting.extend(broader(&links[concept]).filter(|&parent| seen.insert(parent)));
    }
    seen.contains(&upper)
}
