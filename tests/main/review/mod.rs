//! The queue, and what decisions do to it and to suggestions. No test rests on an exact confidence.

mod adoption;
mod queue;

use itertools::Itertools;
use synonymy::measure::SynonymOptions;
use synonymy::review::{Decision, MarkedExample, Standing};
use synonymy::suggest::{Relation, SuggestOptions, Suggestion};
use synonymy::{Code, Collection};

pub const TITLES: &str = include_str!("../../fixtures/review/titles.txt");

fn collection() -> Collection {
    let collection = Collection::in_memory();
    collection.add(TITLES.lines()).unwrap();
    collection
}

fn rows(collection: &Collection, query: &str) -> Vec<Suggestion> {
    let options = SuggestOptions { min_confidence: Some(0.0), limit: 1000, ..Default::default() };
    collection.suggestions(query, &options).unwrap().suggestions
}

fn suggests(collection: &Collection, query: &str, term: &str) -> bool {
    rows(collection, query).iter().any(|row| row.term == term)
}

#[test]
fn a_rejection_holds_for_every_form_until_it_is_undone() {
    let titles = collection();
    let both_ways =
        || [suggests(&titles, "tumor", "tumour"), suggests(&titles, "tumours", "tumor")];
    assert_eq!(both_ways(), [true, true]);
    titles.decide([Decision::reject("Tumours", "tumors")]).unwrap();
    assert_eq!(both_ways(), [false, false]);
    titles.decide([Decision::accept("tumor", "tumour")]).unwrap();
    assert_eq!(both_ways(), [false, false]);
    titles.undo([("tumors", "tumours")]).unwrap();
    assert_eq!(both_ways(), [true, true]);
}

#[test]
fn an_accepted_pair_comes_first_even_if_it_was_never_proposed() {
    let titles = collection();
    for (other, count) in [("insects", 2), ("shift workers", 1), ("winter", 1)] {
        titles.decide([Decision::accept(other, "tumors")]).unwrap();
        let reply = titles.suggestions("tumor", &Default::default()).unwrap();
        let Suggestion { term, relation, confidence, accepted, .. } = &reply.suggestions[0];
        assert_eq!(
            (&**term, *relation, *confidence, *accepted),
            (other, Relation::Synonym, 1.0, true)
        );
        assert_eq!(reply.suggestions[0].count, count);
        let back = titles.suggestions(other, &Default::default()).unwrap();
        assert!(back.suggestions[0].term.starts_with("tumor") && back.reason.is_none(), "{back:?}");
        titles.undo([(other, "tumors")]).unwrap();
    }
    titles.decide([Decision::accept("tumor", "in no title")]).unwrap();
    assert!(rows(&titles, "tumor").iter().all(|row| !row.accepted));
}

#[test]
fn a_one_way_pair_is_offered_one_way_and_a_relation_is_kept() {
    let titles = collection();
    let narrower = Some(Relation::Narrower);
    titles
        .decide([
            Decision { one_way: true, ..Decision::accept("tumor", "tumour") },
            Decision {
                relation: narrower,
                one_way: true,
                ..Decision::accept("surgery", "dialysis")
            },
        ])
        .unwrap();
    assert!(rows(&titles, "tumor")[0].accepted && !suggests(&titles, "tumour", "tumor"));
    let first = |query| rows(&titles, query).remove(0);
    assert_eq!(
        (first("surgery").relation, first("dialysis").relation),
        (Relation::Narrower, Relation::Broader)
    );
}

#[test]
fn decisions_reach_synonyms_but_not_the_raw_scan() {
    let small = collection();
    let screened = collection();
    screened.add((0..1000).map(|n| format!("Survey s{n} of region r{}", n % 50))).unwrap();
    for titles in [small, screened] {
        let words = |screen| {
            let options = SynonymOptions { screen, limit: 3, ..Default::default() };
            let candidates = titles.synonyms("tumor", &options).unwrap().candidates;
            candidates.into_iter().map(|it| it.word).collect_vec()
        };
        let raw = words(false);
        assert!(words(true).contains(&"tumour".to_owned()));
        titles
            .decide([Decision::reject("tumor", "tumour"), Decision::accept("tumors", "insects")])
            .unwrap();
        assert!(words(true)[0] == "insects" && !words(true).contains(&"tumour".to_owned()));
        assert_eq!(words(false), raw);
    }
}

#[test]
fn following_changes_gives_the_standing_of_resolving_anew() {
    let titles = collection();
    let words = ["tumor", "tumors", "tumour", "Tumours", "MRI", "kidney", "absent", "also absent"];
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..200 {
        let [a, b] = random.choose_multiple(words, 2)[..] else { unreachable!() };
        match random.u8(..4) {
            0 => titles.decide([Decision::reject(a, b)]),
            1 => titles.decide([Decision { one_way: random.bool(), ..Decision::accept(b, a) }]),
            _ => titles.undo([(a, b)]),
        }
        .unwrap();
        let snapshot = titles.snapshot();
        let thesaurus = titles.thesaurus(&snapshot, true);
        let kept = titles.standing(&snapshot, &thesaurus);
        let anew = Standing::new(&thesaurus, &snapshot.decisions);
        let named = |word| synonymy::review::Named::of(&thesaurus, word);
        for (a, b) in words.into_iter().cartesian_product(words) {
            assert_eq!(kept.all(named(a), named(b)), anew.all(named(a), named(b)));
        }
    }
}

#[test]
fn a_comparison_counts_phrases_and_marks_them_in_titles() {
    let titles = collection();
    titles.decide([Decision::accept("mri", "Magnetic-Resonance Imaging")]).unwrap();
    let pair = titles.compare("magnetic resonance imaging", "MRI").unwrap();
    assert_eq!((pair.a.count, pair.b.count, pair.together), (5, 6, 3));
    assert_eq!(pair.decisions[0].a, "mri");
    assert!(pair.a.only.iter().any(|it| (&*it.word, it.n_a, it.n_b) == ("cartilage", 1, 0)));
    assert!(pair.b.only.iter().any(|it| it.word == "ligament"));
    assert!(pair.shared.iter().all(|it| it.n_a > 0 && it.n_b > 0 && it.word != "resonance"));
    assert_eq!(pair.examples.len(), 3);
    for MarkedExample { example, a, b } in &pair.examples {
        let [a, b] = [a, b].map(|places| example.title[places[0][0]..places[0][1]].to_lowercase());
        assert_eq!([a, b], ["magnetic resonance imaging", "mri"]);
    }

    let absent = titles.compare("tumors", "unheard of").unwrap();
    assert_eq!((absent.a.count, absent.b.count, absent.opinion), (6, 0, None));
    assert_eq!(titles.compare("MRI", "mri").unwrap_err().code, Code::InvalidParameter);
}

#[test]
fn a_batch_answers_as_single_queries_do() {
    let titles = collection();
    let words = ["tumor", "absent", "the", "renal failure", "", "MRI"].repeat(20);
    let singly = words.iter().map(|it| titles.suggestions(it, &Default::default())).collect_vec();
    assert_eq!(titles.suggestions_for_each(&words, &Default::default()).unwrap(), singly);
    let singly = words.iter().map(|it| titles.synonyms(it, &Default::default())).collect_vec();
    assert_eq!(titles.synonyms_of_each(&words, &Default::default()).unwrap(), singly);

    let long = SuggestOptions { limit: 10_000, ..Default::default() };
    assert_eq!(titles.suggestions_for_each(&words, &long).unwrap_err().code, Code::TooLarge);
}

#[test]
fn a_decision_on_a_look_alike_does_not_hold_for_the_term() {
    let titles = collection();
    let queued = || titles.queue(&Default::default()).unwrap().total;
    let before = queued();
    titles.decide([Decision::reject("tumor*", "tumour")]).unwrap();
    assert!(suggests(&titles, "tumor", "tumour"));
    assert_eq!(queued(), before);
    assert_eq!(titles.compare("tumor", "tumour").unwrap().decisions, []);
    titles.add(["Decays of the B* meson", "Decays of the B meson", "The B factory"]).unwrap();
    let mesons = titles.compare("B*", "meson").unwrap();
    assert_eq!((mesons.a.count, mesons.together), (1, 1));

    titles.add(["First aid at sea", "Foreign aid and growth", "Help at sea"]).unwrap();
    titles.decide([Decision::accept("aid", "help"), Decision::reject("AIDS", "help")]).unwrap();
    assert_eq!(titles.rules(&Default::default()).unwrap().len(), 1);
    assert!(rows(&titles, "aid")[0].accepted);
}
