//! `/suggestions`, and the screen on `/synonyms`.

use std::time::Duration;

use fastrand::Rng;
use serde_json::{Value, json};
use synonymy::Code;
use synonymy::suggest::Model;

use super::{App, gzip};

/// Each group of subjects shares one set of companions.
const FIELDS: [(&[&str], &str); 8] = [
    (&["tumor", "tumour", "tumors"], "growth invasion biopsy metastasis resection staging"),
    (&["magnetic resonance imaging", "MRI"], "scanner contrast coil artifacts protocol slices"),
    (&["large", "small"], "samples molecules angles grains pores crowds"),
    (&["physicians", "doctors"], "burnout salaries ethics training attitudes shortage"),
    (&["Bose-Einstein condensate"], "vortices trap rubidium solitons lattice coherence"),
    (&["U-235", "235U", "233U"], "fission yields fragments enrichment fuel resonances"),
    (&["data set", "dataset", "data sets"], "labels curation benchmark licence schema bias"),
    (&["film", "coating"], "thickness sputtering adhesion substrate roughness oxide"),
];

fn titles(count: usize) -> Vec<String> {
    let mut rng = Rng::with_seed(5);
    let title = |_| {
        let (subjects, company) = rng.choice(FIELDS).unwrap();
        let company: Vec<&str> = company.split(' ').collect();
        let [a, b, c] = [(); 3].map(|()| company[rng.usize(..company.len())]);
        let (subject, place) = (rng.choice(subjects).unwrap(), rng.u32(..300));
        format!("Notes on {a} of {subject} with {b} and {c} at site{place}")
    };
    let mut titles: Vec<String> = (0..count).map(title).collect();
    titles.push("Safety of magnetic resonance imaging (MRI) in pregnancy".to_owned());
    titles.push("A movie about whales".to_owned());
    titles
}

fn app_with(titles: &[String]) -> App {
    let app = App::new();
    app.post("/documents", titles.join("\n")).ok();
    app
}

fn ask(app: &App, query: &str) -> Value {
    app.get(&format!("/suggestions?word={query}")).ok()
}

fn column(rows: &Value, name: &str) -> Vec<String> {
    rows.as_array().unwrap().iter().map(|row| row[name].as_str().unwrap().to_owned()).collect()
}

fn terms(reply: &Value) -> Vec<String> {
    column(&reply["suggestions"], "term")
}

#[track_caller]
fn row<'a>(reply: &'a Value, term: &str) -> &'a Value {
    let rows = reply["suggestions"].as_array().unwrap();
    rows.iter().find(|row| row["term"] == term).unwrap_or_else(|| panic!("no {term} in {reply}"))
}

#[test]
fn each_kind_of_relation_is_named_and_comes_with_evidence() {
    let app = app_with(&titles(1200));
    let tumor = ask(&app, "TUMORS");
    assert_eq!((&tumor["term"], &tumor["forms"]), (&json!("tumors"), &json!(["tumor"])));
    assert_eq!(
        (&*terms(&tumor)[0], &row(&tumor, "tumour")["relation"]),
        ("tumour", &json!("variant"))
    );
    let evidence = &row(&tumor, "tumour")["evidence"];
    assert!(evidence["term_example"]["title"].as_str().unwrap().contains("tumour"));
    assert!(FIELDS[0].1.contains(evidence["shared_contexts"][0].as_str().unwrap()));
    assert!(evidence["g7"].is_f64() && evidence["g10"].is_f64());

    for (query, term) in
        [("mri", "magnetic resonance imaging"), ("Magnetic-Resonance+Imaging", "MRI")]
    {
        let reply = ask(&app, query);
        assert_eq!(row(&reply, term)["relation"], "abbreviation");
        let definition = &row(&reply, term)["evidence"]["definition"]["title"];
        assert_eq!(definition, "Safety of magnetic resonance imaging (MRI) in pregnancy");
    }

    let doctors = ask(&app, "physician");
    assert_eq!(row(&doctors, "doctors")["relation"], "synonym");
    assert_eq!(row(&doctors, "doctors")["evidence"]["dictionary"], "WordNet 3.0: a synonym");
    let unaided = ask(&app, "physician&dictionary=false&min_confidence=0&limit=100");
    assert!(row(&unaided, "doctors")["evidence"]["dictionary"].is_null());

    assert_eq!(terms(&ask(&app, "U-235")), ["235U"]);
    assert_eq!(ask(&app, "datasets")["forms"].as_array().unwrap().len(), 2);
}

#[test]
fn opposites_fragments_and_foreign_senses_stay_out() {
    let app = app_with(&titles(1200));
    let large = ask(&app, "large");
    assert!(terms(&large).is_empty() && large["reason"].is_string(), "{large}");
    let everything = ask(&app, "large&min_confidence=0&limit=1000");
    assert_eq!(row(&everything, "small")["relation"], "antonym");
    assert!(row(&everything, "small")["confidence"].as_f64().unwrap() <= 0.02);
    assert!(
        row(&ask(&app, "large&relation=antonym"), "small")["confidence"].as_f64().unwrap() > 0.5
    );

    let around = terms(&ask(&app, "solitons&min_confidence=0&limit=1000"));
    assert!(around.contains(&"Bose-Einstein condensate".to_owned()));
    assert!(!around.iter().any(|term| ["Einstein condensate", "Bose"].contains(&&**term)));
    assert!(!terms(&ask(&app, "film")).contains(&"movie".to_owned()));
}

#[test]
fn the_screen_keeps_plausible_words_in_the_order_of_their_scores() {
    let app = app_with(&titles(1200));
    let screened = app.get("/synonyms?word=tumor").ok();
    let raw = app.get("/synonyms?word=tumor&screen=false&limit=1000").ok();
    assert_eq!((&screened["screened"], &raw["screened"]), (&json!(true), &json!(false)));
    let kept = column(&screened["candidates"], "word");
    assert!(kept.contains(&"tumour".to_owned()) && !kept.contains(&"rubidium".to_owned()));
    let raw_rows = raw["candidates"].as_array().unwrap().iter();
    let expected = raw_rows.filter(|row| kept.iter().any(|word| row["word"] == **word));
    for (row, expected) in screened["candidates"].as_array().unwrap().iter().zip(expected) {
        assert_eq!((&row["word"], &row["score"]), (&expected["word"], &expected["score"]));
        assert!(row["confidence"].is_f64());
    }

    app.post("/documents", "Salaries of physicians, as told by doctors").ok();
    let together = app.get("/synonyms?word=physicians&fresh=true").ok();
    assert_eq!(together["co_occurring"], json!(["doctors"]));
    assert!(together["reason"].as_str().unwrap().contains("`doctors`"));
    assert_eq!(App::with_titles().get("/synonyms?word=decay").ok()["screened"], false);
}

#[test]
fn old_signals_answer_with_current_counts_and_no_deleted_title() {
    let app = app_with(&titles(600));
    let before = ask(&app, "tumor");
    let example = &row(&before, "tumour")["evidence"]["term_example"];
    app.delete(&format!("/documents/{}", example["id"].as_str().unwrap())).ok();
    app.post("/documents", "Staging of a glioma").ok();

    let after = ask(&app, "tumor");
    assert_eq!(after["version"], 1);
    let count = |reply| row(reply, "tumour")["count"].as_u64().unwrap();
    assert_eq!(count(&after), count(&before) - 1);
    assert!(!after.to_string().contains(example["id"].as_str().unwrap()));
    assert_eq!(ask(&app, "glioma")["count"], 1);
    assert_eq!(app.get("/synonyms?word=glioma").ok()["count"], 1);

    // Asking is all that it takes for the signals to catch up.
    let caught_up = (0..2400).any(|_| {
        std::thread::sleep(Duration::from_millis(50));
        ask(&app, "tumor")["version"] == 3
    });
    assert!(caught_up);
}

#[test]
fn a_large_change_and_fresh_both_wait_for_new_signals() {
    let app = app_with(&titles(300));
    assert_eq!(ask(&app, "tumor")["version"], 1);
    app.post("/documents", "Staging of a glioma").ok();
    assert_eq!(ask(&app, "tumor&fresh=true")["version"], 2);
    app.post("/documents", titles(400).join("\n")).ok();
    assert_eq!(ask(&app, "tumor")["version"], 3);
}

#[test]
fn text_repeated_under_many_ids_suggests_nothing() {
    let app = app_with(&titles(300));
    let copies = ["Editorial board", "Editorial panel", "Advisory board"].iter().cycle().take(1500);
    let copies =
        copies.enumerate().map(|(id, title)| json!({"id": format!("copy{id}"), "title": title}));
    app.post("/documents", Value::from_iter(copies).to_string()).ok();
    for query in ["editorial", "board", "panel", "editorial+board"] {
        assert_eq!(terms(&ask(&app, query)), [""; 0], "{query}");
    }
    assert_eq!(ask(&app, "editorial")["count"], 1000);
}

#[test]
fn the_order_of_the_documents_leaves_no_trace() {
    let mut shuffled = titles(400);
    let whole = app_with(&shuffled);
    Rng::with_seed(1).shuffle(&mut shuffled);
    let in_parts = app_with(&shuffled[..395]);
    in_parts.post("/documents", shuffled[395..].join("\n")).ok();
    for query in ["tumor", "MRI"] {
        let query = format!("{query}&min_confidence=0&limit=30");
        assert_eq!(ask(&whole, &query)["suggestions"], ask(&in_parts, &query)["suggestions"]);
    }
}

#[test]
fn another_language_works_without_the_dictionary() {
    let mut rng = Rng::with_seed(2);
    let company = ["Diagnostik", "Befunde", "Kontrastmittel", "Bildgebung", "Risiken", "Kosten"];
    let title = |number| {
        let subject =
            rng.choice(["Magnetresonanztomographie", "MRT", "Untersuchung", "Untersuchungen"]);
        let [a, b] = [(); 2].map(|()| rng.choice(company).unwrap());
        format!(
            "Die neuen {a} und die hohen {b} der {} bei Klinik{}",
            subject.unwrap(),
            number % 40
        )
    };
    let mut titles: Vec<String> = (0..300).map(title).collect();
    titles.push("Die Zukunft der Magnetresonanztomographie (MRT)".to_owned());
    let app = app_with(&titles);
    assert_eq!(ask(&app, "untersuchung")["forms"], json!(["Untersuchungen"]));
    let reply = ask(&app, "mrt");
    assert_eq!(row(&reply, "Magnetresonanztomographie")["relation"], "abbreviation");
}

#[test]
fn a_query_that_cannot_be_answered_says_why() {
    App::new().get("/suggestions?word=decay").assert_refused(404, "empty_collection");
    let app = App::with_titles();
    assert_eq!(app.get("/suggestions?word=decai").problem()["near"], json!(["decay"]));
    app.get("/suggestions?word=of").assert_refused(404, "stop_word");
    app.get("/suggestions?word=gold+decay").assert_refused(404, "unknown_word");
    app.get("/suggestions?word=decay&min_confidence=2").assert_refused(400, "invalid_parameter");
    assert_eq!(ask(&app, "decaying")["term"], "decay");
    let once = ask(&app, "neutron+capture");
    assert!(once["count"] == 1 && once["reason"].is_string(), "{once}");
}

#[test]
fn weights_for_other_signals_are_refused() {
    let other = json!({"signals": ["x"], "rewrites": {"words": {}, "affixes": {}}, "synonym": [], "antonym": []});
    for file in [gzip(other.to_string()), b"not gzip".to_vec()] {
        assert_eq!(Model::read(&file[..]).unwrap_err().code, Code::MalformedInput);
    }
}
