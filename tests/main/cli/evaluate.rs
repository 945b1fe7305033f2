//! `synonymy evaluate`

use super::Shell;
use crate::evaluate::{labelled, titles};

#[test]
fn evaluate_prints_tables_writes_a_page_and_adopts() {
    let shell = Shell::new();
    shell.write("titles.txt", titles());
    shell.write("pairs.csv", labelled() + "left0,\u{1b}[2Jzinc,no");
    shell.ok("ingest titles.txt");

    let text = shell.ok("evaluate pairs.csv --html report.html");
    assert!(text.contains("finds 12 of the 12 synonyms and antonyms"), "{text}");
    assert!(text.contains("0.00 (0.00–0.24)") && text.contains("left0 : \\u001b[2Jzinc"), "{text}");
    let page = std::fs::read_to_string(shell.path("report.html")).unwrap();
    assert_eq!(shell.ok("evaluate pairs.csv --html -"), page);
    assert!(shell.fails(2, "evaluate pairs.csv --html report.html").contains("--force"));

    assert!(shell.fails(2, "evaluate pairs.csv --measure g7").contains("--adopt"));
    let adopted = &shell.json("evaluate pairs.csv --adopt --measure g7")["adopted"];
    assert_eq!((&adopted["g7"]["k"], &shell.json("settings")["constants"]), (&1.0.into(), adopted));
}
