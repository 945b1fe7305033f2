//! Refusals that any route can give.

use serde_json::{Value, json};

use super::App;

fn invalid(parameter: &str, detail: &str) -> Value {
    json!({
        "title": "Bad Request", "status": 400, "code": "invalid_parameter",
        "detail": detail, "parameter": parameter,
    })
}

#[test]
fn an_unknown_route_and_a_wrong_method_are_problems() {
    let app = App::new();
    assert_eq!(
        app.get("/synonym?word=decay").problem(),
        json!({
            "title": "Not Found", "status": 404, "code": "unknown_route",
            "detail": "there is no route /synonym; /docs lists them",
        })
    );
    app.get("/docs/missing.js").assert_refused(404, "unknown_route");
    let reply = app.put("/stats", "");
    assert_eq!(
        reply.problem(),
        json!({
            "title": "Method Not Allowed", "status": 405, "code": "method_not_allowed",
            "detail": "/stats does not take PUT; the Allow header lists what it takes",
        })
    );
    assert_eq!(reply.headers["allow"], "GET,HEAD");
}

#[test]
fn a_path_that_is_not_utf8_is_a_problem() {
    App::new().get("/documents/%ff").assert_refused(400, "invalid_parameter");
}

#[test]
fn an_unknown_parameter_is_named_with_the_known_ones() {
    assert_eq!(
        App::new().get("/stats?colection=a").problem(),
        json!({
            "title": "Bad Request", "status": 400, "code": "unknown_parameter",
            "detail": "unknown parameter `colection`; this route takes collection",
            "parameter": "colection",
        })
    );
}

#[test]
fn every_route_refuses_an_unknown_parameter() {
    let app = App::new();
    for (method, path) in super::status::operations(&app) {
        let problem = app.send(&method, &format!("{path}?bogus=1"), &[], "").problem();
        assert_eq!(problem["parameter"], "bogus", "{method} {path}");
    }
}

#[test]
fn bad_values_are_refused_by_name() {
    let app = App::with_titles();
    for (query, parameter, detail) in [
        ("", "word", "`word` is required"),
        ("word=decay&word=gold", "word", "`word` is given more than once"),
        ("word=decay&limit=ten", "limit", "`limit` cannot be `ten`: invalid digit found in string"),
        ("word=decay&limit=0", "limit", "`limit` must be from 1 to 10000"),
        ("word=Sj%F6gren", "word", "`word` must be percent-encoded UTF-8"),
        (
            "word=Na+",
            "word",
            "`word` has a `+`, which a URL reads as a space; write %2B for a plus sign",
        ),
    ] {
        assert_eq!(app.get(&format!("/synonyms?{query}")).problem(), invalid(parameter, detail));
    }
    for (name, value) in [("k", "NaN"), ("c", "inf"), ("measure", "g12"), ("collection", "..")] {
        let problem = app.get(&format!("/synonyms?word=decay&{name}={value}")).problem();
        assert_eq!(problem["parameter"], name);
    }
}
