//! Language, stop words and constants.

use serde_json::{Value, json};
use synonymy::analysis::Language::{English, German};
use synonymy::engine::Settings;
use synonymy::measure::{Measure, SynonymOptions};
use synonymy::{Code, Collection};

use super::{TITLES, names, new_store, restart};

fn parse(settings: Value) -> Settings {
    serde_json::from_value(settings).unwrap()
}

#[test]
fn a_change_recounts_and_outlives_clearing_and_restarts() {
    let (folder, engine) = new_store();
    let titles = engine.create("default").unwrap();
    titles.add(TITLES).unwrap();
    let words = titles.stats().words;
    let set = titles.set_settings(parse(json!({"stop_words": {"add": ["Beta"]}}))).unwrap();
    assert_eq!(titles.stats().words, words - 1);
    assert_eq!(titles.analyze("Beta decay").words, ["decay"]);

    titles.clear().unwrap();
    let titles = restart(engine, &folder).collection("default").unwrap();
    assert_eq!(titles.settings(), set);
    titles.add(TITLES).unwrap();
    assert_eq!(titles.stats().words, words - 1);
}

#[test]
fn the_reply_shows_the_languages_and_can_be_sent_back() {
    let titles = Collection::in_memory();
    titles.add(TITLES).unwrap();
    let reply = serde_json::to_value(titles.settings()).unwrap();
    assert_eq!(reply["language"], Value::Null);
    assert_eq!(reply["languages_in_effect"], json!(["english"]));
    titles.set_settings(parse(reply)).unwrap();
    assert_eq!(titles.stats().version, 1);

    let set = |language| titles.set_settings(parse(json!({"language": language}))).unwrap();
    assert_eq!(set(json!("de")).languages_in_effect, [German]);
    assert_eq!(set(json!(["german", "en", "de"])).language, Some(vec![English, German]));
}

#[test]
fn settings_alone_create_a_collection() {
    let (folder, engine) = new_store();
    engine.create("later").unwrap().set_settings(Settings::default()).unwrap();
    assert_eq!(names(&restart(engine, &folder)), ["later"]);
}

#[test]
fn bad_settings_are_refused_by_name() {
    for (settings, name) in [
        (json!({"langauge": "de"}), "langauge"),
        (json!({"language": "klingon"}), "klingon"),
        (json!({"constants": {"g12": {}}}), "g12"),
    ] {
        let error = serde_json::from_value::<Settings>(settings).unwrap_err();
        assert!(error.to_string().contains(name), "{error}");
    }
    let titles = Collection::in_memory();
    for (settings, name) in [
        (json!({"language": []}), "language"),
        (json!({"constants": {"g7": {"k": -1}}}), "k"),
        (json!({"stop_words": {"add": ["a".repeat(600)]}}), "stop_words"),
    ] {
        let error = titles.set_settings(parse(settings)).unwrap_err();
        assert_eq!((error.code, &error.facts["parameter"]), (Code::InvalidParameter, &name.into()));
    }
    assert_eq!(titles.stats().version, 0);
}

#[test]
fn stored_constants_serve_when_a_request_gives_none() {
    let titles = Collection::in_memory();
    titles.add(TITLES).unwrap();
    let scan = |k| {
        titles
            .synonyms("decay", &SynonymOptions { k, screen: false, ..Default::default() })
            .unwrap()
    };
    let (paper, tripled) = (scan(None), scan(Some(3.0)));
    assert_ne!(paper, tripled);

    titles.set_settings(parse(json!({"constants": {"g7": {"k": 3}}}))).unwrap();
    assert_eq!((scan(Some(1.0)), &scan(None)), (paper, &tripled));
    let best = &tripled.candidates[0];
    let pair = titles.pair("decay", &best.word, &Default::default()).unwrap();
    assert_eq!(pair.measures[&Measure::G7], best.score);
}
