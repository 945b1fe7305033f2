//! `/evaluate`

use serde_json::json;

use super::{App, gzip};
use crate::evaluate::{labelled, titles};

#[test]
fn labels_are_answered_with_json_or_a_page() {
    let app = App::new();
    app.post("/evaluate", labelled()).assert_refused(404, "empty_collection");
    app.post("/documents", titles()).ok();
    let reply = app.post("/evaluate?k=0.9", gzip(labelled())).ok();
    let g7 = &reply["groups"][0]["results"][6];
    assert_eq!([&reply["kind"], &g7["scorer"]], ["pairs", "g7"]);
    assert_eq!(g7["constants"], json!({"k": 0.9, "c": null, "cutoff": 0.0}));
    assert_eq!(reply["pairs"][22]["scores"]["g7"]["moves"], "up");
    assert_eq!(app.post("/evaluate", "left9, right9").ok()["queries"], 2);

    let page = app.post("/evaluate?format=html", labelled());
    assert_eq!(page.headers["content-type"], "text/html; charset=utf-8");
    assert!(page.text().starts_with("<!DOCTYPE html>"));
    for query in ["prior=0", "prior=NaN", "k=-1", "min_count=0", "format=pdf", "group=together"] {
        app.post(&format!("/evaluate?{query}"), labelled())
            .assert_refused(400, "invalid_parameter");
    }
}

#[test]
fn the_read_key_evaluates_and_only_the_full_key_adopts() {
    let app = App::configured(|config| {
        config.access.api_key = Some("full".into());
        config.access.read_key = Some("read".into());
    });
    let (full, read) = ([("authorization", "Bearer full")], [("authorization", "Bearer read")]);
    let stored = || app.send("GET", "/settings", &read, "").ok()["constants"].clone();
    app.send("POST", "/documents", &full, titles()).ok();
    app.send("POST", "/evaluate", &read, labelled()).ok();
    app.send("POST", "/evaluate/adopt", &read, labelled()).assert_refused(403, "forbidden");
    app.send("POST", "/evaluate/adopt", &full, "left9, right9")
        .assert_refused(400, "invalid_parameter");
    assert_eq!(stored(), json!({}));

    let reply = app.send("POST", "/evaluate/adopt?measure=g7", &full, labelled()).ok();
    assert_eq!(stored(), json!({"g7": reply["groups"][0]["results"][6]["best"]["constants"]}));
    assert_eq!(stored(), reply["adopted"]);
}
