use synonymy::Code;
use synonymy::import::vocabulary::{Vocabulary, VocabularyFormat, read};

pub const TURTLE: &str = r#"# Particles
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
<#all> a skos:ConceptScheme ; skos:prefLabel "Particles"@en ; skos:altLabel "Zoo"@en .
<#pion> skos:hiddenLabel "pi-meson" ; skos:altLabel "pi meson"@en-GB ; skos:prefLabel "pion"@en ;
    skos:broader <#meson> .
<#meson> skos:prefLabel "meson"@en, "méson"@fr ; skos:narrower <#pion> .
"#;

pub const XML: &str = r##"<?xml version="1.0"?>
<!DOCTYPE rdf:RDF [<!ENTITY skos "http://www.w3.org/2004/02/skos/core#">]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:skos="&skos;">
  <skos:Concept rdf:about="#pion" xml:lang="en">
    <skos:hiddenLabel>pi-meson</skos:hiddenLabel>
    <skos:prefLabel>pion</skos:prefLabel>
    <skos:altLabel>pi
      meson</skos:altLabel>
    <skos:broader rdf:resource="#meson"/>
  </skos:Concept>
  <skos:Concept rdf:about="#meson">
    <skos:prefLabel xml:lang="en">meson</skos:prefLabel>
    <skos:prefLabel xml:lang="fr">méson</skos:prefLabel>
  </skos:Concept>
</rdf:RDF>
"##;

fn parsed(file: &str) -> Vocabulary {
    read(file.as_bytes(), None).unwrap()
}

fn concepts(file: &str) -> Vec<String> {
    parsed(file).concepts.iter().map(|it| it.labels.join("|")).collect()
}

#[test]
fn tabs_part_labels_that_may_hold_commas() {
    let file = "# a note\n1,2-diol\tglycol\t\t\n\n\"Anemia, Sickle\"\tHbS\nalone, with a comma\n";
    assert_eq!(concepts(file), ["1,2-diol|glycol", "Anemia, Sickle|HbS", "alone, with a comma"]);
    assert_eq!(parsed(file).format, VocabularyFormat::Tsv);
}

#[test]
fn solr_files_have_escapes_arrows_and_comments() {
    let file =
        "# a\tnote\n1\\,2-diol,\tglycol,\n  \n\\#1, C#, a\\=>b # why\ni-pod, i pod => ipod\n";
    assert_eq!(concepts(file), ["1,2-diol|glycol", "#1|C#|a=>b"]);
    let rule = &parsed(file).one_way[0];
    assert_eq!((rule.from.join("|"), rule.to.join("|")), ("i-pod|i pod".into(), "ipod".into()));
}

#[test]
fn a_spreadsheet_of_labels_is_read_and_one_of_pairs_is_refused() {
    let file = "\"Anemia, Sickle\",HbS,,\n\"5\"\" disk\", 5\" floppy\n";
    assert_eq!(concepts(file), ["Anemia, Sickle|HbS", "5\" disk|5\" floppy"]);
    let pairs = "a,b,relation,one_way\ndecay,decline,synonym,false\n";
    assert_eq!(read(pairs.as_bytes(), None).unwrap_err().code, Code::UnsupportedFormat);
}

#[test]
fn skos_is_read_by_language_in_every_syntax() {
    assert_eq!(concepts(TURTLE), ["pion|pi meson|pi-meson", "meson", "méson"]);
    let vocabulary = parsed(TURTLE);
    let [link] = &vocabulary.one_way[..] else { panic!("{vocabulary:?}") };
    assert_eq!((&*link.from[0], &*link.to[0], link.narrower), ("meson", "pion", true));
    assert_eq!(vocabulary.concepts[2].language.as_deref(), Some("fr"));
    assert_eq!(parsed(XML), vocabulary);

    let triple =
        |label| format!("<urn:x> <http://www.w3.org/2004/02/skos/core#altLabel> \"{label}\" .\n");
    assert_eq!(concepts(&(triple("a") + &triple("b"))), ["a|b"]);
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    for file in [TURTLE, XML, "# note\na, b\nc => d\n", "a\tb\nc\td\n"] {
        let windows = format!("\u{feff}{}", file.replace('\n', "\r\n"));
        assert_eq!(parsed(&windows), parsed(file));
        let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(read(&wide[..], None).unwrap(), parsed(file));
    }
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    for [open, close] in [["[ <urn:p> ", "]"], ["(", ")"]] {
        let nested = format!("<urn:x> <urn:p> {}1{} .", open.repeat(30_000), close.repeat(30_000));
        assert_eq!(parsed(&format!("{TURTLE}\n{nested}")), parsed(TURTLE));
    }
}

#[test]
fn errors_name_the_line() {
    let nested = XML.replace("]>", "\n<!ENTITY twice \"&skos;&skos;\">]>");
    for (file, line) in [
        ("a, b\n\nc => d => e\n", 3),
        ("a, b\n => c\n", 2),
        ("a, b\n\"c, d\n", 2),
        (&TURTLE.replace("<#meson> skos:pref", "<#meson> unknown:pref"), 6),
        (&XML.replace("pion</skos:prefLabel>", "pion</skos:label>"), 6),
        (&nested, 3),
    ] {
        let error = read(file.as_bytes(), None).unwrap_err();
        assert_eq!(
            (error.code, &error.facts["line"]),
            (Code::MalformedInput, &line.into()),
            "{error}"
        );
    }
    assert_eq!(read(&br#"{"@graph": []}"#[..], None).unwrap_err().code, Code::UnsupportedFormat);
}
