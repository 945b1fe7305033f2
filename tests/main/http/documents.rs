//! `/documents`

use serde_json::json;

use super::{App, Reply, TITLES, gzip, many_titles};

fn post_form(app: &App, parts: &[(&str, &[u8])], end: &str) -> Reply {
    let mut body = Vec::new();
    for (disposition, content) in parts {
        let head = format!("--cut\r\nContent-Disposition: form-data; {disposition}\r\n\r\n");
        body.extend([head.as_bytes(), content, b"\r\n"].concat());
    }
    body.extend(end.as_bytes());
    app.send("POST", "/documents", &[("content-type", "multipart/form-data; boundary=cut")], body)
}

#[test]
fn titles_are_stored_under_curls_default_type_and_a_retry_changes_nothing() {
    let app = App::new();
    let form = [("content-type", "application/x-www-form-urlencoded")];
    assert_eq!(
        app.send("POST", "/documents", &form, TITLES).ok(),
        json!({
            "added": 6, "replaced": 0, "duplicates": 0, "version": 1, "skipped": 0,
            "sources": [{"format": "text", "field": null, "records": 6, "skipped": 0, "problems": []}],
        })
    );
    let again = app.post("/documents", TITLES).ok();
    assert_eq!([&again["added"], &again["duplicates"], &again["version"]], [0, 6, 1]);
}

#[test]
fn an_id_with_slashes_can_be_read_replaced_and_deleted() {
    let app = App::with_titles();
    let before = app.get("/synonyms?word=decay").ok();
    app.post("/documents", r#"{"id": "10.1/a/b", "title": "Proton decay"}"#).ok();
    let replaced = app.post("/documents", r#"{"id": "10.1/a/b", "title": "Muon decay"}"#).ok();
    assert_eq!(replaced["replaced"], 1);
    for path in ["/documents/10.1/a/b", "/documents/10.1%2Fa%2Fb"] {
        assert_eq!(app.get(path).ok(), json!({"id": "10.1/a/b", "title": "Muon decay"}));
    }
    assert_eq!(app.delete("/documents/10.1/a/b").ok(), json!({"deleted": 1, "version": 4}));
    assert_eq!(app.get("/synonyms?word=decay").ok(), before);
    app.get("/documents/10.1/a/b").assert_refused(404, "unknown_document");
    app.delete("/documents/10.1/a/b").assert_refused(404, "unknown_document");
}

#[test]
fn a_malformed_request_names_its_line_and_stores_nothing() {
    let app = App::new();
    let reply = app.post("/documents?collection=new", "{\"title\": \"One\"}\n{\"title\": oops}\n");
    reply.assert_refused(400, "malformed_input");
    assert_eq!(reply.problem()["line"], 2);
    app.get("/stats?collection=new").assert_refused(404, "unknown_collection");
}

#[test]
fn the_declared_type_and_charset_are_binding() {
    let app = App::new();
    for kind in ["application/json", "application/x-ndjson", "application/vnd.csl+json"] {
        let reply = app.send("POST", "/documents", &[("content-type", kind)], TITLES);
        reply.assert_refused(400, "malformed_input");
    }
    let latin = [("content-type", "text/plain; charset=ISO-8859-1")];
    app.send("POST", "/documents", &latin, &b"Sj\xf6gren syndrome"[..]).ok();
    assert!(app.get("/documents").text().contains("Sjögren syndrome"));
}

#[test]
fn the_dump_is_taken_back_unchanged() {
    let app = App::new();
    assert_eq!(app.get("/documents").text(), "");
    app.post("/documents", gzip(many_titles(200_000))).ok();
    app.post("/documents", r#"{"id": "d", "descriptors": ["beta decay", "tritium"]}"#).ok();
    let dump = app.get("/documents");
    assert_eq!(dump.text().lines().count() as u64, app.documents());
    let kind = [("content-type", dump.headers["content-type"].to_str().unwrap())];
    app.send("POST", "/documents?collection=copy", &kind, dump.body.clone()).ok();
    assert_eq!(app.get("/documents?collection=copy").body, dump.body);
}

#[test]
fn a_cut_gzip_file_stores_nothing() {
    let app = App::new();
    let mut file = gzip(TITLES);
    file.truncate(file.len() - 4);
    app.post("/documents", file).assert_refused(400, "malformed_input");
    assert_eq!(app.documents(), 0);
}

#[test]
fn emptying_needs_all_and_keeps_the_settings() {
    let app = App::with_titles();
    let settings = app.put("/settings", r#"{"stop_words": {"add": ["gold"]}}"#).ok();
    app.delete("/documents").assert_refused(400, "invalid_parameter");
    app.delete("/documents?all=false").assert_refused(400, "invalid_parameter");
    assert_eq!(app.delete("/documents?all=true").ok()["deleted"], 6);
    assert_eq!(app.documents(), 0);
    assert_eq!(app.get("/settings").ok(), settings);
}

#[test]
fn the_files_of_a_form_are_each_read_by_their_content() {
    let app = App::new();
    let parts = [
        (r#"name="f"; filename="list.csv""#, &gzip(TITLES)[..]),
        (r#"name="f"; filename="items.txt""#, br#"[{"title": "Proton decay"}]"#),
    ];
    let reply = post_form(&app, &parts, "--cut--\r\n").ok();
    assert_eq!(reply["added"], 7);
    let read = |n: usize| ["file", "format"].map(|name| reply["sources"][n][name].clone());
    assert_eq!([read(0), read(1)], [["list.csv", "text"], ["items.txt", "json"]]);
}

#[test]
fn a_form_is_stored_whole_or_not_at_all() {
    let app = App::new();
    let good = (r#"name="f"; filename="good.txt""#, TITLES.as_bytes());
    let pdf = post_form(&app, &[good, (r#"name="f"; filename="a.pdf""#, b"%PDF-1.7")], "--cut--");
    pdf.assert_refused(415, "unsupported_format");
    assert_eq!(pdf.problem()["file"], "a.pdf");
    let option = post_form(&app, &[good, (r#"name="format""#, b"csv")], "--cut--");
    option.assert_refused(400, "unknown_parameter");
    post_form(&app, &[good], "").assert_refused(400, "malformed_input");
    post_form(&app, &[], "--cut--").assert_refused(400, "malformed_input");
    assert_eq!(app.documents(), 0);
}
