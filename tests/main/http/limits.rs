//! Large, slow and abandoned uploads, and overload.

use std::io;
use std::num::NonZeroU16;

use axum::body::{Body, Bytes};
use bytesize::ByteSize;
use serde_json::json;
use tokio::sync::mpsc::Sender;

use super::{App, TITLES, gzip, many_titles};

/// Sends `bytes` of titles and returns once the server has counted them.
fn feed(upload: &Sender<io::Result<Bytes>>, bytes: usize) {
    // The channel holds one chunk, so the last fits only when the second has been taken.
    for chunk in [many_titles(bytes).into(), "\n".into(), "\n".into()] {
        upload.blocking_send(Ok(chunk)).unwrap();
    }
}

#[test]
fn an_upload_over_the_limit_is_refused_however_it_is_sent() {
    let app = App::configured(|config| config.limits.max_upload = ByteSize::kib(100));
    let titles = many_titles(110_000);
    let refusal = json!({
        "title": "Payload Too Large", "status": 413, "code": "too_large", "limit": 102_400,
        "detail": "the upload takes more than 100.0 KiB to hold; send it in parts, or raise --max-upload",
    });
    assert_eq!(app.post("/documents", titles.clone()).problem(), refusal);
    app.post("/documents", gzip(&titles)).assert_refused(413, "too_large");
    for tiny in ["a\n".repeat(8000), json!(vec!["a"; 8000]).to_string()] {
        app.post("/documents", tiny).assert_refused(413, "too_large");
    }
    app.post("/documents", gzip(gzip(&titles))).assert_refused(415, "unsupported_format");
    let (upload, request) = app.start_upload("/documents");
    upload.blocking_send(Ok(titles.into())).unwrap();
    assert_eq!(app.finish(request).problem(), refusal);
    assert_eq!(app.documents(), 0);
}

#[test]
fn an_upload_is_not_charged_for_quoted_cells_that_are_not_kept() {
    let app = App::configured(|config| config.limits.max_upload = ByteSize::kib(100));
    let rows = (0..500).map(|row| format!("Decay {row}{}\n", ",\"\"".repeat(30)));
    let table = format!("Title{}\n{}", ",x".repeat(30), String::from_iter(rows));
    assert_eq!(app.post("/documents", table).ok()["added"], 500);
}

#[test]
fn a_slow_upload_blocks_no_small_write_and_the_next_large_one_is_shed() {
    let app = App::configured(|config| config.limits.max_transfers = NonZeroU16::MIN);
    let (upload, request) = app.start_upload("/documents");
    feed(&upload, 100_000);

    let shed = app.post("/documents", many_titles(100_000));
    assert_eq!(
        shed.problem(),
        json!({
            "title": "Service Unavailable", "status": 503, "code": "overloaded",
            "detail": "the server is at its limit of 1 transfers; try again soon",
        })
    );
    assert_eq!(shed.headers["retry-after"], "1");
    app.get("/health").ok();
    app.post("/documents", TITLES).ok();
    app.get("/synonyms?word=decay").ok();
    assert_eq!(app.documents(), 6);

    drop(upload);
    let added = app.finish(request).ok()["added"].as_u64().unwrap();
    assert_eq!(app.documents(), 6 + added);
}

#[test]
fn uploads_in_flight_share_one_budget() {
    let app = App::configured(|config| config.limits.max_upload = ByteSize::mb(1));
    // In memory these titles take half as much again as in the file.
    let slow = [(); 2].map(|()| app.start_upload("/documents"));
    slow.iter().for_each(|(upload, _)| feed(upload, 660_000));
    app.post("/documents", many_titles(600_000)).assert_refused(503, "overloaded");
    app.post("/documents", many_titles(10_000)).ok();
    for (upload, request) in slow {
        drop(upload);
        app.finish(request).ok();
    }
    app.post("/documents", many_titles(600_000)).ok();
}

#[test]
fn an_upload_that_breaks_off_or_stalls_leaves_nothing() {
    let app = App::configured(|config| config.limits.idle_timeout = NonZeroU16::new(2).unwrap());
    let (stalled, stalled_request) = app.start_upload("/documents?collection=new");
    stalled.blocking_send(Ok(many_titles(100_000).into())).unwrap();
    let (broken, broken_request) = app.start_upload("/documents?collection=new");
    feed(&broken, 300_000);
    assert!(!app.get("/metrics").text().contains("synonymy_staged_bytes 0\n"));
    broken.blocking_send(Err(io::ErrorKind::ConnectionReset.into())).unwrap();

    app.finish(broken_request).assert_refused(400, "malformed_input");
    app.finish(stalled_request).assert_refused(408, "timeout");
    app.get("/stats?collection=new").assert_refused(404, "unknown_collection");
    assert!(app.get("/metrics").text().contains("synonymy_staged_bytes 0\n"));
}

#[test]
fn a_json_body_has_a_limit_and_names_its_fault() {
    let app = App::new();
    app.put("/settings", " ".repeat(17 << 20)).assert_refused(413, "too_large");
    let problem = app.put("/settings", "{\n\"stop_words\": {\"add\": [7]}}").problem();
    assert_eq!((&problem["code"], &problem["line"]), (&json!("malformed_input"), &json!(2)));
    assert!(problem["detail"].as_str().unwrap().contains("stop_words.add[0]"));
}

#[test]
fn a_form_in_which_no_part_begins_is_refused_before_its_end() {
    let app = App::new();
    let chunks = (0..64).map(|_| io::Result::Ok(vec![0; 1 << 20]));
    let form = [("content-type", "multipart/form-data; boundary=cut")];
    let body = Body::from_stream(futures_util::stream::iter(chunks));
    let problem = app.send("POST", "/documents", &form, body).problem();
    assert_eq!(
        problem["detail"],
        "the multipart form is not usable: no part begins where one should"
    );
}
