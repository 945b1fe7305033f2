//! RIS, MEDLINE, Web of Science and BibTeX.

use super::*;

#[test]
fn a_record_without_a_title_is_skipped_with_its_place() {
    let inputs = [
        "TY  - JOUR\nTI  - a\nER  - \nTY  - JOUR\nT2  - Journal\nER  - \n",
        "PMID- 1\nTI  - a\n\nPMID- 2\nAB  - Only an abstract.\n",
        "PT J\nTI a\nER\nPT J\nSO Journal\nER\n",
        "@misc{a,\ntitle={a}}\n\n@misc{b, booktitle={Proceedings}}",
    ];
    for input in inputs {
        let read = with(json!({"abstracts": true}), input).unwrap();
        assert_eq!((read.titles(), read.skipped()), (vec!["a"], vec![(4, Some(2))]), "{input}");
    }
}

#[test]
fn a_broken_bibtex_entry_costs_only_itself() {
    let entries = [
        "@article{b, title = {Never closed,\n year = 2020}",
        "@article{b, title = \"Never closed}",
        "@article{b, title {No sign}}",
        "@article b, title = {No brace}}",
        "@article{b, title = undefined}",
    ];
    for entry in entries {
        let read = read(format!("@misc{{a, title={{a}}}}\n{entry}\n@misc{{a, title={{c}}}}"));
        assert_eq!(
            (read.titles(), read.skipped()),
            (vec!["a", "c"], vec![(2, Some(2))]),
            "{entry}"
        );
        assert_eq!(read.ids(), ["", ""]);
    }
}

#[test]
fn bibtex_titles_keep_their_latex() {
    let read = read(r#"@misc{a, title = "{QCD} and Schr{\"o}dinger at 5\% {$\beta$}"}"#);
    assert_eq!(read.titles(), [r#"{QCD} and Schr{\"o}dinger at 5\% {$\beta$}"#]);
}

#[test]
fn a_file_that_is_cut_short_is_an_error() {
    for input in [
        "TY  - JOUR\nTI  - a\nER  -\nTY  - JOUR\nTI  - Beta de",
        "PT J\nTI a\nER\nPT J\nTI Beta de",
    ] {
        assert_eq!(place(&refused(input)), (Code::MalformedInput, Some(4)));
    }
}

#[test]
fn without_a_doi_an_accession_number_is_the_id() {
    let cases = [
        ("AN  - WOS:000123456700001", "wos:000123456700001"),
        ("UR  - https://www.scopus.com/inward/record.uri?eid=2-s2.0-851&p=40", "scopus:2-s2.0-851"),
        ("UR  - https://www.embase.com/search/results?a=b&id=L202", "embase:L202"),
        ("UR  - https://pubmed.ncbi.nlm.nih.gov/123/", "pmid:123"),
        ("AN  - 123\nDB  - PubMed", "pmid:123"),
        ("AN  - 123\nID  - 4\nC2  - 5\nUR  - https://example.org/6", ""),
    ];
    for (fields, id) in cases {
        assert_eq!(read(format!("TY  - JOUR\nTI  - a\n{fields}\nER  - ")).ids(), [id]);
    }
    let same = read("title,UT (Unique WOS ID)\na,WOS:000123456700001");
    assert_eq!(same.ids(), ["wos:000123456700001"]);
}
