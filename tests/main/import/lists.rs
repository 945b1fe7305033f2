//! Plain lists, and the titles that look like something else.

use super::*;

const AWKWARD: &[&str] = &[
    r"{\it Ab initio} study of iron",
    "{Phi}X174: a model",
    "{Unclosed brace",
    "[Article in German]",
    "[\"New pill!\"--what newspapers write].",
    "[\"Bis\" as an inhibitor]",
    "[1] Notes",
    "[[n,k,d]] codes",
    "\"Wholly quoted\"",
    "\"Quoted\" at the start",
    "\"Never closed",
    "@home (a study of volunteers)",
    "@article usage in tweets",
    "#hashtags, counted",
    "PT symmetry in optics",
    "VR for surgeons",
    "TY Cobb - a life",
    "REACTIONS ON AL,TI,AU,PT,CU",
    "Author, title, and abstract of a paper",
    "Cats, dogs",
    "Annual report, 2019",
    "Neutron pickup from Pt-194,Pt-196",
    "The (n,p) reaction",
    "One; two",
    "<i>E. coli</i> in soil",
    "1984",
];

#[test]
fn awkward_titles_are_a_list_in_any_order() {
    let pairs = AWKWARD
        .iter()
        .flat_map(|&a| AWKWARD.iter().filter(move |&&b| a != b).map(move |&b| vec![a, b]));
    for titles in pairs.chain(AWKWARD.iter().map(|&title| vec![title])).chain([AWKWARD.to_vec()]) {
        let read = with(json!({}), titles.join("\n"))
            .unwrap_or_else(|error| panic!("{titles:?}: {error}"));
        assert_eq!((read.source.format, read.titles()), (Format::Text, titles));
    }
}

#[test]
fn white_space_is_collapsed_and_blank_lines_are_no_records() {
    let read = read(" Beta \u{a0}decay\t\n\n  \nGold\x0c foil\n\x1a");
    assert_eq!((read.titles(), read.source.skipped), (vec!["Beta decay", "Gold foil"], 0));
    assert_eq!(super::read("").documents, []);
}

#[test]
fn options_are_binding() {
    assert_eq!(
        with(json!({"format": "text"}), "id,title\n[]").unwrap().titles(),
        ["id,title", "[]"]
    );
    for format in ["json", "jsonl", "csv", "tsv", "xlsx", "ris", "medline", "wos", "bibtex"] {
        assert!(with(json!({"format": format}), fixture("papers.txt")).is_err(), "{format}");
    }
    for name in EXPORTS.iter().map(|export| export.0).chain(["papers.txt", "list.xlsx"]) {
        assert_eq!(
            with(json!({"field": "x"}), fixture(name)).unwrap_err().code,
            Code::NoTitleField,
            "{name}"
        );
        assert_eq!(
            with(json!({"id_field": "x"}), fixture(name)).unwrap_err().code,
            Code::InvalidParameter
        );
    }
    let declared = ImportOptions { declared_json: true, ..Default::default() };
    let error = stream(&b"Beta decay"[..], &declared).unwrap_err();
    assert_eq!(place(&error), (Code::MalformedInput, Some(1)));
    assert_eq!(stream(&b"\"Beta decay\""[..], &declared).unwrap().titles(), ["Beta decay"]);
}
