//! The stated limits, and damaged input.

use std::io::{Cursor, repeat};

use synonymy::analysis::MAX_UNIT_BYTES;
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::*;
use crate::mutation::damage;

#[test]
fn an_endless_record_is_refused_soon_after_the_limit() {
    let cases = [
        ("a\n", 2),
        ("[\"a\",\n\"", 2),
        ("{\"title\": \"a\"}\n{\"title\": \"", 2),
        ("{\"documents\": [\n\"", 2),
        ("n,title\n1,\"", 2),
        ("TY  - JOUR\nTI  - ", 2),
        ("@misc{a, title={", 1),
    ];
    let size = 2 * import::MAX_RECORD_BYTES as u64;
    for (start, line) in cases {
        let mut rest = repeat(b'x').take(size);
        let error = stream(start.as_bytes().chain(&mut rest), &Default::default()).unwrap_err();
        assert_eq!(place(&error), (Code::TooLarge, Some(line)), "{start}");
        assert!(rest.limit() > size / 3, "{start}");
    }
}

#[test]
fn a_record_of_many_lines_has_the_same_limit() {
    let lines = format!("{}\n", "x".repeat(1023)).repeat(import::MAX_RECORD_BYTES / 1000);
    for start in ["n,title\n1,\"", "\nTY  - JOUR\nAB  - ", "\n@misc{a, title={"] {
        assert_eq!(
            place(&refused(format!("{start}{lines}"))),
            (Code::TooLarge, Some(2)),
            "{start}"
        );
    }
}

#[test]
fn titles_ids_and_nesting_pass_at_their_limits_and_fail_past_them() {
    let nested = |depth| {
        format!("{{\"title\": \"a\", \"x\": {}{}}}", "[".repeat(depth - 1), "]".repeat(depth - 1))
    };
    type Input = fn(usize) -> String;
    let cases: [(Input, usize); 4] = [
        (|length| "x".repeat(length), MAX_UNIT_BYTES),
        (|length| json!({"descriptors": ["x".repeat(length)]}).to_string(), MAX_UNIT_BYTES),
        (
            |length| json!({"id": "x".repeat(length), "title": "a"}).to_string(),
            import::MAX_ID_BYTES,
        ),
        (nested, import::MAX_JSON_DEPTH),
    ];
    for (input, limit) in cases {
        assert_eq!(read(input(limit)).documents.len(), 1);
        assert_eq!(place(&refused(format!("\n{}", input(limit + 1)))), (Code::TooLarge, Some(2)));
    }
    assert_eq!(refused("[".repeat(100_000)).code, Code::TooLarge);
}

#[test]
fn bibtex_strings_cannot_double_without_end() {
    let input = "@string{a = \"xx\"}\n".to_owned() + &"@string{a = a # a}\n".repeat(60);
    assert_eq!(refused(input).code, Code::TooLarge);
}

/// The workbook `name`, with each part passed through `change`.
fn repacked(name: &str, mut change: impl FnMut(&str, &mut Vec<u8>)) -> Vec<u8> {
    let mut archive = ZipArchive::new(Cursor::new(fixture(name))).unwrap();
    let names: Vec<_> = archive.file_names().map(|name| name.unwrap().into_owned()).collect();
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for name in names {
        let mut bytes = Vec::new();
        archive.by_name(&name).unwrap().read_to_end(&mut bytes).unwrap();
        change(&name, &mut bytes);
        let stored =
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        writer.start_file(name, stored).unwrap();
        writer.write_all(&bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

#[test]
fn a_small_workbook_cannot_repeat_a_string_past_the_limit() {
    let workbook = repacked("untitled.xlsx", |part, bytes| {
        let row = |n| {
            format!(
                r#"<row r="{n}"><c r="A{n}" t="s"><v>0</v></c><c r="B{n}" t="s"><v>1</v></c></row>"#
            )
        };
        if part.ends_with("sharedStrings.xml") {
            *bytes =
                format!("<sst><si><t>Title</t></si><si><t>{}</t></si></sst>", "x ".repeat(1 << 19))
                    .into();
        } else if part.ends_with("sheet1.xml") {
            let rows: String = (1..300).map(row).collect();
            *bytes = format!("<worksheet><sheetData>{rows}</sheetData></worksheet>").into();
        }
    });
    assert_eq!(refused(workbook).code, Code::TooLarge);
}

#[test]
fn damaged_files_give_an_error_or_documents_that_read_back() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut accepted, mut rejected) = (0, 0);
    for round in 0..3000 {
        let (name, format, _) = EXPORTS[round % EXPORTS.len()];
        let mut bytes = fixture(name);
        if format == Format::Xlsx && random.bool() {
            bytes = repacked(name, |_, bytes| {
                if random.u8(..6) == 0 {
                    damage(bytes, &mut random)
                }
            });
        } else {
            damage(&mut bytes, &mut random);
        }
        let forced = (random.u8(..4) == 0).then(|| EXPORTS[random.usize(..EXPORTS.len())].1);
        match with(json!({"format": forced, "abstracts": random.bool()}), &bytes) {
            Ok(first) => {
                let dump: String = first
                    .documents
                    .iter()
                    .map(|document| format!("{}\n", json!(document)))
                    .collect();
                assert_eq!(read(dump).documents, first.documents, "round {round}");
                accepted += 1;
            }
            Err(error) => {
                assert_ne!(error.code, Code::Io, "round {round}: {error}");
                rejected += 1;
            }
        }
    }
    assert!(accepted > 500 && rejected > 500, "{accepted} accepted, {rejected} rejected");
}
