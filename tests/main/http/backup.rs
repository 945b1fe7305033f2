//! `/backup` and `/restore`.

use super::{App, gzip, many_titles};

#[test]
fn a_restored_backup_gives_the_same_answers() {
    let app = App::with_titles();
    app.post("/documents?collection=lab", many_titles(200_000)).ok();
    app.put("/settings", r#"{"stop_words": {"add": ["gold"]}}"#).ok();
    let backup = app.get("/backup").body;

    let copy = App::new();
    let restored = copy.post("/restore", gzip(&backup)).ok();
    assert_eq!(restored["collections"].as_array().unwrap().len(), 2);
    for uri in ["/synonyms?word=decay", "/settings", "/documents?collection=lab", "/backup"] {
        assert_eq!(copy.get(uri).body, app.get(uri).body, "{uri}");
    }
}

#[test]
fn a_restore_neither_overwrites_nor_takes_a_part_for_the_whole() {
    let app = App::with_titles();
    app.post("/documents?collection=lab", "Proton decay").ok();
    let backup = app.get("/backup").body;
    app.delete("/collections/lab").ok();

    app.post("/restore", backup.clone()).assert_refused(409, "collection_exists");
    let cut = backup.slice(..backup.len() - 10);
    app.post("/restore?collection=lab", cut).assert_refused(400, "malformed_input");
    app.get("/stats?collection=lab").assert_refused(404, "unknown_collection");
    assert_eq!(app.post("/restore?collection=lab", backup).ok()["collections"][0]["documents"], 1);
}
