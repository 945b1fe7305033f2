//! Scores against a vocabulary.

use itertools::Itertools;
use synonymy::evaluate::vocabulary::VocabularyReport;
use synonymy::evaluate::{EvaluateOptions, Evaluation};

use super::{collection, evaluate};

fn titles() -> String {
    let topic = |n| {
        format!(
            "Lattice quantum chromodynamics (QCD) at size{n}\nGluons in QCD at energy{n}\n\
             Gluons in quantum chromodynamics at scale{n}\nGrowth of thin-films on metal{n}\n"
        )
    };
    (0..12).map(topic).collect::<String>() + &"Seven rare earths".repeat(2)
}

#[track_caller]
fn report(file: &str, min_count: u32) -> VocabularyReport {
    let options = EvaluateOptions { min_count, ..Default::default() };
    let Evaluation::Vocabulary(report) = evaluate(&titles(), file, &options).unwrap() else {
        panic!()
    };
    report
}

#[test]
fn queries_are_common_labels_with_a_partner_in_the_collection() {
    let file =
        "Quantum Chromodynamics\tQCD\tcolour theory\ngluon\tgluons\nThin Film\tseven\nzinc\tZn\n";
    let queries = |report: &VocabularyReport| {
        report.answers.iter().map(|it| format!("{} {}", it.query, it.count)).collect_vec()
    };
    let found = report(file, 10);
    assert_eq!(queries(&found), ["qcd 24", "quantum chromodynamics 24"]);
    assert_eq!((found.concepts, found.labels_found, found.enough), (4, 5, false));
    assert_eq!(
        (found.overall.p_at_1, found.overall.mrr_at_10, found.overall.coverage),
        (1.0, 1.0, 1.0)
    );
    assert_eq!(found.bands.iter().map(|it| (it.from, it.to)).collect_vec(), [(20, Some(49))]);
    assert_eq!(found.cutoffs[0].without_partner.unwrap().of, 2);
    assert_eq!(found.calibration.iter().map(|bin| bin.right.count).sum::<usize>(), 2);

    assert_eq!(queries(&report(file, 2))[2..], ["thin-films 12"]);
}

#[test]
fn a_rule_is_asked_one_way_and_a_miss_scores_nothing() {
    let found = report("qcd => quantum chromodynamics\ngrowth => qcd\n", 10);
    let ranks = found.answers.iter().map(|it| (it.query.as_str(), it.rank)).collect_vec();
    assert_eq!(ranks[0], ("qcd", Some(1)));
    assert_eq!((ranks.len(), found.overall.p_at_1), (2, 0.5));

    let listed = collection(&titles()).suggestions("qcd", &Default::default()).unwrap().suggestions;
    let first = found.answers[0].first.clone().unwrap();
    assert_eq!((first.term, first.confidence), (listed[0].term.clone(), listed[0].confidence));
    assert!(Evaluation::Vocabulary(found).html().contains(">growth</td>"));
}

#[test]
fn a_vocabulary_with_nothing_to_ask_says_so() {
    let error = evaluate(&titles(), "zinc, Zn\ngluon, gluons", &Default::default()).unwrap_err();
    assert!(error.detail.contains("lower `min_count`"), "{error}");
}
