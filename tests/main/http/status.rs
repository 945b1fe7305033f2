//! `/health`, `/stats`, `/metrics`, the API's description, and the headers of every reply.

use std::io::Read;

use serde_json::Value;

use super::App;

/// The method and a callable path of every route in the API's description.
pub fn operations(app: &App) -> Vec<(String, String)> {
    let api = app.get("/openapi.json").ok();
    let mut operations = Vec::new();
    for (path, item) in api["paths"].as_object().unwrap() {
        for method in item.as_object().unwrap().keys() {
            operations.push((method.to_uppercase(), path.replace(['{', '}'], "")));
        }
    }
    assert!(operations.contains(&("DELETE".into(), "/documents/id".into())));
    operations
}

#[test]
fn stats_count_documents_and_words() {
    let app = App::with_titles();
    let stats = app.get("/stats").ok();
    assert_eq!([&stats["documents"], &stats["words"], &stats["version"]], [6, 11, 1]);
    assert!(stats["memory_bytes"].as_u64() > stats["document_bytes"].as_u64());
    assert_eq!(app.get("/health?collection=any").ok()["status"], "ok");
}

#[test]
fn every_reference_in_the_description_resolves() {
    let reply = App::new().get("/openapi.json");
    let api: Value = reply.ok();
    let references: Vec<_> = reply.text().split(r##""$ref":"#"##).skip(1).collect();
    assert!(!references.is_empty());
    for rest in references {
        let pointer = rest.split('"').next().unwrap();
        assert!(api.pointer(pointer).is_some(), "{pointer}");
    }
}

#[test]
fn the_reference_page_calls_no_outside_validator() {
    let script = App::new().get("/docs/swagger-initializer.js");
    assert!(script.text().contains(r#""url": "/openapi.json""#), "{}", script.text());
    assert!(script.text().contains(r#""validatorUrl": "none""#), "{}", script.text());
}

#[test]
fn metrics_are_by_route_and_hold_no_words() {
    let app = App::with_titles();
    app.get("/documents/private");
    app.send("INVENTED", "/private", &[], "");
    let reply = app.get("/metrics");
    for line in [
        r#"duration_seconds_count{method="POST",route="/documents",status="200"} 1"#,
        r#"duration_seconds_count{method="other",route="unknown",status="404"} 1"#,
        r#"synonymy_documents{collection="default"} 6"#,
    ] {
        assert!(reply.text().contains(line), "{line} is not in {}", reply.text());
    }
    assert!(!reply.text().contains("private"));
}

#[test]
fn a_reply_carries_the_callers_id_or_a_new_one() {
    let app = App::new();
    let id = |given| {
        app.send("GET", "/missing", &[("x-request-id", given)], "").headers["x-request-id"].clone()
    };
    assert_eq!(id("job-17"), "job-17");
    assert_ne!(id("not one word"), id("not one word"));
}

#[test]
fn only_large_replies_are_compressed() {
    let app = App::new();
    let get = |path| app.send("GET", path, &[("accept-encoding", "gzip")], "");
    assert!(!get("/health").headers.contains_key("content-encoding"));
    let (packed, mut text) = (get("/openapi.json"), String::new());
    flate2::read::GzDecoder::new(&packed.body[..]).read_to_string(&mut text).unwrap();
    assert_eq!(text, app.get("/openapi.json").text());
}
