//! kill -9 at any moment leaves every acknowledged request whole, and no other in part.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::time::Duration;
use std::{env, thread};

use fastrand::Rng;
use synonymy::Engine;

use super::{child, child_store, copy, rounds};
use crate::engine::assert_same;
use crate::engine::model::{Model, WORDS, Write};

const TEST: &str = "store::crash::a_kill_keeps_every_acknowledged_request_and_no_part_of_another";
const ROUND: &str = "SYNONYMY_TEST_CHILD_ROUND";

/// Each writer's name and collection. Two share one, so that their commits are synced together.
const WRITERS: [(&str, &str); 3] = [("a", "alone"), ("b", "shared"), ("c", "shared")];
/// What the child announces, and for how many microseconds after it the kill may wait.
const MOMENTS: [(&str, u64); 5] = [
    ("opening", 30_000),
    ("uploading", 20_000),
    ("deciding", 2_000),
    ("compacting", 20_000),
    ("closing", 3_000),
];

/// A writer's requests in one round, which the parent works out just as the child does.
fn requests(round: u64, writer: usize) -> impl Iterator<Item = Write> {
    let mut rng = Rng::with_seed(round * 3 + writer as u64);
    std::iter::repeat_with(move || Write::random(&mut rng, WRITERS[writer].0, writer == 0))
}

/// Writes until it is killed. It restarts now and then, as closing writes checkpoints.
fn keep_writing(store: &Path, round: u64) -> ! {
    let mut queues = [0, 1, 2].map(|writer| requests(round, writer));
    loop {
        println!("opening");
        let engine = Engine::open(store).unwrap();
        thread::scope(|scope| {
            for (writer, queue) in queues.iter_mut().enumerate() {
                let collection = engine.create(WRITERS[writer].1).unwrap();
                scope.spawn(move || {
                    for write in queue.take(10) {
                        match &write {
                            Write::Add(many) if many.len() > 100 => println!("uploading"),
                            Write::Decide(_) => println!("deciding"),
                            Write::Compact => println!("compacting"),
                            _ => {}
                        }
                        write.run(&collection);
                        println!("acknowledged {writer} {}", collection.stats().version);
                    }
                });
            }
        });
        println!("closing");
    }
}

/// Starts a child and kills it. Returns the versions that it acknowledged to each writer.
fn run_and_kill(store: &Path, round: u64) -> [Vec<u64>; 3] {
    let mut rng = Rng::with_seed(round);
    let (moment, longest_wait) = MOMENTS[round as usize % MOMENTS.len()];
    let mut child = child(TEST, store, "").env(ROUND, round.to_string()).spawn().unwrap();
    let mut chances = rng.u8(1..3);
    let mut versions = [vec![], vec![], vec![]];
    for line in BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap) {
        if line == moment && chances > 0 {
            chances -= 1;
            if chances == 0 {
                thread::sleep(Duration::from_micros(rng.u64(..longest_wait)));
                child.kill().unwrap();
            }
        }
        if let ["acknowledged", writer, version] = line.split(' ').collect::<Vec<_>>()[..] {
            versions[writer.parse::<usize>().unwrap()].push(version.parse().unwrap());
        }
    }
    assert_eq!(child.wait().unwrap().code(), None, "round {round}: the child ended by itself");
    versions
}

#[test]
fn a_kill_keeps_every_acknowledged_request_and_no_part_of_another() {
    if let Some(store) = child_store() {
        keep_writing(&store, env::var(ROUND).unwrap().parse().unwrap());
    }
    let store = tempfile::tempdir().unwrap();
    let mut models = [(); 3].map(|()| Model::default());
    for round in 0..rounds(10) as u64 {
        let versions = run_and_kill(store.path(), round);
        // A copy is checked, so that the next child has to recover too.
        let checked = copy(store.path());
        let engine = Engine::open(&checked).unwrap();
        for (writer, model) in models.iter_mut().enumerate() {
            let (owner, name) = WRITERS[writer];
            let collection = engine.create(name).unwrap();
            let mut requests = requests(round, writer);
            requests.by_ref().take(versions[writer].len()).for_each(|write| model.apply(&write));
            let found = Model::of(&collection, owner);
            if found != *model {
                model.apply(&requests.next().unwrap());
            }
            assert!(found == *model, "round {round}, writer {owner}");
            assert!(versions[writer].iter().all(|&version| version <= collection.stats().version));
        }
        assert_same(&engine.create("alone").unwrap(), &models[0].fresh(), &WORDS);
    }
}
