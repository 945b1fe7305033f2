//! What is particular to each file.

use serde_json::json;
use synonymy::export::ExportFormat::*;
use synonymy::export::ExportOptions;

use super::*;

fn of_every_relation() -> Collection {
    deciding([
        typed("tumor", Relation::Variant, "tumour"),
        typed("car", Relation::Narrower, "sedan"),
        typed("oak", Relation::Broader, "tree"),
        typed("hot", Relation::Antonym, "cold"),
        typed("road", Relation::Related, "wheel"),
    ])
}

#[test]
fn solr_is_one_way_from_the_broad_term_and_has_no_loose_relations() {
    let solr = export(&of_every_relation(), Solr);
    assert_eq!(lines(&solr), ["car => car, sedan", "tree => tree, oak", "tumor, tumour"]);
    assert_eq!(left_out(&solr), [("hot", "cold"), ("road", "wheel")]);
}

#[test]
fn solr_escapes_or_leaves_out_what_lucene_would_misread() {
    let misread = ["#tag", "&", ".NET", "C++", "a => b", "quality of life", "vitamin A", "x＼y"];
    let pairs = misread.iter().chain(&["1,2-diol", "two\nlines", "CO<sub>2</sub>"]);
    let collection = deciding(pairs.map(|term| Decision::accept(*term, "zz")));
    let solr = export(&collection, Solr);
    assert_eq!(lines(&solr), ["1\\,2-diol, zz", "CO2, zz", "two lines, zz"]);
    assert_eq!(left_out(&solr), misread.map(|term| (term, "zz")));

    let options = ExportOptions { stop_filter: false, ..Solr.into() };
    let solr = collection.rules(&Default::default()).unwrap().export(&options);
    assert!(lines(&solr).contains(&"vitamin A, zz") && !solr.text.contains("C++"));
}

#[test]
fn elasticsearch_reports_the_rule_after_the_last_that_fits() {
    let pairs = (0..10_001).map(|n| Decision::accept(format!("p{n:05}"), format!("q{n:05}")));
    let export = export(&deciding(pairs), Elasticsearch);
    let set = &json(&export)["synonyms_set"];
    assert_eq!((export.report.rules, set.as_array().unwrap().len()), (10_000, 10_000));
    assert_eq!(set[0]["synonyms"], "p00000, q00000");
    assert_eq!(left_out(&export), [("p10000", "q10000")]);
}

#[test]
fn meilisearch_reports_what_passes_its_limits() {
    let many = (0..51).map(|n| Decision::accept("hub", format!("s{n:02}")));
    let wordy = (0..34).map(|n| Decision::accept("long", format!("one two t{n:02}")));
    let four = Decision::accept("acute myeloid blood leukemia", "aml");
    let export = export(&deciding(many.chain(wordy).chain([four])), Meilisearch);
    assert_eq!(
        left_out(&export),
        [("acute myeloid blood leukemia", "aml"), ("hub", "s50"), ("long", "one two t33")]
    );
    let settings = json(&export);
    assert_eq!(settings["aml"], json!(["acute myeloid blood leukemia"]));
    assert_eq!(settings["s50"], json!(["hub"]));
}

#[test]
fn typesense_lists_the_symbols_that_matter() {
    let decisions =
        [Decision::accept("C++", "c-plus-plus"), typed("car", Relation::Narrower, "sedan")];
    let mut set = json(&export(&deciding(decisions), Typesense));
    for item in set["items"].as_array_mut().unwrap() {
        assert!(item.as_object_mut().unwrap().remove("id").unwrap().is_string());
    }
    assert_eq!(
        set,
        json!({"items": [
            {"synonyms": ["C++", "c-plus-plus"], "symbols_to_index": ["+"]},
            {"root": "car", "synonyms": ["sedan"]},
        ]})
    );
}

#[test]
fn postgres_expands_single_words_only() {
    let pairs = [("QoL", "quality of life"), ("COVID-19", "corona"), ("vitamin A", "retinol")];
    let export = export(&accepting(&pairs), Postgres);
    assert_eq!(lines(&export), ["corona covid-19", "qol quality_of_life"]);
    assert_eq!(
        left_out(&export),
        [("COVID-19", "corona"), ("quality of life", "QoL"), ("vitamin A", "retinol")]
    );
    assert!(export.text.contains("#> CREATE TEXT SEARCH DICTIONARY"));
}

#[test]
fn skos_prefers_the_commonest_term_and_keeps_its_uri() {
    let collection = accepting(&[("neoplasm", "tumor")]);
    let uri = |text: &str| text.lines().find(|it| it.ends_with("Concept ;")).unwrap().to_owned();
    let before = uri(&export(&collection, Skos).text);
    collection.add(TITLES).unwrap();
    let skos = export(&collection, Skos).text;
    for label in ["prefLabel \"tumor\"@en", "altLabel \"neoplasm\"@en", "hiddenLabel \"tumors\"@en"]
    {
        assert!(skos.contains(label), "{skos}");
    }
    assert_eq!(uri(&skos), before);
}

#[test]
fn skos_keeps_loose_relations_out_of_its_labels() {
    let skos = export(&of_every_relation(), Skos);
    let count = |part| skos.text.matches(part).count();
    let parts = ["altLabel", "skos:narrower", "skos:broader", "skos:related", ":antonym :"];
    assert_eq!(parts.map(count), [1, 2, 2, 2, 2]);
    assert_eq!(left_out(&skos), []);
}

#[test]
fn skos_leaves_out_circles_and_links_that_join_a_rejected_pair() {
    let collection = deciding([
        typed("x1", Relation::Narrower, "x2"),
        typed("x2", Relation::Narrower, "x3"),
        typed("x3", Relation::Narrower, "x1"),
        Decision::accept("auto", "car"),
        typed("car", Relation::Narrower, "wagon"),
        Decision::reject("auto", "wagon"),
    ]);
    assert_eq!(left_out(&export(&collection, Skos)), [("car", "wagon"), ("x2", "x3")]);
}

#[test]
fn rows_have_every_relation_and_no_formula() {
    let collection = deciding([
        Decision::accept("=1+2", " @cmd"),
        Decision::accept("\t-2", "+3, \"or\" so"),
        typed("hot", Relation::Antonym, "cold"),
    ]);
    let table = export(&collection, Csv).text;
    let rows = csv::Reader::from_reader(table.as_bytes()).into_records().map(Result::unwrap);
    let rows: Vec<_> = rows.map(|row| [0, 1, 2].map(|at| row[at].to_owned())).collect();
    assert_eq!(
        rows,
        [
            ["'-2", "'+3, \"or\" so", "synonym"],
            ["'=1+2", "'@cmd", "synonym"],
            ["hot", "cold", "antonym"]
        ]
    );
    let row: Value = serde_json::from_str(lines(&export(&collection, Jsonl))[1]).unwrap();
    assert_eq!(
        [&row["a"], &row["status"], &row["confidence"]],
        [&json!("=1+2"), &json!("accepted"), &Value::Null]
    );
}
