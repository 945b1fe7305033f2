//! CSV, TSV and xlsx.

use super::*;

#[test]
fn tables_are_read_as_they_are_written() {
    let inputs = [
        "title;year\na, b;1\nc;2",
        "year|Article Title\n1|a, b\n2|c",
        "sep=;\nTitel;Jahr\n\"a, b\";1\n;\nc\n",
        "\"SEARCH\",\"x\"\nTitle,My search\n-----\n\nn,title,year\n1,\"a,\n\nb\",1\n2,c,2,,",
        "title, year\n\"a, b\", 1\nc, 2",
        "Title\na, b\n\"c\"",
        " PT \t ti \nJ\ta, b\t\nJ\tc\t",
        "title,bibtex\n\"a, b\",\"\n@misc{x, title={y}}\"\nc,",
    ];
    for input in inputs {
        let read = read(input);
        assert_eq!((read.titles(), read.source.skipped), (vec!["a, b", "c"], 0), "{input}");
    }
    assert_eq!(read("n\ttitle\n1\t\"a\" b\n2\t\"c").titles(), ["\"a\" b", "\"c"]);
    assert_eq!(read("n,title\n1,A 12\" disc").titles(), ["A 12\" disc"]);
    assert_eq!(read("n,title\n").documents, []);
}

#[test]
fn other_columns_are_ids_only_when_named() {
    let table = "id,title,pm,doi\n1,a,5,\n2,b,6,10.5555/B\n,c,7,n/a\n4,,8,";
    assert_eq!(read(table).ids(), ["", "10.5555/b", ""]);
    assert_eq!(read(table).skipped(), [(5, Some(4))]);
    assert_eq!(with(json!({"id_field": "ID"}), table).unwrap().ids(), ["1", "2", ""]);
}

#[test]
fn a_table_without_a_clear_title_column_is_refused_with_its_columns() {
    let inputs = [
        b"Name,Year\nBeta decay,2019".into(),
        b"Name, Year\nBeta decay, 2019\nGold, 2020".into(),
        b"Name\tYear\nBeta decay\tunknown".into(),
        b"My list\nName;Year\nBeta decay;2019\nGold;2020".into(),
        fixture("untitled.xlsx"),
    ];
    for input in inputs {
        let error = refused(&input);
        assert_eq!(
            (error.code, &error.facts["columns"]),
            (Code::NoTitleField, &json!(["Name", "Year"]))
        );
        assert_eq!(with(json!({"field": "name"}), input).unwrap().titles()[0], "Beta decay");
    }
    for input in ["Title,title\na,b", "1,Beta decay,2019\n2,Gold,2020\n3,Iron,2021"] {
        assert_eq!(refused(input).code, Code::NoTitleField, "{input}");
    }
}

#[test]
fn a_broken_row_is_an_error_with_its_line() {
    let rows =
        ["2,Cats, dogs\n", "2,\"Never closed\n3,c\n", "2,\"Cut sho", "2,\"Stray\n3,c\n4,\"d\n"];
    for row in rows {
        let error = refused(format!("n,title\n1,\"a\nb\"\n\n{row}"));
        assert_eq!(place(&error), (Code::MalformedInput, Some(5)), "{row}");
    }
}

#[test]
fn a_workbook_reports_the_sheets_that_it_leaves_out() {
    let problems = read(fixture("papers.xlsx")).source.problems;
    assert!(matches!(&problems[..], [problem] if problem.reason.contains("`About`")));
    assert_eq!(read(fixture("list.xlsx")).documents, read(fixture("papers.txt")).documents);
}
