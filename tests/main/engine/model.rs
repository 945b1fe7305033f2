//! Random writes, and a plain model of what they leave.

use std::collections::BTreeMap;
use std::iter::repeat_with;

use fastrand::Rng;
use synonymy::analysis::StopWords;
use synonymy::engine::Settings;
use synonymy::review::Decision;
use synonymy::{Code, Collection, Document, Engine};

use super::{assert_same, new_store, restart};

pub const WORDS: [&str; 3] = ["word1", "word3", "word9"];

pub fn random_title(rng: &mut Rng) -> String {
    let length = rng.usize(1..6);
    let words = (0..length).map(|_| format!("word{}", 60_f64.powf(rng.f64()) as u32));
    words.collect::<Vec<_>>().join(" ")
}

/// Long ids fill the log and earn a checkpoint, while there is little to count.
fn long_id(owner: &str, number: u64) -> String {
    let mut rng = Rng::with_seed(number);
    let noise: String = repeat_with(|| rng.alphanumeric()).take(1000).collect();
    format!("{owner}/{number}/{noise}")
}

/// About a kilobyte for each number, which does not compress.
pub fn bulky(owner: &str, numbers: std::ops::Range<u64>, rng: &mut Rng) -> Vec<Document<'static>> {
    numbers.map(|at| Document::titled(random_title(rng)).with_id(long_id(owner, at))).collect()
}

#[derive(Debug)]
pub enum Write {
    Add(Vec<Document<'static>>),
    Delete(String),
    Decide(Vec<Decision>),
    Undo(String, String),
    Compact,
    Settings(Settings),
    Clear,
}

impl Write {
    /// A write whose ids and terms start with `owner`. Unless `alone`, it touches nothing else.
    pub fn random(rng: &mut Rng, owner: &str, alone: bool) -> Self {
        let pair =
            |rng: &mut Rng| (format!("{owner}/{}", rng.u8(..4)), format!("b{}", rng.u8(..3)));
        let first = rng.u64(..12);
        match rng.u8(..if alone { 40 } else { 36 }) {
            0..14 => Self::Add(bulky(owner, first..first + rng.u64(1..3), rng)),
            14..18 => Self::Add(bulky(owner, first..rng.u64(20..600), rng)),
            18..26 => Self::Delete(long_id(owner, first)),
            26..31 => {
                let decisions = (0..rng.u8(1..4)).map(|_| {
                    let (a, b) = pair(rng);
                    if rng.bool() { Decision::accept(a, b) } else { Decision::reject(a, b) }
                });
                Self::Decide(decisions.collect())
            }
            31..34 => {
                let (a, b) = pair(rng);
                Self::Undo(a, b)
            }
            34..36 => Self::Compact,
            36..39 => {
                let stop_words =
                    StopWords { add: vec![format!("word{first}")], ..Default::default() };
                Self::Settings(Settings { stop_words, ..Settings::default() })
            }
            _ => Self::Clear,
        }
    }

    pub fn run(&self, collection: &Collection) {
        let done = match self {
            Self::Add(documents) => collection.add(documents.clone()).map(drop),
            Self::Delete(id) => match collection.delete(id) {
                Err(error) if error.code == Code::UnknownDocument => Ok(()),
                deleted => deleted.map(drop),
            },
            Self::Decide(decisions) => collection.decide(decisions.clone()).map(drop),
            Self::Undo(a, b) => collection.undo([(b, a)]).map(drop),
            Self::Compact => collection.compact().map(drop),
            Self::Settings(settings) => collection.set_settings(settings.clone()).map(drop),
            Self::Clear => collection.clear().map(drop),
        };
        done.unwrap();
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Model {
    titles: BTreeMap<String, String>,
    decisions: BTreeMap<(String, String), Decision>,
    settings: Settings,
}

impl Model {
    /// What `owner` has in a collection.
    pub fn of(collection: &Collection, owner: &str) -> Self {
        let snapshot = collection.snapshot();
        let mut model = Self { settings: (*snapshot.settings).clone(), ..Self::default() };
        let documents = snapshot.index.documents().filter(|it| it.stored_id().starts_with(owner));
        model.apply(&Write::Add(documents.map(Document::into_owned).collect()));
        let decisions = snapshot.decisions.iter().filter(|it| it.a.starts_with(owner));
        model.apply(&Write::Decide(decisions.cloned().collect()));
        model
    }

    pub fn apply(&mut self, write: &Write) {
        match write {
            Write::Add(documents) => {
                let entries =
                    documents.iter().map(|it| (it.stored_id().into(), it.title.to_string()));
                self.titles.extend(entries);
            }
            Write::Delete(id) => drop(self.titles.remove(id)),
            Write::Decide(decisions) => {
                let entries = decisions.iter().map(|it| ((it.a.clone(), it.b.clone()), it.clone()));
                self.decisions.extend(entries);
            }
            Write::Undo(a, b) => drop(self.decisions.remove(&(a.clone(), b.clone()))),
            Write::Compact => {}
            Write::Settings(settings) => self.settings = settings.clone(),
            Write::Clear => self.titles.clear(),
        }
    }

    /// A collection that got the same content in one go.
    pub fn fresh(&self) -> Collection {
        let fresh = Collection::in_memory();
        fresh.set_settings(self.settings.clone()).unwrap();
        let documents = self.titles.iter().map(|(id, title)| Document::titled(title).with_id(id));
        fresh.add(documents).unwrap();
        fresh.decide(self.decisions.values().cloned()).unwrap();
        fresh
    }
}

#[test]
fn any_history_equals_a_fresh_collection_with_the_same_content() {
    let open = |engine: &Engine| engine.collection("default").unwrap();
    for seed in 0..4 {
        let mut rng = Rng::with_seed(seed);
        let (folder, mut engine) = new_store();
        let mut model = Model::default();
        for step in 0..80 {
            let (before, version) = (model.clone(), open(&engine).stats().version);
            let write = Write::random(&mut rng, "a", true);
            model.apply(&write);
            match write {
                Write::Add(mut documents) if rng.bool() => {
                    rng.shuffle(&mut documents);
                    for part in documents.chunks(documents.len().div_ceil(3)) {
                        Write::Add(part.to_vec()).run(&open(&engine));
                    }
                }
                write => write.run(&open(&engine)),
            }
            let restarts = rng.u8(..6) == 0;
            if restarts {
                engine = restart(engine, &folder);
            }
            let expected = model.ne(&before).cmp(&false);
            assert_eq!(open(&engine).stats().version.cmp(&version), expected, "{seed} {step}");
            assert!(Model::of(&open(&engine), "a") == model, "seed {seed}, step {step}");
            if restarts || step % 8 == 7 {
                assert_same(&open(&engine), &model.fresh(), &WORDS);
            }
        }
    }
}
