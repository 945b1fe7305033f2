//! Groups terms into concepts: sets in which every pair holds.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use crate::analysis::fold;
use crate::export::RuleSet;
use crate::export::rules::{Rule, Side, stable_id};
use crate::review::Named;

pub struct Concept<'a> {
    pub id: String,
    /// The commonest first.
    pub terms: Vec<&'a Side>,
}

pub struct Concepts<'a> {
    pub all: Vec<Concept<'a>>,
    /// The rules that are not mutual, each with the concepts of its two sides.
    pub links: Vec<(&'a Rule, [usize; 2])>,
}

impl<'a> Concepts<'a> {
    pub fn of(set: &'a RuleSet) -> Self {
        let named = || set.rules.iter().flat_map(|rule| names(rule).into_iter().zip(&rule.sides));
        let sorted = named().sorted_by_cached_key(|(_, side)| (fold(&side.text), &side.text));
        let (order, terms): (Vec<Named>, Vec<&Side>) = sorted.unique_by(|it| it.0.clone()).unzip();
        let numbers: HashMap<Named, usize> = order.into_iter().zip(0..).collect();
        let numbered = set.rules.iter().map(|rule| (rule, names(rule).map(|name| numbers[&name])));
        let (mutual, links): (Vec<_>, Vec<_>) =
            numbered.partition(|(rule, _)| rule.relation.is_equivalence() && !rule.one_way);

        let groups = cliques(terms.len(), mutual.into_iter().map(|(_, pair)| pair));
        let mut homes = vec![Vec::new(); terms.len()];
        for (group, members) in groups.iter().enumerate() {
            members.iter().for_each(|&term| homes[term].push(group));
        }
        let concept = |members: &Vec<usize>| {
            // Named after one term that is its alone, a concept can gain others and keep its URI.
            let own = members.iter().find(|&&term| homes[term].len() == 1);
            let namers = own.map_or(&members[..], std::slice::from_ref);
            let id = stable_id('c', namers.iter().map(|&term| fold(&terms[term].text)));
            let members = members.iter().map(|&term| terms[term]);
            Concept { id, terms: members.sorted_by_key(|side| Reverse(side.count)).collect() }
        };
        let links = links.into_iter().map(|(rule, pair)| (rule, pair.map(|term| homes[term][0])));
        Self { all: groups.iter().map(concept).collect(), links: links.collect() }
    }
}

/// What the sides name. A decision on two forms of one term makes two terms of them.
fn names(rule: &Rule) -> [Named; 2] {
    match &rule.sides {
        [a, b] if a.named == b.named => [a.named.clone(), Named::Other(fold(&b.text))],
        [a, b] => [a.named.clone(), b.named.clone()],
    }
}

/// Covers every pair and every term with sets whose members are all paired, each in rising order.
fn cliques(terms: usize, pairs: impl Iterator<Item = [usize; 2]>) -> Vec<Vec<usize>> {
    let mut partners = vec![BTreeSet::new(); terms];
    for [a, b] in pairs {
        partners[a].insert(b);
        partners[b].insert(a);
    }
    let (mut cliques, mut covered) = (Vec::new(), HashSet::default());
    for (a, own) in partners.iter().enumerate() {
        if own.is_empty() {
            cliques.push(vec![a]);
        }
        for &b in own.range(a + 1..) {
            if covered.contains(&[a, b]) {
                continue;
            }
            let mut clique = vec![a, b];
            for &next in own.intersection(&partners[b]) {
                if clique[2..].iter().all(|member| partners[next].contains(member)) {
                    clique.push(next);
                }
            }
            clique.sort_unstable();
            covered.extend(clique.iter().copied().array_combinations());
            cliques.push(clique);
        }
    }
    cliques
}
