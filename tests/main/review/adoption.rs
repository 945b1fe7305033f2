use itertools::Itertools;
use synonymy::export::{ExportFormat, ExportOptions};
use synonymy::import::vocabulary;
use synonymy::review::{Decision, Imported, MAX_MUTUAL_LABELS};
use synonymy::suggest::Relation;
use synonymy::{Code, Collection, Result};

fn import(into: &Collection, file: &str) -> Result<Imported> {
    into.import_vocabulary(&vocabulary::read(file.as_bytes(), None)?)
}

fn labels(stem: &str, count: usize) -> String {
    (0..count).map(|n| format!("{stem}{n}")).join(", ")
}

#[test]
fn sets_become_mutual_pairs_and_arrows_one_way_ones() {
    let titles = Collection::in_memory();
    import(&titles, "a, b, c, A\nd => d, e\nf => g\ng => f\nb => a\n").unwrap();
    let stored = titles.decisions();
    let written =
        stored.iter().map(|it| format!("{}{}{}", it.a, if it.one_way { ">" } else { "=" }, it.b));
    assert_eq!(written.collect_vec(), ["a=b", "a=c", "b=c", "d>e", "g=f"]);
}

#[test]
fn an_export_imports_as_the_same_pairs() {
    let first = Collection::in_memory();
    import(&first, "decay, decline\ndecline, refusal\n1\\,2-diol, glycol\n").unwrap();
    for format in [ExportFormat::Solr, ExportFormat::Skos] {
        let options = ExportOptions { format, ..Default::default() };
        let file = first.rules(&Default::default()).unwrap().export(&options).text;
        let second = Collection::in_memory();
        import(&second, &file).unwrap();
        let (before, after) = (first.decisions(), second.decisions());
        assert!(
            after.len() == 3 && before.iter().all(|it| after.get(&it.a, &it.b).is_some()),
            "{file}"
        );
    }
}

#[test]
fn what_a_person_decided_stays_and_is_reported() {
    let titles = Collection::in_memory();
    let variant = Decision { relation: Some(Relation::Variant), ..Decision::accept("c", "a") };
    let before = [Decision::reject("B", "A"), variant];
    titles.decide(before.clone()).unwrap();
    let report = import(&titles, "a, b, c").unwrap();
    assert_eq!((report.accepted, report.already_accepted, report.still_rejected), (1, 1, 1));
    assert_eq!(report.problems, ["`a` and `b` stay rejected"]);
    assert_eq!(titles.decisions().iter().take(2).cloned().collect_vec(), before);
}

#[test]
fn a_huge_concept_grows_linearly_and_an_overlong_label_is_left_out() {
    let titles = Collection::in_memory();
    let report = import(&titles, &format!("{}, {}", labels("w", 5000), "é".repeat(300))).unwrap();
    assert_eq!((report.accepted, report.problem_count), (4999, 2));
    let report = import(&titles, &labels("v", MAX_MUTUAL_LABELS)).unwrap();
    assert_eq!((report.accepted, report.problem_count), (4950, 0));
}

#[test]
fn too_many_pairs_or_none_are_refused_and_nothing_is_stored() {
    let titles = Collection::in_memory();
    let square = format!("{} => {}", labels("v", 5000), labels("w", 5000));
    assert_eq!(import(&titles, &square).unwrap_err().code, Code::TooLarge);
    assert_eq!(import(&titles, "a title\nanother\n").unwrap_err().code, Code::MalformedInput);
    assert!(titles.decisions().is_empty());
}
