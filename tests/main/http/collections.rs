//! `/collections`, `/settings` and `/compact`.

use serde_json::json;

use super::{App, TITLES};

#[test]
fn collections_are_separate_and_can_be_removed() {
    let app = App::with_titles();
    app.post("/documents?collection=lab", "Proton decay").ok();
    let listed = || {
        let reply = app.get("/collections").ok();
        let all = reply["collections"].as_array().unwrap().iter();
        json!(all.map(|it| [&it["collection"], &it["documents"]]).collect::<Vec<_>>())
    };
    assert_eq!(listed(), json!([["default", 6], ["lab", 1]]));
    assert_eq!(app.delete("/collections/lab").ok(), json!({"removed": "lab"}));
    assert_eq!(listed(), json!([["default", 6]]));
    app.delete("/collections/lab").assert_refused(404, "unknown_collection");
    app.delete("/collections/..%2Fx").assert_refused(400, "invalid_parameter");
}

#[test]
fn a_change_of_settings_recounts_and_what_get_gives_put_takes() {
    let app = App::with_titles();
    app.get("/synonyms?word=gold").ok();
    let stored =
        app.put("/settings", r#"{"stop_words": {"add": ["gold"], "remove": ["of"]}}"#).ok();
    assert_eq!(stored["languages_in_effect"], json!(["english"]));
    app.get("/synonyms?word=gold").assert_refused(404, "stop_word");
    assert_eq!(app.get("/synonyms?word=of").ok()["count"], 4);
    assert_eq!(app.put("/settings", app.get("/settings").body).ok(), stored);
    app.put("/settings", r#"{"langauge": "de"}"#).assert_refused(400, "malformed_input");
}

#[test]
fn settings_can_come_before_the_first_document() {
    let app = App::new();
    app.put("/settings?collection=lab", "\u{feff}{\"stop_words\": {\"add\": [\"gold\"]}}").ok();
    app.post("/documents?collection=lab", TITLES).ok();
    app.get("/synonyms?word=gold&collection=lab").assert_refused(404, "stop_word");
}

#[test]
fn compacting_keeps_the_answers() {
    let app = App::with_titles();
    let before = app.get("/pair?a=decay&b=gold").ok();
    assert_eq!(app.post("/compact", "").ok()["documents"], 6);
    assert_eq!(app.get("/pair?b=gold&a=decay").ok(), before);
}
