//! `/export`, `/export/report` and `/expand`

use futures_util::{StreamExt, stream};
use serde_json::json;
use synonymy::review::Decision;

use super::*;

fn accept(app: &App, a: &str, b: &str) {
    app.engine.create("default").unwrap().decide(vec![Decision::accept(a, b)]).unwrap();
}

fn with_a_rule(app: App) -> App {
    accept(&app, "kidney", "renal");
    app
}

#[test]
fn a_download_says_how_much_it_left_out() {
    let app = with_a_rule(App::new());
    accept(&app, "C++", "cpp");
    let file = app.get("/export?format=elasticsearch");
    assert_eq!(file.ok()["synonyms_set"][0]["synonyms"], "kidney, renal");
    assert_eq!([&file.headers["x-rules"], &file.headers["x-left-out"]], ["1", "1"]);
    assert_eq!(file.headers["link"], "<export/report?format=elasticsearch>; rel=\"describedby\"");
    let reason = "the engine may drop the `+` of `C++`, and match other text";
    assert_eq!(
        app.get("/export/report?format=elasticsearch").ok(),
        json!({"rules": 1, "left_out": [{"a": "C++", "b": "cpp", "reason": reason}]})
    );
}

#[test]
fn the_etag_changes_with_the_file_alone() {
    let app = with_a_rule(App::new());
    let (file, head) = (app.get("/export"), app.send("HEAD", "/export", &[], ""));
    let tag = file.headers["etag"].to_str().unwrap();
    assert_eq!((head.status, head.text(), &head.headers["etag"]), (200, "", &file.headers["etag"]));
    assert_eq!(head.headers["content-length"], file.body.len().to_string());

    let known = format!("\"other\", W/{tag}");
    let poll = || app.send("GET", "/export", &[("if-none-match", &known)], "");
    app.post("/documents", TITLES).ok();
    assert_eq!((poll().status, poll().text()), (304, ""));
    accept(&app, "decay", "disintegration");
    assert_eq!(poll().status, 200);
}

#[test]
fn bad_options_are_refused() {
    let app = App::new();
    for query in ["format=xml", "min_confidence=2", "min_confidence=NaN", "min_count=0"] {
        app.get(&format!("/export?{query}")).assert_refused(400, "invalid_parameter");
        app.post(&format!("/expand?{query}"), "x").assert_refused(400, "invalid_parameter");
    }
    app.get("/export?collection=other").assert_refused(404, "unknown_collection");
    assert_eq!(app.get("/export?format=meilisearch&min_confidence=0.5").ok(), json!({}));
}

#[test]
fn one_text_gets_one_object() {
    let app = with_a_rule(App::new());
    assert_eq!(
        app.post("/expand", r#"{"id": 7, "text": "A kidney"}"#).ok(),
        json!({"id": 7, "query": "(kidney OR renal)", "terms": [
            {"text": "kidney", "start": 2, "end": 8, "synonyms": ["renal"], "forms": []},
        ]})
    );
    let declared = [("content-type", "application/json")];
    app.send("POST", "/expand", &declared, "kidney").assert_refused(400, "malformed_input");
}

/// Starts `/expand` on a body that is what goes into the channel.
async fn expanding(app: &App, first: &'static str) -> (mpsc::Sender<io::Result<Bytes>>, Body) {
    let (sender, mut chunks) = mpsc::channel(1);
    sender.send(Ok(first.into())).await.unwrap();
    let body = Body::from_stream(stream::poll_fn(move |context| chunks.poll_recv(context)));
    let reply = app.router.clone().oneshot(Request::post("/expand").body(body).unwrap());
    (sender, reply.await.unwrap().into_body())
}

#[test]
fn a_stream_is_answered_as_it_arrives() {
    let app = with_a_rule(App::new());
    app.runtime.block_on(async {
        let (texts, answers) = expanding(&app, "kidney\nli").await;
        let mut answers = answers.into_data_stream();
        let query = |line: Bytes| serde_json::from_slice::<Value>(&line).unwrap()["query"].clone();
        assert_eq!(query(answers.next().await.unwrap().unwrap()), "(kidney OR renal)");
        texts.send(Ok("ver\n".into())).await.unwrap();
        assert_eq!(query(answers.next().await.unwrap().unwrap()), "liver");
        drop(texts);
        assert!(answers.next().await.is_none());
    });
}

#[test]
fn a_client_may_send_everything_before_it_reads() {
    let app = with_a_rule(App::new());
    app.runtime.block_on(async {
        let (texts, answers) = expanding(&app, "kidney\n").await;
        for _ in 0..30 {
            texts.send(Ok("A long title on renal failure\n".repeat(1000).into())).await.unwrap();
        }
        drop(texts);
        let answers = to_bytes(answers, usize::MAX).await.unwrap();
        assert_eq!(answers.iter().filter(|&&byte| byte == b'\n').count(), 30_001);
    });
}
