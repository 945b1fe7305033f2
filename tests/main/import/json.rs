//! JSON and JSON Lines.

use super::*;

#[test]
fn items_come_alone_in_arrays_in_objects_and_in_lines() {
    let inputs = [
        r#"["a", {"title": "b"}]"#,
        r#"{"documents": ["a", "b"]}"#,
        r#"{"headlines": ["a", "b"], "errors": []}"#,
        r#"{"title": "My library", "items": [{"title": "a"}, "b"]}"#,
        r#"{"title": "My search", "results": [{"title": "a"}, "b"]}"#,
        r#"{"tags": ["x"], "message": {"found": [{"title": ["a"]}, {"Title": "b"}]}}"#,
        "{\"items\": [\"a\"]}\n{\"items\": [\"b\"]}",
        "{\"authors\": [\"x\"], \"title\": \"a\"}\n\n\"b\"\n",
        "\"a\"\n{\"title\": \"b\"}",
        "\"\\u0061\"\n\"b\"",
        "{\n  \"title\": \"a\"\n}\n{\n  \"title\": \"b\"\n}",
    ];
    for input in inputs {
        assert_eq!(read(input).titles(), ["a", "b"], "{input}");
    }
    assert_eq!(read(r#"{"title": "a", "references": [{"title": "b"}]}"#).titles(), ["a"]);
    assert_eq!(read("[]").documents, []);
}

#[test]
fn a_dump_reads_back_unchanged() {
    let first = read(
        r#"["Beta  decay", {"id": 7, "title": "a"}, {"id": " A/b ", "title": "a"},
            {"id": "https://doi.org/10.5555/X", "title": "a"}, {"id": "2101.00003", "title": "a"},
            {"descriptors": ["heavy  water", "", "D2O"]}, {"id": "t", "text": "One\ntwo.\n\n\nThree."}]"#,
    );
    assert_eq!(first.ids(), ["", "7", " A/b ", "https://doi.org/10.5555/X", "2101.00003", "", "t"]);
    assert_eq!(first.documents[5].descriptors, ["heavy water", "D2O"]);
    assert_eq!(first.documents[6].text, "One two.\n\nThree.");
    let lines: Vec<_> =
        first.documents.iter().map(|document| json!(document).to_string()).collect();
    assert_eq!(read(lines.join("\n")).documents, first.documents);
    for (line, document) in lines.iter().zip(first.documents) {
        assert_eq!(read(line).documents, [document]);
    }
}

#[test]
fn only_our_own_items_keep_a_local_id() {
    let cases = [
        (json!({"id": "mine", "year": 2020}), "mine"),
        (json!({"id": "ITEM-1", "type": "article-journal"}), ""),
        (json!({"id": 1, "issued": {}}), ""),
        (json!({"id": "ITEM-1", "DOI": "10.5555/A<1>"}), "10.5555/a<1>"),
        (json!({"id": "2101.00003v2", "categories": "hep-th"}), "arxiv:2101.00003"),
        (
            json!({"id": "http://arxiv.org/abs/hep-th/9901001v1", "summary": ""}),
            "arxiv:hep-th/9901001",
        ),
        (json!({"id": "https://openalex.org/W12", "doi": null}), "openalex:W12"),
    ];
    for (mut item, id) in cases {
        item["title"] = "a".into();
        assert_eq!(read(item.to_string()).ids(), [id], "{item}");
    }
}

#[test]
fn an_unknown_member_changes_nothing() {
    for id in
        [json!(null), json!(" "), json!("a/b"), json!("a\"b"), json!(7), json!("doi:10.5555/a")]
    {
        for title in [json!(null), json!(""), json!(" a\n b"), json!("\"é\"")] {
            let bare = json!([{"id": id, "title": title}]).to_string();
            let more = json!([{"id": id, "title": title, "year": 1}]).to_string();
            assert_eq!(read(&bare), read(more), "{bare}");
        }
    }
}

#[test]
fn fields_can_be_named() {
    let options = json!({"field": "meta.name", "id_field": "n"});
    let read = with(options, r#"[{"n": 4, "title": "x", "meta": {"name": "a"}}, {"title": "y"}]"#)
        .unwrap();
    assert_eq!((read.titles(), read.ids(), read.source.skipped), (vec!["a"], vec!["4"], 1));
    let read = with(json!({"field": "text"}), r#"{"text": "a"}"#).unwrap();
    assert_eq!(read.documents, [Document::titled("a")]);
    let two = r#"{"old": ["a"], "new": ["b"]}"#;
    assert!(refused(two).detail.contains("`old` and `new`"));
    assert_eq!(with(json!({"field": "new"}), two).unwrap().titles(), ["b"]);
    assert_eq!(refused(r#"[{"name": "a", "year": 1}]"#).facts["fields"], json!(["name", "year"]));
}

#[test]
fn an_item_without_a_title_is_skipped_with_its_place() {
    let read =
        read("{\"authors\": [\"x\"]}\n\n{\"title\": \"a\"}\n{\"id\": 1, \"title\": null}\n\" \"");
    assert_eq!(
        (read.titles(), read.skipped()),
        (vec!["a"], vec![(1, Some(1)), (4, Some(3)), (5, Some(4))])
    );
    let many = super::read(json!(vec![""; 100]).to_string()).source;
    assert_eq!((many.skipped, many.problems.len()), (100, import::MAX_PROBLEMS));
}

#[test]
fn broken_json_is_an_error_with_its_line() {
    let cases = [
        ("{\"title\": \"a\"}\n{\"title\": \"b\"\n{\"title\": \"c\"}\n", 2),
        ("{\"title\": \"a\"}\n{\"title\": \"b}\n{\"title\": \"c\"}\n", 2),
        ("{\"title\": \"a\"}\n{\"title\": \n", 2),
        ("{\"title\": \"a\"}\nBeta decay\n", 2),
        ("title\": \"a\"}\n{\"title\": \"b\"}", 1),
        ("[\n  \"a\",\n  {\n    \"title\": b\n  }\n]", 4),
        ("[\n\"a\"\n\"b\"]", 3),
        ("[\"a\",\n]", 2),
        ("[\"a\", \"b\"", 1),
        ("[\"a", 1),
        ("[\"a\"; \"b\"]", 1),
        ("['a', 'b']", 1),
        ("{'title': 'a'}", 1),
        ("{title: \"a\"}", 1),
        ("[1, 2]", 1),
        ("[\"a\",\n[\"b\"]]", 2),
        ("```json\n[\n\"a\"\n]\n```", 1),
        ("// exported\n{\"title\": \"a\"}", 1),
        (r#"{"title": 5}"#, 1),
        (r#"{"title": ["a", "b"]}"#, 1),
        (r#"{"title": "a", "id": true}"#, 1),
        (r#"{"title": "a", "id": 123456789012345678901234}"#, 1),
        (r#"{"descriptors": "a"}"#, 1),
        (r#"{"title": "\ud800"}"#, 1),
    ];
    for (input, line) in cases {
        let error = with(json!({}), input).expect_err(input);
        assert_eq!(place(&error), (Code::MalformedInput, Some(line)), "{input}: {error}");
    }
}
