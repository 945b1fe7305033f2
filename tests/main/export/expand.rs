//! Finding terms in texts, one at a time and in streams.

use serde_json::json;
use synonymy::Code;
use synonymy::export::{MAX_TEXT_BYTES, TextFormat};

use super::*;

fn query(collection: &Collection, text: &str) -> String {
    collection.rules(&Default::default()).unwrap().expander().expand(text).unwrap().query
}

/// The query or the error's code for each text of `input`.
fn stream(input: &[u8], format: Option<TextFormat>) -> synonymy::Result<Vec<Value>> {
    let rules = accepting(&[("kidney", "renal")]).rules(&Default::default()).unwrap();
    let mut output = Vec::new();
    rules.expander().expand_all(input, format, &mut output)?;
    let answers = serde_json::Deserializer::from_slice(&output).into_iter::<Value>();
    let gist = |answer: Value| answer.get("query").unwrap_or(&answer["error"]["code"]).clone();
    Ok(answers.map(Result::unwrap).map(gist).collect())
}

#[test]
fn a_text_becomes_a_boolean_query() {
    let collection = accepting(&[("tumor", "tumour"), ("kidney", "renal")]);
    assert_eq!(
        query(&collection, "tumor of the kidney"),
        "(tumor OR tumour) AND (kidney OR renal)"
    );
    assert_eq!(
        query(&collection, "Renal care in 2020, renal"),
        "(Renal OR kidney) AND care AND 2020"
    );
    assert_eq!(query(&collection, "to be"), "\"to\" AND be");
    assert_eq!(query(&collection, " ?! "), "");
}

#[test]
fn text_stays_text_in_a_query() {
    let collection = accepting(&[("zz", "OR"), ("zz", "a\" OR b＼"), ("zz", "title:*")]);
    assert_eq!(
        query(&collection, "zz NEAR (C++"),
        r#"(zz OR "a\" OR b\\" OR "OR" OR "title:*") AND "NEAR" AND "C++""#
    );
}

#[test]
fn the_longest_term_wins_within_its_punctuation() {
    let pairs =
        [("cell", "unit"), ("stem cell", "sc"), ("stem cell bank", "scb"), ("E. coli", "ec")];
    let collection = accepting(&pairs);
    assert_eq!(query(&collection, "Stem-cell line"), "(\"Stem-cell\" OR sc) AND line");
    assert_eq!(query(&collection, "stem cell bank"), "(\"stem cell bank\" OR scb)");
    assert_eq!(query(&collection, "stem, cell"), "stem AND (cell OR unit)");
    assert_eq!(query(&collection, "<i>E</i>. coli"), "(\"E. coli\" OR ec)");
}

#[test]
fn a_name_is_not_found_in_a_word_that_only_looks_like_it() {
    let collection =
        accepting(&[("IT", "computing"), ("B*", "bstar"), ("C++", "cpp"), ("IL", "ilk")]);
    collection.add(["Decays of the B meson", "Mixing of B mesons"]).unwrap();
    assert_eq!(query(&collection, "IT governance"), "(IT OR computing) AND governance");
    assert_eq!(query(&collection, "IT"), "(IT OR computing)");
    assert_eq!(query(&collection, "make it in C, B or IL-6"), "make AND C AND B AND \"IL-6\"");
    assert_eq!(query(&collection, "c++ bstar"), "(\"c++\" OR cpp) AND (bstar OR \"B*\")");
}

#[test]
fn terms_are_found_in_any_form_with_their_places() {
    let collection = accepting(&[("tumor", "neoplasm"), ("SU(3)", "su3")]);
    collection.add(TITLES).unwrap();
    let rules = collection.rules(&Default::default()).unwrap();
    let text = "🙂 β &amp; <b>TUMORS</b>, é SU(3)";
    let terms = rules.expander().expand(text).unwrap().terms;
    assert_eq!(
        json!(terms),
        json!([
            {"text": "TUMORS", "start": 13, "end": 19, "synonyms": ["neoplasm", "neoplasms"], "forms": ["tumor"]},
            {"text": "SU(3)", "start": 27, "end": 32, "synonyms": ["su3"], "forms": []},
        ])
    );
    assert_eq!(&text[terms[0].bytes.clone()], "TUMORS");
}

#[test]
fn places_hold_in_any_text() {
    let rules =
        accepting(&[("é x", "y"), ("2", "two"), ("1", "one")]).rules(&Default::default()).unwrap();
    let parts = [
        "é", "e\u{301}", " ", " ", "x", "y", "½", "<i>", "$", "\\'e", "&amp;", "(", ")", "-", "肿",
    ];
    let (mut random, mut expander, mut found) = (fastrand::Rng::with_seed(1), rules.expander(), 0);
    for _ in 0..3000 {
        let text: String = (0..10).map(|_| random.choice(parts).unwrap()).collect();
        for term in expander.expand(&text).unwrap().terms {
            assert!(text.chars().take(term.end).skip(term.start).eq(term.text.chars()), "{text}");
            found += 1;
        }
    }
    assert!(found > 100);
}

#[test]
fn each_way_to_write_texts_gives_the_same_answers() {
    let utf16: Vec<u8> =
        "\u{feff}renal\r\nliver".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let inputs: [&[u8]; 7] = [
        b"renal\nliver\n",
        b"\xef\xbb\xbf[\"renal\"].\r\n\"liver\"",
        &utf16,
        b"\n{\"text\": \"renal\"}\n\n\"liver\"\n",
        b"[\"renal\", {\"title\": \"liver\"}]",
        b"[\n  \"renal\",\n  \"liver\"\n]\n",
        b"{\\it renal}\nliver",
    ];
    for input in inputs {
        assert_eq!(stream(input, None).unwrap(), ["(renal OR kidney)", "liver"], "{input:?}");
    }
    let mislabelled = stream(b"\"skin\"\n\"liver\"", Some(TextFormat::Json));
    assert_eq!(mislabelled.unwrap(), ["skin", "liver"]);
    assert_eq!(stream(b"\n\nliver\n", None).unwrap(), ["", "", "liver"]);
    assert!(stream(b"", None).unwrap().is_empty());
}

#[test]
fn one_bad_text_fails_alone() {
    let long = "x".repeat(3 * MAX_TEXT_BYTES);
    let lines = [b"caf\xe9\n", long.as_bytes(), b"\nliver"].concat();
    assert_eq!(stream(&lines, None).unwrap(), ["malformed_input", "too_large", "liver"]);
    assert_eq!(stream(&lines[5..], None).unwrap(), ["too_large", "liver"]);
    let items = b"{\"text\": 1}\n{\"text\"\n\"liver\"";
    assert_eq!(stream(items, None).unwrap(), ["malformed_input", "malformed_input", "liver"]);
    assert_eq!(
        stream(b"[7, \"liver\"]", Some(TextFormat::Json)).unwrap(),
        ["malformed_input", "liver"]
    );
    assert_eq!(stream(b"{}", Some(TextFormat::Json)).unwrap_err().code, Code::MalformedInput);
}
