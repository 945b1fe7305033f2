//! `/queue`, `/decisions`, the batches, and the files of the page.

use serde_json::json;

use super::App;
use crate::review::TITLES;

fn app() -> App {
    let app = App::new();
    app.post("/documents", TITLES).ok();
    app
}

#[test]
fn a_pair_leaves_the_queue_with_its_decision_and_returns_with_an_undo() {
    let app = app();
    let first = || app.get("/queue?limit=1&min_confidence=0").ok()["pairs"][0].clone();
    let pair = first();
    let terms = json!([{"a": pair["b"], "b": pair["a"]}]).to_string();
    let decisions =
        json!([{"a": pair["a"], "b": pair["b"], "decision": "accept", "one_way": true}]);
    assert_eq!(app.put("/decisions", decisions.to_string()).ok()["changed"], 1);
    assert_ne!(first(), pair);
    assert_eq!(app.get("/decisions").ok(), json!({"total": 1, "decisions": decisions}));
    assert_eq!(app.send("DELETE", "/decisions", &[], terms).ok()["changed"], 1);
    assert_eq!(first(), pair);
}

#[test]
fn decisions_are_imported_filtered_and_undone_one_at_a_time() {
    let app = App::new();
    let report = app.post("/decisions/import?charset=latin1", &b"caf\xe9, bar\nC++, cpp"[..]).ok();
    assert_eq!((&report["format"], &report["accepted"]), (&json!("solr"), &json!(2)));
    app.put("/decisions", r#"[{"a": "bar", "b": "rod", "decision": "reject"}]"#).ok();
    let total = |filter: &str| app.get(&format!("/decisions?{filter}")).ok()["total"].clone();
    assert_eq!([total("decision=accept"), total("containing=BAR"), total("limit=1")], [2, 2, 3]);
    assert_eq!(app.get("/decisions?offset=2").ok()["decisions"][0]["a"], "C++");
    assert_eq!(app.delete("/decisions?a=cpp&b=C%2B%2B").ok()["changed"], 1);
}

#[test]
fn bad_requests_are_refused_and_change_nothing() {
    let app = app();
    let half_bad = r#"[{"a": "x", "b": "y", "decision": "accept"}, {"a": "x", "b": "X", "decision": "accept"}]"#;
    assert_eq!(app.put("/decisions", half_bad).problem()["item"], 2);
    let mistyped = r#"[{"a": "x", "b": "y", "decision": "accept", "oneway": true}]"#;
    app.put("/decisions", mistyped).assert_refused(400, "malformed_input");
    assert_eq!(app.post("/decisions/import", "x, y\nz =>\n").problem()["line"], 2);
    for target in ["/decisions", "/decisions?a=x"] {
        app.delete(target).assert_refused(400, "invalid_parameter");
    }
    for query in ["after=3", "limit=0", "min_confidence=2"] {
        app.get(&format!("/queue?{query}")).assert_refused(400, "invalid_parameter");
    }
    assert_eq!(app.get("/decisions").ok()["total"], 0);
}

#[test]
fn a_cached_answer_does_not_outlive_a_decision() {
    let app = app();
    let first = || app.get("/suggestions?word=tumor").ok()["suggestions"][0].clone();
    assert!(first()["accepted"].is_null());
    app.put("/decisions", r#"[{"a": "tumors", "b": "neoplasm", "decision": "accept"}]"#).ok();
    assert_eq!((&first()["term"], &first()["accepted"]), (&json!("neoplasms"), &json!(true)));
}

#[test]
fn a_batch_has_a_result_or_an_error_for_each_word() {
    let app = app();
    for route in ["/suggestions", "/synonyms"] {
        let single = |word| app.get(&format!("{route}?limit=2&word={word}"));
        let expected = json!({"results": [
            {"word": "Tumor", "result": single("Tumor").ok()},
            {"word": "tumr", "error": single("tumr").problem()},
        ]});
        for body in [r#"["Tumor", "tumr"]"#, r#"{"words": ["Tumor", "tumr"]}"#] {
            assert_eq!(app.post(&format!("{route}?limit=2"), body).ok(), expected);
        }
        app.post(route, r#"{"words": [], "limit": 2}"#).assert_refused(400, "malformed_input");
        app.post(route, json!(vec!["x"; 10_001]).to_string()).assert_refused(413, "too_large");
    }
}

#[test]
fn every_file_of_the_page_is_served_without_a_key() {
    let app = App::configured(|config| config.access.api_key = Some("key".into()));
    let page = app.get("/");
    assert_eq!(page.headers["content-type"], "text/html; charset=utf-8");
    assert!(page.headers["content-security-policy"].as_bytes().starts_with(b"default-src 'none'"));
    for entry in walkdir::WalkDir::new("static").into_iter().map(Result::unwrap) {
        let unserved = ["index.html", "types.js"].iter().any(|it| entry.file_name() == *it);
        if entry.file_type().is_file() && !unserved {
            let reply = app.get(&format!("/{}", entry.path().display()).replace('\\', "/"));
            assert_eq!(reply.body, std::fs::read(entry.path()).unwrap(), "{entry:?}");
        }
    }
}
