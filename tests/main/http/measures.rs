//! `/synonyms`, `/pair`, `/words` and `/analyze`.

use serde_json::json;

use super::App;

#[test]
fn six_titles_are_enough_to_find_a_synonym() {
    let reply = App::with_titles().get("/synonyms?word=DECAY&limit=1").ok();
    assert_eq!((&reply["word"], &reply["count"]), (&json!("decay"), &json!(2)));
    assert_eq!(reply["measure"], "g7");
    assert_eq!(reply["candidates"], json!([{"word": "disintegration", "score": 6.0, "count": 2}]));
}

#[test]
fn each_kind_of_missing_answer_says_which_it_is() {
    App::new().get("/synonyms?word=decay").assert_refused(404, "empty_collection");
    let app = App::with_titles();
    assert_eq!(
        app.get("/synonyms?word=decai").problem(),
        json!({
            "title": "Not Found", "status": 404, "code": "unknown_word",
            "detail": "no document holds `decai`; did you mean `decay`?",
            "word": "decai", "near": ["decay"],
        })
    );
    app.get("/synonyms?word=of").assert_refused(404, "stop_word");
    let several = app.get("/synonyms?word=beta+decay");
    several.assert_refused(400, "several_words");
    assert_eq!(several.problem()["words"], json!(["beta", "decay"]));
    app.get("/synonyms?word=decay&collection=other").assert_refused(404, "unknown_collection");
    let empty = app.get("/synonyms?word=decay&min_count=99").ok();
    assert_eq!(empty["candidates"], json!([]));
    assert!(empty["reason"].as_str().unwrap().contains("min_count"));
}

#[test]
fn an_unescaped_c_plus_plus_is_not_c() {
    let app = App::new();
    app.post("/documents", "Compilers for C++ programs\nCompilers for C programs").ok();
    for query in ["word=C++", "word=C++&limit=1", "word=C%2B%2B"] {
        assert_eq!(app.get(&format!("/synonyms?{query}")).ok()["word"], "C++");
    }
    assert_eq!(app.get("/pair?a=C++&b=C").ok()["a"], "C++");
    assert_eq!(
        app.get("/analyze?text=C++%20and%20Java+code").ok()["words"],
        json!(["c++", "java", "code"])
    );
}

#[test]
fn a_pair_has_counts_and_every_measure() {
    let pair = App::with_titles().get("/pair?a=decay&b=disintegration").ok();
    assert_eq!([&pair["n"], &pair["n_a"], &pair["n_b"], &pair["n_ab"]], [6, 2, 2, 0]);
    assert_eq!(pair["measures"].as_object().unwrap().len(), 11);
    assert_eq!(pair["measures"]["g7"], 6.0);
    assert_eq!(pair["shared"][0]["word"], "nuclei");
}

#[test]
fn a_repeated_query_sees_every_write() {
    let app = App::with_titles();
    let count = || app.get("/synonyms?word=decay").ok()["count"].clone();
    assert_eq!([count(), count()], [2, 2]);
    assert!(app.get("/metrics").text().contains("synonymy_cache_hits_total 1\n"));
    app.post("/documents", "Proton decay").ok();
    assert_eq!(count(), 3);
}

#[test]
fn a_collection_made_anew_does_not_answer_for_the_old_one() {
    let app = App::new();
    for (titles, count) in [("Beta decay", 1), ("Beta decay\nAlpha decay", 2)] {
        app.post("/documents?collection=lab", titles).ok();
        assert_eq!(app.get("/synonyms?collection=lab&word=decay").ok()["count"], count);
        app.delete("/collections/lab").ok();
    }
}

#[test]
fn completion_lists_the_commonest_words_first() {
    let app = App::with_titles();
    assert_eq!(
        app.get("/words?prefix=N").ok(),
        json!({"words": [{"word": "nuclei", "count": 4}, {"word": "neutron", "count": 2}]})
    );
    assert_eq!(app.get("/words?limit=1").ok()["words"].as_array().unwrap().len(), 1);
    app.get("/words?limit=10001").assert_refused(400, "invalid_parameter");
}

#[test]
fn analysis_says_what_is_dropped_and_why() {
    assert_eq!(
        App::new().get("/analyze?text=The+decay+of+%3Ci%3Etritium%3C/i%3E").ok(),
        json!({
            "words": ["decay", "tritium"],
            "dropped": [{"word": "the", "reason": "stop_word"}, {"word": "of", "reason": "stop_word"}],
        })
    );
}
