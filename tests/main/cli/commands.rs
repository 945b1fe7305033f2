//! The commands on a folder.

use std::fs::File;

use serde_json::{Value, json};

use super::{Shell, succeeded};

#[test]
fn ingest_then_synonyms_prints_a_table() {
    let shell = Shell::new();
    assert_eq!(
        shell.ok("ingest titles.txt"),
        "titles.txt (text): 6 added, 0 replaced, 0 duplicates, 0 skipped\n"
    );
    assert_eq!(
        shell.ok("synonyms decay --limit 1 --screen=false"),
        "decay (count 2)\nword              g7  count\ndisintegration  6.00      2\n"
    );
    assert_eq!(shell.json("synonyms decay --measure g10 --min-count 2")["measure"], "g10");
}

#[test]
fn ingest_takes_options_and_standard_input() {
    let shell = Shell::new();
    shell.write("table", "name,note\nProton decay,x\n,y\n");
    let mut ingest = shell.command("ingest - titles.txt --collection lab");
    succeeded(ingest.stdin(File::open(shell.path("titles.txt")).unwrap()).output().unwrap());
    assert_eq!(
        shell.ok("ingest table --format csv --field name --collection lab"),
        "table (csv, titles from `name`): 1 added, 0 replaced, 0 duplicates, 1 skipped\n  \
         skipped at line 3: the record has no title\n"
    );
    assert_eq!(shell.json("stats --collection lab")["documents"], 7);
}

#[test]
fn a_mistake_creates_no_folder() {
    let shell = Shell::new();
    for command in ["synonyms decay", "stats", "collections", "settings", "backup b", "compact"] {
        assert!(shell.fails(3, command).contains("no data folder at ./synonymy-data"));
    }
    assert!(shell.fails(2, "ingest titles.txt typo.txt").contains("cannot read typo.txt"));
    assert!(!shell.path("synonymy-data").exists() && !shell.path("b").exists());
}

#[test]
fn failures_have_their_exit_code_and_message() {
    let shell = Shell::with_titles();
    assert_eq!(
        shell.fails(3, "synonyms decai"),
        "error: no document holds `decai`; did you mean `decay`?\n"
    );
    let problem: Value = serde_json::from_str(&shell.fails(3, "synonyms decai --json")).unwrap();
    assert_eq!(problem["near"], json!(["decay"]));
    assert!(shell.fails(2, "synonyms decay --limit ten").contains("`limit` cannot be `ten`"));
    shell.write("paper.txt", "%PDF-1.7");
    assert!(shell.fails(2, "ingest paper.txt").starts_with("error: paper.txt: the input is a PDF"));
}

#[test]
fn the_reading_commands_print_their_subject() {
    let shell = Shell::with_titles();
    assert!(shell.ok("pair decay disintegration").starts_with("Of 6 units, 2 hold decay, 2 hold"));
    assert_eq!(shell.ok("analyze The C++ way"), "c++ way\n  dropped the (stop word)\n");
    assert!(shell.ok("stats").contains("default"));
    assert_eq!(shell.ok("health"), "ok\n");
    assert!(shell.ok("completions bash").contains("--min-count"));
}

#[test]
fn settings_change_only_what_is_named() {
    let shell = Shell::with_titles();
    shell.ok("settings --stop gold,radium --language de");
    let settings = shell.json("settings --keep gold --stop-list paper");
    assert_eq!(
        settings["stop_words"],
        json!({"list": "paper", "add": ["radium"], "remove": ["gold"]})
    );
    assert!(shell.fails(3, "synonyms radium").contains("stop word"));
    assert!(shell.ok("settings").contains("german"));
    assert!(shell.ok("settings --language auto").contains("english (detected)"));
}

#[test]
fn a_backup_restores_the_same_answers() {
    let shell = Shell::with_titles();
    shell.ok("settings --stop gold");
    shell.ok("compact");
    shell.ok("backup saved");
    shell.ok("restore saved --data copy");
    assert_eq!(shell.ok("synonyms decay --data copy"), shell.ok("synonyms decay"));
    assert!(shell.fails(2, "backup titles.txt").contains("--force"));
    shell.ok("backup saved --force");
}

#[test]
fn a_collection_can_be_removed() {
    let shell = Shell::with_titles();
    shell.ok("ingest titles.txt --collection lab");
    assert!(shell.ok("collections").contains("lab"));
    shell.ok("collections --remove lab");
    shell.fails(3, "stats --collection lab");
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let shell = Shell::with_titles();
    let title = "Proton decay \u{9b}31m \u{202e}red";
    shell.write("odd\u{1b}[2J.json", json!({"title": title}).to_string());
    let outputs = [
        shell.ok("ingest odd\u{1b}[2J.json"),
        shell.ok("pair proton decay"),
        shell.ok("pair proton decay --json"),
        shell.fails(2, "ingest \u{1b}[2J"),
    ];
    for output in &outputs {
        assert!(!output.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{output:?}");
        assert!(output.contains("\\u00"), "{output:?}");
    }
    let pair: Value = serde_json::from_str(&outputs[2]).unwrap();
    assert_eq!(pair["examples"]["both"][0]["title"], title);
}

#[test]
fn a_closed_pipe_ends_the_output_and_not_the_work() {
    let shell = Shell::new();
    shell.write("more.txt", "Proton decay");
    for arguments in ["ingest titles.txt more.txt", "stats", "backup -", "completions zsh"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        succeeded(shell.command(arguments).stdout(writer).output().unwrap());
    }
    assert_eq!(shell.json("stats")["documents"], 7);
}
