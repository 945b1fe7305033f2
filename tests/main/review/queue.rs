use std::sync::Arc;

use itertools::Itertools;
use synonymy::Collection;
use synonymy::review::{Decision, QueueOptions, QueuedPair};
use synonymy::suggest::Relation;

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
    let topics = ["vision", "blindness", "perception", "naming"];
    let spellings = ["Color", "Colour"].into_iter().cartesian_product(topics);
    titles.add(spellings.map(|(word, topic)| format!("{word} {topic} in bees"))).unwrap();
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
