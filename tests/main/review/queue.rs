use std::sync::Arc;

use itertools::Itertools;
use synonymy::export::RuleOptions;
use synonymy::review::{Decision, QueueOptions, QueuedPair};
use synonymy::suggest::Relation;
use synonymy::{Collection, Document};

use super::{TITLES, collection};

fn options(limit: usize, after: Option<String>) -> QueueOptions {
    QueueOptions { limit, after, min_confidence: Some(0.0), ..Default::default() }
}

fn whole(titles: &Collection) -> Vec<QueuedPair> {
    titles.queue(&options(10_000, None)).unwrap().pairs
}

#[test]
fn each_pair_comes_once_with_its_gain_and_the_most_useful_first() {
    let pairs = whole(&collection());
    assert!(pairs.iter().map(|it| [&it.a, &it.b].into_iter().sorted().collect_vec()).all_unique());
    let usefulness = pairs.iter().map(|it| it.confidence * f64::from(it.gain).ln_1p());
    assert!(usefulness.is_sorted_by(|a, b| a >= b));

    let mri =
        pairs.iter().find(|it| it.a == "MRI" && it.b == "magnetic resonance imaging").unwrap();
    assert_eq!(
        (mri.relation, mri.count_a, mri.count_b, mri.gain),
        (Relation::Abbreviation, 6, 5, 5)
    );
    assert!(mri.evidence.definition.as_ref().unwrap().title.contains("(MRI)"));
}

#[test]
fn the_order_of_documents_does_not_matter() {
    let reversed = Collection::in_memory();
    reversed.add(TITLES.lines().rev()).unwrap();
    assert_eq!(whole(&reversed), whole(&collection()));
}

#[test]
fn deciding_while_paging_skips_nothing_and_judges_nothing_again() {
    let titles = collection();
    let (all, mut seen, mut after) = (whole(&titles), Vec::new(), None);
    let judged = titles.pairs(&titles.snapshot(), None, true, false);
    let mut decided = 0;
    loop {
        let page = titles.queue(&options(2, after)).unwrap();
        assert_eq!(page.total, all.len() - decided);
        titles.decide([Decision::reject(&page.pairs[0].b, &page.pairs[0].a)]).unwrap();
        decided += 1;
        seen.extend(page.pairs);
        after = page.next;
        if after.is_none() {
            break;
        }
    }
    assert!(decided > 1 && seen == all);
    assert_eq!(whole(&titles), all.into_iter().skip(1).step_by(2).collect_vec());
    assert!(Arc::ptr_eq(&judged, &titles.pairs(&titles.snapshot(), None, true, false)));
}

#[test]
fn a_reader_starts_again_when_new_documents_change_the_pairs() {
    let titles = collection();
    let next = titles.queue(&options(2, None)).unwrap().next;
    add_spellings(&titles);
    assert_eq!(titles.queue(&options(10_000, next)).unwrap().pairs, whole(&titles));
}

#[test]
fn an_emptied_collection_has_no_queue_and_its_decisions_hold_for_new_documents() {
    let titles = collection();
    let mut all = whole(&titles);
    let first = all.remove(0);
    titles.decide([Decision::accept(first.a, first.b)]).unwrap();
    titles.clear().unwrap();
    assert_eq!(whole(&titles), []);
    titles.add(TITLES.lines()).unwrap();
    assert_eq!(whole(&titles), all);
}

/// So many titles that a few more are under a tenth.
fn padded() -> Collection {
    let titles = collection();
    titles.add((0..300).map(|n| format!("Survey s{n} of region r{n}"))).unwrap();
    titles
}

/// Titles with ids, in which `Color` and `Colour` each stand four times.
fn spellings() -> Vec<(String, String)> {
    let topics = ["vision", "blindness", "perception", "naming"];
    let each = ["Color", "Colour"].into_iter().cartesian_product(topics);
    each.map(|(word, topic)| (format!("{word}-{topic}"), format!("{word} {topic} in bees")))
        .collect()
}

fn add_spellings(titles: &Collection) {
    let spellings = spellings();
    titles.add(spellings.iter().map(|(id, title)| Document::titled(title).with_id(id))).unwrap();
}

/// Whether the queue has `colour`, and whether `color` is expanded to it.
fn offers_colour(titles: &Collection, fresh: bool) -> [bool; 2] {
    let choice = RuleOptions { min_confidence: Some(0.0), ..Default::default() };
    let rules = titles.rules_with(&choice, fresh).unwrap();
    let queue = titles.queue(&QueueOptions { fresh, ..options(10_000, None) }).unwrap();
    [format!("{:?}", queue.pairs), rules.expander().expand("color").unwrap().query]
        .map(|text| text.to_lowercase().contains("colour"))
}

#[test]
fn the_last_pairs_outlive_their_signals_until_fresh_ones_are_asked_for() {
    let titles = padded();
    let pairs = || titles.pairs(&titles.snapshot(), None, true, false);
    let (first, all) = (titles.queue(&options(2, None)).unwrap(), whole(&titles));
    let (judged, signals) = (pairs(), Arc::downgrade(&titles.thesaurus(&titles.snapshot(), true)));
    add_spellings(&titles);
    titles.thesaurus(&titles.snapshot(), true);
    assert!(signals.upgrade().is_none() && Arc::ptr_eq(&judged, &pairs()));

    let rest = titles.queue(&options(10_000, first.next)).unwrap();
    let names =
        |pairs: &[QueuedPair]| pairs.iter().map(|it| format!("{} {}", it.a, it.b)).collect_vec();
    assert_eq!((rest.version, names(&rest.pairs)), (first.version, names(&all[2..])));
    assert_eq!(offers_colour(&titles, false), [false; 2]);
    assert_eq!(offers_colour(&titles, true), [true; 2]);

    let judged = pairs();
    titles.add((0..50).map(|n| format!("Census c{n}"))).unwrap();
    assert!(!Arc::ptr_eq(&judged, &pairs()));
}

#[test]
fn the_last_pairs_show_no_term_that_is_gone() {
    let titles = padded();
    add_spellings(&titles);
    assert_eq!(offers_colour(&titles, false), [true; 2]);
    for (id, _) in &spellings()[4..] {
        titles.delete(id).unwrap();
    }
    assert_eq!(offers_colour(&titles, false), [false; 2]);
    titles.thesaurus(&titles.snapshot(), true);
    assert_eq!(offers_colour(&titles, false), [false; 2]);
}
