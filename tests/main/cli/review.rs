//! A review from the command line, each step in a process of its own.

use serde_json::Value;

use super::Shell;
use crate::review::TITLES;

fn shell() -> Shell {
    let shell = Shell::new();
    shell.write("medicine.txt", TITLES);
    shell.ok("ingest medicine.txt");
    shell
}

#[test]
fn decisions_are_made_listed_imported_and_undone() {
    let shell = shell();
    assert_eq!(shell.ok("accept surgery dialysis --relation narrower --one-way"), "accepted\n");
    assert_eq!(shell.ok("reject tumor tumour"), "rejected\n");
    shell.write("synonyms.txt", "tumor, tumour\nkidney, renal\n");
    assert_eq!(
        shell.ok("import synonyms.txt"),
        "synonyms.txt (solr): 1 accepted, 0 already accepted, 1 still rejected\n  \
         `tumor` and `tumour` stay rejected\n"
    );
    assert_eq!(shell.ok("undo tumour tumor"), "undone\n");
    assert_eq!(
        shell.ok("decisions"),
        "a        b         decision  relation  one way\n\
         surgery  dialysis  accept    narrower  a to b\n\
         kidney   renal     accept\n\
         2 of 2\n"
    );
    assert!(shell.ok("suggest renal").contains("synonym (accepted)"));
    assert!(shell.ok("compare kidney renal").contains("  Kidney "));
}

#[test]
fn a_place_in_the_queue_outlives_the_process_and_a_decision() {
    let shell = shell();
    let queue = |more: &str| shell.json(&format!("queue --min-confidence 0 {more}"));
    let (second, next) =
        (queue("--limit 2")["pairs"][1].clone(), queue("--limit 1")["next"].clone());
    shell.ok("reject insects winter");
    assert_eq!(queue(&format!("--after {}", next.as_str().unwrap()))["pairs"][0], second);
}

#[test]
fn a_file_of_words_gets_an_answer_a_line() {
    let shell = shell();
    shell.write("words.txt", "\u{feff}tumor\r\n\r\nabsent\r\n");
    for command in ["suggest", "synonyms"] {
        let printed = shell.ok(&format!("{command} --from words.txt --json"));
        let lines: Vec<Value> =
            printed.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
        assert_eq!(lines[0]["result"], shell.json(&format!("{command} tumor")));
        assert_eq!((lines.len(), &lines[1]["error"]["code"]), (2, &"unknown_word".into()));
    }
}
