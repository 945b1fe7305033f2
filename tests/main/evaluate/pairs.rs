//! The experiment on labelled pairs.

use itertools::Itertools;
use synonymy::Code;
use synonymy::evaluate::pairs::{Cause, Direction, Group, PairReport, Scorer};
use synonymy::evaluate::{EvaluateOptions, Evaluation};
use synonymy::measure::{Measure, Verdict};

use super::{collection, evaluate, labelled, read, titles};

const G7: Scorer = Scorer::Measure(Measure::G7);

#[track_caller]
fn report(titles: &str, file: &str, options: &EvaluateOptions) -> PairReport {
    let Evaluation::Pairs(report) = evaluate(titles, file, options).unwrap() else { panic!() };
    report
}

#[test]
fn errors_are_counted_at_the_cutoff_and_weighed_by_the_prior() {
    // One more positive pair, which G7 cannot find.
    let file = labelled() + "left0,right5,yes";
    let report = report(&titles(), &file, &EvaluateOptions { prior: 0.13, ..Default::default() });
    let group = report.main_group();
    assert_eq!((group.group, group.positives, group.negatives), (Group::Separate, 13, 12));
    assert_eq!(group.results.len(), 13);
    let g7 = group.of(G7).unwrap();
    assert_eq!([g7.alpha, g7.beta].map(|it| it.unwrap().count), [1, 0]);
    assert_eq!(g7.error, Some(0.01));
    assert_eq!((g7.curve[0].alpha, g7.curve.last().unwrap().beta), (1.0, 1.0));
}

#[test]
fn scores_are_those_of_the_pair_route_and_move_with_the_evidence() {
    let report = report(&titles(), &labelled(), &Default::default());
    let (all, collection) = (&report.pairs, collection(&titles()));
    for scored in all {
        let pair = collection.pair(&scored.a, &scored.b, &Default::default()).unwrap();
        for (measure, score) in pair.measures {
            assert_eq!(scored.scores[&Scorer::Measure(measure)].all, score);
        }
        assert_eq!(scored.mean_frequency, f64::from(pair.n_a + pair.n_b) / 2.0);
        assert_eq!(scored.imbalance, Some(pair.imbalance));
        let expected = if scored.positive.unwrap() { Direction::Up } else { Direction::Down };
        assert!(scored.scores[&G7].moves.is_none_or(|way| way == expected), "{scored:?}");
    }
    assert!(report.main_group().of(G7).unwrap().positives_move.up >= 10);
}

#[test]
fn the_order_of_titles_pairs_and_columns_is_of_no_account() {
    let file = labelled() + "left0,right5,yes\nleft3,near4,yes\n";
    let swapped = file.lines().rev().map(|line| {
        let [a, b, answer] = line.split(',').collect_array().unwrap();
        format!("{b},{a},{answer}\n")
    });
    let one = report(&titles(), &file, &Default::default());
    let other = report(
        &titles().lines().rev().join("\n"),
        &swapped.collect::<String>(),
        &Default::default(),
    );
    assert_eq!(one.groups, other.groups);
}

#[test]
fn cross_validation_sees_through_a_fit_to_noise() {
    let mut random = fastrand::Rng::with_seed(7);
    let pairs = (0..12).flat_map(|a| (a + 1..12).map(move |b| (a, b)));
    let file: String =
        pairs.map(|(a, b)| format!("left{a},right{b},{}\n", random.bool())).collect();
    let report = report(&titles(), &file, &Default::default());
    let fit = report.main_group().of(Scorer::Measure(Measure::G10)).unwrap().best.unwrap();
    assert!(
        fit.fitted.error < 0.5 && fit.cross_validated.unwrap().error > fit.fitted.error,
        "{fit:?}"
    );
}

#[test]
fn adopted_constants_give_the_fitted_verdicts() {
    let (collection, labels) = (collection(&titles()), read(labelled()).unwrap());
    let verdict = |b| collection.pair("left0", b, &Default::default()).unwrap().verdicts;
    let g1_error = |evaluation| match evaluation {
        Evaluation::Pairs(report) => report.main_group().results[0].error,
        Evaluation::Vocabulary(_) => None,
    };
    collection.evaluate(&labels, &Default::default()).unwrap();
    assert!(verdict("right0").is_empty());

    collection.adopt(&labels, &Default::default(), Some(Measure::G1)).unwrap();
    assert_eq!(verdict("right0"), [(Measure::G1, Verdict::Accept)].into());
    assert_ne!(verdict("right1")[&Measure::G1], Verdict::Accept);
    assert_eq!(g1_error(collection.evaluate(&labels, &Default::default()).unwrap()), Some(0.0));

    collection.adopt(&labels, &Default::default(), None).unwrap();
    let constants = collection.settings().constants;
    assert_eq!((constants.len(), constants[&Measure::G10].c), (11, Some(2.4)));
}

#[test]
fn few_pairs_are_flagged_and_not_adopted() {
    let file = "left0,right0,yes\nleft1,right1,yes\n";
    let report = report(&titles(), file, &Default::default());
    let g7 = report.main_group().of(G7).unwrap();
    assert!(!report.main_group().enough);
    assert_eq!((g7.alpha.unwrap().value, g7.beta, g7.area, g7.best), (0.0, None, None, None));
    assert!(Evaluation::Pairs(report).html().contains("Too few pairs"));

    let collection = collection(&titles());
    let error = collection.adopt(&read(file).unwrap(), &Default::default(), None).unwrap_err();
    assert!(error.detail.contains("label more pairs"), "{error}");
    assert!(collection.settings().constants.is_empty());
}

#[test]
fn ratings_are_correlated_by_rank() {
    // G7 rises with a topic's number of titles.
    let file = "left0,right0,1,0.1\nleft1,right1,1,0.3\nleft2,right2,1,0.2\nleft3,right3,1,9\nleft4,right4,1,";
    let report = report(&titles(), file, &Default::default());
    assert_eq!(report.main_group().of(G7).unwrap().rank_correlation, Some(0.8));
}

#[test]
fn pairs_are_grouped_or_left_out_with_a_cause() {
    let titles =
        "Beta decay of tritium\nBeta decay in gold\nBeta decays of radium\nThin gold films";
    let file = "decay,decays,yes\ndecay,gold,no\nbeta decay,films,no\n\
                Gold,Decay,no\nthin,radium,yes\nradium,thin,no\nthin,Thin,yes\n\
                decay,zinc,no\nof,gold,no\ngold tritium,beta,no\ndecay,films,";
    let report = report(titles, file, &Default::default());
    let groups = report.groups.iter().map(|it| (it.group, it.results.len())).collect_vec();
    assert_eq!(
        groups,
        [(Group::Separate, 13), (Group::Together, 13), (Group::Words, 13), (Group::Phrases, 2)]
    );
    assert_eq!(report.pairs[0].scores[&Scorer::ModelWithoutDictionary].all, 1.0);
    let causes = report.left_out.iter().map(|it| (it.pair.line, it.cause));
    use Cause::*;
    let expected = [
        Repeated,
        Contradicted,
        Contradicted,
        SameWord,
        UnknownWord,
        StopWord,
        UnknownPhrase,
        Incomplete,
    ];
    assert_eq!(causes.collect_vec(), (4..).zip(expected).collect_vec());

    let error = evaluate(titles, "zinc,iron,1\nlead,tin,0", &Default::default()).unwrap_err();
    assert!(error.detail.contains("line 1: no document holds `zinc`"), "{error}");
    assert_eq!(evaluate("", file, &Default::default()).unwrap_err().code, Code::EmptyCollection);
}

#[test]
fn the_page_has_the_pictures_and_keeps_words_as_text() {
    let file = labelled() + "<i>left0</i>,right7,no\n<script>x</script>,left0,no\n";
    let page = evaluate(&titles(), &file, &Default::default()).unwrap().html();
    assert_eq!(page.matches("<svg").count(), 5);
    // In the three rankings and the table.
    assert_eq!(page.matches("&lt;i&gt;left0&lt;/i&gt; : right7").count(), 4);
    assert!(["<i>", "<script", "src=", "href=", "NaN"].iter().all(|it| !page.contains(it)));
}

#[test]
fn ratings_alone_give_a_rank_correlation_and_no_errors() {
    let graded = |yes: &str, no: &str| labelled().replace("yes", yes).replace("no", no);
    let both = report(&titles(), &graded("yes,8.5", "no,2"), &Default::default());
    let rated = report(&titles(), &graded("8.5", "2"), &Default::default());
    let group = rated.main_group();
    assert_eq!((group.positives, group.negatives, group.only_rated), (0, 0, 24));
    let g7 = group.of(G7).unwrap();
    assert_eq!(g7.rank_correlation, both.main_group().of(G7).unwrap().rank_correlation);
    assert!(g7.rank_correlation.unwrap() > 0.8);
    assert_eq!((g7.alpha, g7.area, g7.best), (None, None, None));
    assert_eq!(rated.best_constants(None).unwrap_err().code, Code::InvalidParameter);
    let page = Evaluation::Pairs(rated).html();
    assert!(page.contains("rank correlation") && !page.contains("overall error"));

    let mixed = graded("yes,8.5", "no,2") + "left0,right5,,9\n";
    let mixed = report(&titles(), &mixed, &Default::default());
    let [mixed, both] = [&mixed, &both].map(|it| it.main_group().of(G7).unwrap());
    assert_eq!((mixed.beta, mixed.best), (both.beta, both.best));
    assert!(mixed.rank_correlation < both.rank_correlation);
}
