//! `synonymy export` and `expand`

use synonymy::Engine;
use synonymy::review::Decision;

use super::*;

fn with_rules() -> Shell {
    let shell = Shell::new();
    let decisions = vec![Decision::accept("kidney", "renal"), Decision::accept("C++", "cpp")];
    let engine = Engine::open(shell.path("synonymy-data")).unwrap();
    engine.create("default").unwrap().decide(decisions).unwrap();
    shell
}

#[test]
fn export_prints_its_report_beside_the_file() {
    let shell = with_rules();
    let piped = shell.command("export --format solr").output().unwrap();
    assert!(piped.stdout.ends_with(b"\nkidney, renal\n"));
    let report = String::from_utf8(piped.stderr).unwrap();
    assert!(report.starts_with("Rules written: 1. Left out: 1.\n  C++ / cpp: "), "{report}");

    assert_eq!(shell.ok("export -o synonyms.txt"), report);
    assert_eq!(std::fs::read(shell.path("synonyms.txt")).unwrap(), piped.stdout);
    assert!(shell.fails(2, "export -o synonyms.txt").contains("--force"));
    assert_eq!(shell.json("export -o synonyms.txt --force")["left_out"][0]["a"], "C++");
    // The engine that reads it runs as another user.
    let permissions = |name| shell.path(name).metadata().unwrap().permissions();
    assert_eq!(permissions("synonyms.txt"), permissions("titles.txt"));
}

#[test]
fn expand_prints_a_line_a_text() {
    let shell = with_rules();
    assert_eq!(shell.ok("expand renal care"), "(renal OR kidney) AND care\n");
    assert_eq!(shell.json("expand kidney")["terms"][0]["synonyms"][0], "renal");

    shell.write("texts.txt", b"cpp\ncaf\xe9\nliver\n");
    let output = shell.command("expand --file texts.txt").output().unwrap();
    assert_eq!(output.stdout, b"(cpp OR \"C++\")\n\nliver\n");
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("line 2"));
}
