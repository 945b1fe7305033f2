//! Which pairs and forms become rules.

use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::{Itertools, iproduct};
use synonymy::export::ExportFormat::*;
use synonymy::export::RuleOptions;
use synonymy::review::Ruling;

use super::*;

const FORMATS: [ExportFormat; 8] =
    [Solr, Elasticsearch, Meilisearch, Typesense, Postgres, Skos, Csv, Jsonl];

/// Titles that define three abbreviations, of which one is also a word.
fn abbreviating() -> Collection {
    let terms = [
        ("quantum chromodynamics", "QCD"),
        ("surface acoustic wave", "SAW"),
        ("heavy ion reaction", "h-ir"),
    ];
    let frames = [("Progress in", "today"), ("Testing", "again"), ("Models for", "revisited")];
    let collection = Collection::in_memory();
    let titles = iproduct!(terms, frames).flat_map(|((long, short), (before, after))| {
        [format!("{long} ({short})"), long.into(), short.into()]
            .map(|term| format!("{before} {term}, {after}"))
    });
    collection.add(titles).unwrap();
    collection
}

fn with_suggestions(collection: &Collection) -> Export {
    let options = RuleOptions { min_confidence: Some(0.1), ..Default::default() };
    collection.rules(&options).unwrap().export(&Solr.into())
}

#[test]
fn suggestions_join_only_when_asked_and_never_as_ordinary_words() {
    let collection = abbreviating();
    assert_eq!(export(&collection, Solr).report.rules, 0);
    let solr = with_suggestions(&collection);
    let has = |export: &Export, short, long| {
        lines(export).iter().any(|line| line.split(", ").sorted().eq([short, long]))
    };
    assert!(has(&solr, "QCD", "quantum chromodynamics"), "{}", solr.text);
    assert!(!solr.text.contains("SAW"), "{}", solr.text);
    assert!(solr.report.left_out.iter().any(|it| it.reason.contains("`SAW` is also an ordinary")));
    assert!(has(&solr, "h-ir", "heavy ion reaction"), "{:?}", solr.report);

    let decisions = vec![
        Decision::accept("SAW", "surface acoustic wave"),
        Decision::reject("qcd", "Quantum Chromodynamics"),
    ];
    collection.decide(decisions).unwrap();
    let solr = with_suggestions(&collection);
    assert!(has(&solr, "SAW", "surface acoustic wave"));
    assert!(!has(&solr, "QCD", "quantum chromodynamics"));
}

#[test]
fn rules_carry_the_forms_that_the_collection_has() {
    let collection = accepting(&[("tumors", "neoplasm"), ("AIDS", "acquired immunodeficiency")]);
    let before = export(&collection, Elasticsearch);
    collection.add(TITLES).unwrap();
    collection.add(["First aid at sea", "Legal aid"]).unwrap();
    assert_eq!(
        lines(&export(&collection, Solr)),
        ["AIDS, acquired immunodeficiency", "tumors, tumor, neoplasm, neoplasms"]
    );
    let id = |export: &Export| json(export)["synonyms_set"][1]["id"].clone();
    assert_eq!(id(&before), id(&export(&collection, Elasticsearch)));
}

#[test]
fn a_rejected_pair_does_not_return_through_forms() {
    let collection = accepting(&[("tumors", "neoplasm"), ("x ray", "roentgen")]);
    collection.add(TITLES).unwrap();
    collection.decide(vec![Decision::reject("tumor", "tumors")]).unwrap();
    assert_eq!(lines(&export(&collection, Solr))[0], "tumors, neoplasm, neoplasms");

    let rejections = [("tumor", "neoplasms"), ("X-ray", "Roentgen")];
    collection.decide(rejections.map(|(a, b)| Decision::reject(a, b))).unwrap();
    for format in FORMATS {
        let export = export(&collection, format);
        assert_eq!((export.report.rules, export.report.left_out.len()), (0, 2), "{format:?}");
        assert!(!export.text.contains("tumor") && !export.text.contains("roentgen"));
    }
}

#[test]
fn two_spellings_of_one_term_make_a_rule() {
    let collection = accepting(&[("data set", "dataset")]);
    collection.add(["A data set", "Our data set", "The dataset", "Two datasets"]).unwrap();
    assert_eq!(lines(&export(&collection, Solr)), ["data set, datasets, dataset"]);
    assert!(export(&collection, Skos).text.contains("skos:altLabel \"dataset\"@en"));
}

#[test]
fn the_order_of_writes_changes_no_byte() {
    let mut pairs = [("tumor", "neoplasm"), ("tumors", "growth"), ("b1", "b2"), ("b3", "b2")];
    let one = accepting(&pairs);
    one.add(TITLES).unwrap();
    pairs.reverse();
    let other = accepting(&pairs);
    for title in TITLES.iter().rev() {
        other.add([*title]).unwrap();
        export(&other, Solr);
    }
    for format in FORMATS {
        assert_eq!(export(&one, format), export(&other, format));
    }
}

#[test]
fn rules_are_kept_until_something_changes() {
    let collection = accepting(&[("decay", "decline")]);
    let rules = || collection.rules(&Default::default()).unwrap();
    let first = rules();
    assert!(Arc::ptr_eq(&first, &rules()));
    collection.decide(vec![Decision::reject("decay", "decline")]).unwrap();
    assert_eq!((first.len(), rules().len()), (1, 0));
}

/// What a search for each word finds, by the engine's own way to read its file.
fn searches(export: &Export, format: ExportFormat) -> BTreeSet<(String, String)> {
    let owned = |texts: &mut dyn Iterator<Item = &str>| texts.map(String::from).collect_vec();
    let list = |value: &Value| serde_json::from_value::<Vec<String>>(value.clone()).unwrap();
    let solr = |line: &str| {
        let (from, to) = line.split_once(" => ").unwrap_or((line, line));
        (owned(&mut from.split(", ")), owned(&mut to.split(", ")))
    };
    let rules = match format {
        Solr => lines(export).into_iter().map(solr).collect_vec(),
        Postgres => (lines(export).into_iter())
            .map(|line| (owned(&mut line.split(' ').take(1)), owned(&mut line.split(' '))))
            .collect(),
        Meilisearch => (json(export).as_object().unwrap().iter())
            .map(|(key, found)| (vec![key.clone()], list(found)))
            .collect(),
        Typesense => (json(export)["items"].as_array().unwrap().iter())
            .map(|item| match item["root"].as_str() {
                Some(root) => (vec![root.into()], list(&item["synonyms"])),
                None => (list(&item["synonyms"]), list(&item["synonyms"])),
            })
            .collect(),
        _ => (export.text.split("\n\n").filter(|block| block.contains("a skos:Concept ;")))
            .map(|block| owned(&mut block.split('"').skip(1).step_by(2)))
            .map(|labels| (labels.clone(), labels))
            .collect(),
    };
    rules.into_iter().flat_map(|(from, to)| iproduct!(from, to)).filter(|(a, b)| a != b).collect()
}

#[test]
fn every_format_holds_the_accepted_pairs_and_no_other() {
    let words = (0..8).map(|n| format!("w{n}")).collect_vec();
    for seed in 0..30 {
        let mut random = fastrand::Rng::with_seed(seed);
        let decide = |[a, b]: [&String; 2]| match random.u8(..8) {
            0..4 => Some(Decision::accept(a, b)),
            4 => Some(Decision { one_way: true, ..Decision::accept(b, a) }),
            5 => Some(Decision::reject(a, b)),
            _ => None,
        };
        let decisions = words.iter().array_combinations().filter_map(decide).collect_vec();
        let (mut all, mut mutual) = (BTreeSet::new(), BTreeSet::new());
        for Decision { a, b, one_way, .. } in
            decisions.iter().filter(|it| it.decision == Ruling::Accept)
        {
            all.insert((a.clone(), b.clone()));
            if !one_way {
                mutual.extend([(a.clone(), b.clone()), (b.clone(), a.clone())]);
            }
        }
        all.extend(mutual.clone());

        let collection = deciding(decisions);
        for format in [Solr, Postgres, Meilisearch, Typesense] {
            assert_eq!(searches(&export(&collection, format), format), all, "{seed} {format:?}");
        }
        let skos = export(&collection, Skos);
        assert_eq!(searches(&skos, Skos), mutual, "{seed}");
        assert!(skos.text.lines().filter(|line| line.ends_with("a skos:Concept ;")).all_unique());
        let rules = collection.rules(&Default::default()).unwrap();
        let expanded = words.iter().flat_map(|word| {
            let terms = rules.expander().expand(word).unwrap().terms;
            iproduct!(
                [word.clone()],
                terms.iter().flat_map(|it| it.synonyms.to_vec()).collect_vec()
            )
        });
        assert_eq!(expanded.collect::<BTreeSet<_>>(), all, "{seed}");
    }
}
