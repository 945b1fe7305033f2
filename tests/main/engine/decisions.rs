//! Storing decisions.

use synonymy::engine::Decided;
use synonymy::review::{Decision, Ruling};
use synonymy::suggest::Relation;
use synonymy::{Code, Collection};

use super::{TITLES, new_store, restart};

#[test]
fn a_pair_has_one_decision_however_it_is_written() {
    let titles = Collection::in_memory();
    let first = [Decision::accept("Beta decay", "β decay"), Decision::accept("decay", "decline")];
    assert_eq!(titles.decide(first.clone()), Ok(Decided { changed: 2, version: 1 }));
    assert_eq!(titles.decide(first), Ok(Decided { changed: 0, version: 1 }));

    titles.decide([Decision::reject("β DECAY", " beta  decay ")]).unwrap();
    let decisions = titles.decisions();
    assert_eq!(decisions.len(), 2);
    assert_eq!(decisions.get("beta decay", "β decay").unwrap().decision, Ruling::Reject);

    let undone = titles.undo([("Decline", "decay"), ("decay", "decline"), ("never", "decided")]);
    assert_eq!(undone, Ok(Decided { changed: 1, version: 3 }));
    assert_eq!(titles.decisions().get("decay", "decline"), None);
}

#[test]
fn one_bad_decision_refuses_the_request_and_is_named() {
    let titles = Collection::in_memory();
    for (a, b) in [(" ", "decay"), ("decay", "DECAY"), ("decay", &*"a".repeat(600))] {
        let error =
            titles.decide([Decision::accept("x", "y"), Decision::accept(a, b)]).unwrap_err();
        assert_eq!((error.code, &error.facts["item"]), (Code::InvalidParameter, &2.into()));
    }
    assert!(titles.decisions().is_empty());
}

#[test]
fn decisions_outlive_everything_but_a_forced_removal() {
    let (folder, engine) = new_store();
    let titles = engine.create("reviewed").unwrap();
    let relation = Some(Relation::Narrower);
    let decision = Decision { relation, one_way: true, ..Decision::accept("decay", "beta decay") };
    titles.decide([decision.clone()]).unwrap();
    titles.add(TITLES).unwrap();
    titles.update_settings(|settings| settings.stop_words.add.push("decay".into())).unwrap();
    titles.clear().unwrap();
    titles.compact().unwrap();

    let engine = restart(engine, &folder);
    assert_eq!(engine.remove("reviewed", false).unwrap_err().code, Code::NeedsForce);
    let decisions = engine.collection("reviewed").unwrap().decisions();
    assert_eq!(Vec::from_iter(decisions.iter()), [&decision]);
    engine.remove("reviewed", true).unwrap();
    assert_eq!(restart(engine, &folder).collections(), []);
}
