//! Files to documents.

mod exports;
mod json;
mod limits;
mod lists;
mod tables;
pub mod vocabularies;

use std::io::{Read, Write};
use std::path::Path;

use flate2::{Compression, write::GzEncoder};
use serde_json::{Value, json};
use synonymy::import::{self, Format, ImportOptions, Source};
use synonymy::{Batch, Code, Document, Error};

/// The same three papers in every format that gives ids.
const EXPORTS: [(&str, Format, &str); 9] = [
    ("papers.csv", Format::Csv, "Title"),
    ("papers.tsv", Format::Tsv, "TI"),
    ("papers.xlsx", Format::Xlsx, "Title"),
    ("papers.ris", Format::Ris, "TI"),
    ("papers.nbib", Format::Medline, "TI"),
    ("papers.wos", Format::Wos, "TI"),
    ("papers.bib", Format::Bibtex, "Title"),
    ("papers.csl.json", Format::Json, "title"),
    ("papers.jsonl", Format::Jsonl, "display_name"),
];

const TITLES: [&str; 3] = [
    "Beta decay, revisited",
    "The \"slow\" neutron in Sjögren's reactor",
    "Capture of muons by light nuclei at rest",
];

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/import").join(name))
        .unwrap()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[derive(Debug, PartialEq)]
struct Imported {
    source: Source,
    documents: Vec<Document<'static>>,
}

impl Imported {
    fn titles(&self) -> Vec<&str> {
        self.documents.iter().map(|document| &*document.title).collect()
    }

    /// The ids, with "" where a document's id is the hash of its content.
    fn ids(&self) -> Vec<&str> {
        self.documents.iter().map(|document| document.id.as_deref().unwrap_or_default()).collect()
    }

    /// The line and the number of each skipped record.
    fn skipped(&self) -> Vec<(u64, Option<u64>)> {
        self.source.problems.iter().map(|problem| (problem.line, problem.record)).collect()
    }
}

fn stream(input: impl Read, options: &ImportOptions) -> Result<Imported, Error> {
    let mut batch = Batch::default();
    let source = import::read(input, options, &mut batch)?;
    assert_eq!(source.records, batch.len() as u64);
    Ok(Imported { source, documents: batch.iter().map(Document::into_owned).collect() })
}

fn with(options: Value, input: impl AsRef<[u8]>) -> Result<Imported, Error> {
    stream(input.as_ref(), &serde_json::from_value(options).unwrap())
}

#[track_caller]
fn read(input: impl AsRef<[u8]>) -> Imported {
    with(json!({}), input).unwrap()
}

#[track_caller]
fn refused(input: impl AsRef<[u8]>) -> Error {
    with(json!({}), input).unwrap_err()
}

fn place(error: &Error) -> (Code, Option<u64>) {
    (error.code, error.facts.get("line").and_then(Value::as_u64))
}

#[test]
fn a_paper_is_the_same_document_in_every_format() {
    for (name, format, field) in EXPORTS {
        for options in [json!({}), json!({"format": format})] {
            let read = with(options, fixture(name)).unwrap();
            assert_eq!(read.titles(), TITLES, "{name}");
            assert_eq!(read.ids(), ["10.5555/beta.1", "pmid:22", "10.5555/muon_3"], "{name}");
            assert_eq!((read.source.format, read.source.field.as_deref()), (format, Some(field)));
            assert_eq!((read.source.skipped, &*read.documents[0].text), (0, ""), "{name}");
        }
        let read = with(json!({"abstracts": true}), fixture(name)).unwrap();
        assert_eq!(read.documents[0].text, "Nuclei decay. We count them.", "{name}");
    }
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let names = EXPORTS.iter().map(|export| export.0).chain(["papers.txt"]);
    for name in names.filter(|name| !name.ends_with("xlsx")) {
        let text = String::from_utf8(fixture(name)).unwrap();
        let marked = format!("\u{feff}{text}");
        let (front, back) = text.as_bytes().split_at(text.len() / 2);
        let copies = [
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            text.replace('ö', "o\u{308}").into_bytes(),
            text.trim_end().into(),
            format!("\n\n{text}\n \n").into_bytes(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            [gzip(front), gzip(back)].concat(),
            marked.clone().into_bytes(),
        ];
        let clean = read(&text);
        for (number, copy) in copies.iter().enumerate() {
            assert_eq!(read(copy), clean, "{name}, copy {number}");
            assert_eq!(stream(Trickle(copy), &Default::default()).unwrap(), clean, "{name}");
        }
        let western = encoding_rs::WINDOWS_1252.encode(&text).0;
        assert_eq!(with(json!({"charset": "latin1"}), western).unwrap(), clean, "{name}");
        let twice = read(marked.repeat(2));
        assert_eq!(twice.documents, [clean.documents.clone(), clean.documents].concat(), "{name}");
    }
    assert_eq!(read(gzip(&fixture("papers.xlsx"))).titles(), TITLES);
}

/// Gives one byte a call, as a slow connection may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}

#[test]
fn long_inputs_are_whole_across_every_buffer() {
    let titles: Vec<_> = (0..12_000).map(|n| format!("Étude \"{n}\", of β\\γ decay")).collect();
    let each =
        |write: fn(&str) -> String| titles.iter().map(|title| write(title)).collect::<String>();
    let inputs = [
        each(|title| format!("{title}\r\n")),
        each(|title| format!("{}\n", json!({"title": title}))),
        json!({"count": 1, "found": titles}).to_string(),
        "n,title\r\n".to_owned()
            + &each(|title| format!("1,\"{}\"\r\n", title.replace('"', "\"\""))),
        each(|title| format!("TY  - JOUR\nTI  - {title}\nER  - \n")),
        each(|title| format!("@misc{{a, title = {{{title}}}}}")),
    ];
    for input in inputs {
        assert!(read(&input).titles() == titles, "{}", &input[..input.floor_char_boundary(40)]);
    }
}

#[test]
fn text_that_cannot_be_decoded_is_refused_with_its_line() {
    let late = ["A title\r\n".repeat(50_000).as_bytes(), b"Sj\xf6gren\n"].concat();
    let cases: [(&[u8], u64); 4] =
        [(&late, 50_001), (b"a\nb\xc3", 2), (b"a\0b\0", 1), (b"\xff\xfea\0\n\0\0\xd8", 2)];
    for (input, line) in cases {
        let error = refused(input);
        assert_eq!(place(&error), (Code::MalformedInput, Some(line)));
        assert!(error.detail.contains("`charset`"), "{error}");
    }
    assert_eq!(with(json!({"charset": "klingon"}), "a").unwrap_err().code, Code::InvalidParameter);
    assert_eq!(with(json!({"charset": "shift_jis"}), b"\x83K\x83X").unwrap().titles(), ["ガス"]);
}

#[test]
fn other_kinds_of_file_are_refused_by_name() {
    let cases: [(&[u8], &str); 5] = [
        (b"%PDF-1.7\n1 0 obj", "PDF"),
        (b"\x89PNG\r\n\x1a\n", "PNG"),
        (b"\xff\xd8\xff\xe0", "JPEG"),
        (b"<?xml version=\"1.0\"?>\n<records/>", "XML"),
        (b"<!DOCTYPE html>\n<p>Sign in", "HTML"),
    ];
    for (input, name) in cases {
        for error in [refused(input), refused(gzip(input))] {
            assert!(
                error.code == Code::UnsupportedFormat && error.detail.contains(name),
                "{error}"
            );
        }
    }
}

#[test]
fn cut_gzip_is_an_error() {
    let packed = gzip(&fixture("papers.txt"));
    for length in 2..packed.len() {
        assert_eq!(refused(&packed[..length]).code, Code::MalformedInput, "{length}");
    }
}

#[test]
fn other_readers_get_decoded_text() {
    let packed = gzip(b"caf\xe9\r\nth\xe9");
    let text = import::text(&packed[..], Some("windows-1252")).unwrap();
    assert_eq!(std::io::read_to_string(text).unwrap(), "café\nthé");
    let error = std::io::read_to_string(import::text(&packed[..], None).unwrap()).unwrap_err();
    assert_eq!(place(&error.into()), (Code::MalformedInput, Some(1)));
}
