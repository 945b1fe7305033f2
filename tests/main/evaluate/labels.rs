//! Files of labels as people save them.

use synonymy::Code;
use synonymy::evaluate::{LabelKind, LabelOptions, Labels, MAX_PAIR_BYTES, MAX_PAIRS};

use super::read;

#[track_caller]
fn pairs(file: impl AsRef<[u8]>) -> Vec<String> {
    let Labels::Pairs(pairs) = read(file).unwrap() else { panic!("read as a vocabulary") };
    pairs.iter().map(|it| format!("{} {} {:?} {:?}", it.a, it.b, it.positive, it.rating)).collect()
}

#[test]
fn every_way_of_saving_pairs_reads_the_same() {
    let expected = ["disc disk Some(true) None", "disc zinc Some(false) None"];
    for file in [
        "disc\tdisk\t1\ndisc\tzinc\t0",
        "\u{feff}a,b,positive\r\ndisc,disk,TRUE\r\ndisc,zinc,FALSE\r\n",
        "sep=;\nMy pairs;;\n\nWort eins;Wort zwei;Label\n disc ; disk ;ja\n;;\ndisc;zinc;nein\n",
        "label,id,Word 1,Word 2\nY,1,\"disc\",\"disk\"\nN,2,disc,zinc\n",
        "1,disc,disk,1.0\n2,disc,zinc,0.0\n",
        "disc,disk,synonym\ndisc,zinc,unrelated\n",
        "one,two,synonym\ndisc,disk,yes\ndisc,zinc,no\n",
        "# my pairs\ndisc, disk, yes, \"round, flat\"\ndisc, zinc, no,\n",
        "a\tb\tpositive\tcategory\ndisc\tdisk\t1\tsynonym\ndisc\tzinc\t0\t\n",
    ] {
        assert_eq!(pairs(file), expected, "{file}");
    }
    let utf16 = "\u{feff}disc\tdisk\t1\ndisc\tzinc\t0".encode_utf16().flat_map(u16::to_le_bytes);
    assert_eq!(pairs(utf16.collect::<Vec<_>>()), expected);
}

#[test]
fn a_first_line_that_may_be_a_header_is_kept_without_an_answer() {
    let read = pairs("disc,disk,yse\nray,beam,yes\ndisc,zinc,no");
    assert_eq!(read[..2], ["disc disk None None", "ray beam Some(true) None"]);
}

#[test]
fn ratings_are_found_by_name_or_place() {
    let expected = ["disc disk Some(true) Some(0.75)", "disc zinc Some(false) Some(0.0)"];
    for file in [
        "disc,disk,1,0.75\ndisc,zinc,0,0",
        "disc;disk;0,75;yes\ndisc;zinc;0;no",
        "a,b,year,label,Rating\ndisc,disk,1967,1,75%\ndisc,zinc,1967,0,0%",
    ] {
        assert_eq!(pairs(file), expected, "{file}");
    }
}

#[test]
fn ratings_need_no_answers() {
    let expected =
        ["disc disk None Some(3.5)", "ray beam None Some(1.0)", "disc zinc None Some(0.0)"];
    for file in [
        "disc,disk,3.5\nray,beam,1\ndisc,zinc,0\nfilm,layer,4",
        "Word 1,Word 2,Human (mean)\ndisc,disk,3.5\nray,beam,1\ndisc,zinc,0\nfilm,layer,4",
        "a;b;score\ndisc;disk;3,5\nray;beam;1\ndisc;zinc;0",
        "a\tb\tgold\ndisc\tdisk\t3.5\nray\tbeam\t1\ndisc\tzinc\t0\nfilm\tlayer\t4",
    ] {
        assert_eq!(pairs(file)[..3], expected, "{file}");
    }
}

#[test]
fn vocabularies_are_told_from_pairs() {
    for file in [
        "disc\tdisk\nnitric oxide\tnitrogen monoxide\tNO\nfilm\tlayer\nray\tbeam\n",
        "disc, disk, platter\nmeson => meson, pion\n",
        "@prefix s: <http://www.w3.org/2004/02/skos/core#> .\n<urn:x> s:prefLabel \"disc\"; s:altLabel \"disk\" .",
    ] {
        let Labels::Vocabulary(vocabulary) = read(file).unwrap() else { panic!("{file}") };
        assert_eq!(vocabulary.concepts[0].labels[..2], ["disc", "disk"]);
    }
}

#[test]
fn an_unclear_file_asks_for_the_option() {
    let file = "nitric oxide,nitrogen monoxide,NO";
    assert_eq!(read(file).unwrap_err().facts["parameter"], "labels");
    let read_as =
        |kind| Labels::read(file.as_bytes(), &LabelOptions { labels: Some(kind), charset: None });
    assert!(matches!(read_as(LabelKind::Pairs), Ok(Labels::Pairs(_))));
    assert!(matches!(read_as(LabelKind::Vocabulary), Ok(Labels::Vocabulary(_))));
}

#[test]
fn a_bad_table_is_refused_with_its_cause() {
    for (file, cause) in [
        (" \n", "the labels are empty"),
        ("disc,disk,1\nray,beam,1\n\n\ndisc,zinc,maybe", "line 5: `maybe` is not yes or no"),
        ("a,b,label,rating\ndisc,disk,1,high", "line 2: `high` is not a rating"),
        (
            "ray,beam,1\nfilm,layer,1\n\"disc,disk,1\ndisc,zinc,0",
            "line 3: a word spans several lines",
        ),
        ("disc,disk,9.5,3\ndisc,zinc,2.5,4\nray,beam,7,2", "no column says whether"),
    ] {
        let error = read(file).unwrap_err();
        assert_eq!(error.code, Code::MalformedInput);
        assert!(error.detail.starts_with(cause), "{error}");
    }
}

#[test]
fn pairs_have_limits() {
    let line = "disc,disk,1\n";
    assert_eq!(pairs(line.repeat(MAX_PAIRS)).len(), MAX_PAIRS);
    for lines in [MAX_PAIRS + 1, MAX_PAIR_BYTES / line.len() + 1] {
        assert_eq!(read(line.repeat(lines)).unwrap_err().code, Code::TooLarge);
    }
}
