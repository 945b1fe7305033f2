//! Keys, and the checks that stand in for one.

use serde_json::json;
use synonymy::http::Access;

use super::status::operations;
use super::{App, TITLES};

const FULL: (&str, &str) = ("authorization", "Bearer full-key");
const READ: (&str, &str) = ("authorization", "bearer read-key");
const LOCAL: (&str, &str) = ("host", "localhost:7878");

fn with_keys() -> App {
    App::configured(|config| {
        config.access.api_key = Some("full-key".into());
        config.access.read_key = Some("read-key".into());
    })
}

#[test]
fn every_route_but_health_needs_the_key() {
    let app = with_keys();
    for (method, path) in operations(&app) {
        let status = app.send(&method, &path, &[], "").status;
        assert_eq!(status, if path == "/health" { 200 } else { 401 }, "{method} {path}");
    }
    assert_eq!(app.get("/docs/").status, 200);
    let wrong = app.send("GET", "/stats", &[("authorization", "Bearer full-ke")], "");
    assert_eq!(
        wrong.problem(),
        json!({
            "title": "Unauthorized", "status": 401, "code": "unauthorized",
            "detail": "the API key is wrong",
        })
    );
    assert_eq!(wrong.headers["www-authenticate"], "Bearer");
    app.send("POST", "/documents", &[FULL, ("host", "search.example.org")], TITLES).ok();
}

#[test]
fn the_read_key_reads_everything_and_changes_nothing() {
    let app = with_keys();
    app.send("POST", "/documents", &[FULL], TITLES).ok();
    let state =
        || app.send("GET", "/collections", &[READ], "").ok()["collections"][0]["version"].clone();
    for (method, path) in operations(&app) {
        let status = app.send(&method, &path, &[READ], "Proton decay").status;
        match method.as_str() {
            "GET" => assert!(status != 401 && status != 403, "{path}"),
            "PUT" | "DELETE" => assert_eq!(status, 403, "{method} {path}"),
            _ => assert_eq!(state(), 1, "{method} {path}"),
        }
    }
    for path in ["/documents", "/restore", "/compact"] {
        app.send("POST", path, &[READ], "").assert_refused(403, "forbidden");
    }
}

#[test]
fn without_a_key_only_local_names_are_answered() {
    let app = App::configured(|config| config.access.allow_host = vec!["proxy.example".into()]);
    let status = |host| app.send("GET", "/stats", &[("host", host)], "").status;
    for host in ["localhost", "LOCALHOST:1", "127.0.0.1:7878", "[::1]:7878", "proxy.example:80"] {
        assert_eq!(status(host), 200, "{host}");
    }
    for host in ["other.example:7878", "localhost.other.example", "127.0.0.1.other.example", ""] {
        assert_eq!(status(host), 403, "{host}");
    }
}

#[test]
fn without_a_key_other_sites_can_neither_write_nor_read() {
    let app = App::new();
    for origin in ["https://other.example", "http://localhost:3000", "null"] {
        let reply = app.send("POST", "/documents", &[LOCAL, ("origin", origin)], TITLES);
        reply.assert_refused(403, "forbidden");
        assert!(!reply.headers.contains_key("access-control-allow-origin"));
    }
    assert_eq!(app.documents(), 0);
    let fetch = |kind| {
        let headers = [LOCAL, ("sec-fetch-site", "cross-site"), ("sec-fetch-dest", kind)];
        app.send("GET", "/stats", &headers, "").status
    };
    assert_eq!([fetch("script"), fetch("iframe"), fetch("document")], [403, 403, 200]);
    app.send("POST", "/documents", &[LOCAL, ("origin", "http://localhost:7878")], TITLES).ok();
}

#[test]
fn an_allowed_origin_gets_cors_headers() {
    let site = "https://search.example";
    let app = App::configured(|config| config.access.allow_origin = vec![site.into()]);
    let preflight = [LOCAL, ("origin", site), ("access-control-request-method", "PUT")];
    let reply = app.send("OPTIONS", "/settings", &preflight, "");
    assert_eq!(reply.status, 200);
    assert_eq!(reply.headers["access-control-allow-origin"], site);
    app.send("GET", "/stats", &[LOCAL, ("origin", site)], "").ok();
    let other = app.send("GET", "/stats", &[LOCAL, ("origin", "https://other.example")], "");
    other.assert_refused(403, "forbidden");
}

#[test]
fn settings_that_would_protect_nothing_are_refused() {
    let key = |key: &str| Some(key.to_owned());
    for access in [
        Access { api_key: key(""), ..Access::default() },
        Access { read_key: key("alone"), ..Access::default() },
        Access { api_key: key("same"), read_key: key("same"), ..Access::default() },
        Access { allow_origin: vec!["*".into()], ..Access::default() },
        Access { allow_origin: vec!["https://search.example/".into()], ..Access::default() },
    ] {
        assert_eq!(access.validate().unwrap_err().code, synonymy::Code::InvalidParameter);
    }
}
