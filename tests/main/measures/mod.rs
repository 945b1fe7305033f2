//! Every measure and the scan, held to the plain implementation.

mod plain;

use std::collections::BTreeMap;

use fastrand::Rng;
use synonymy::counts::{Index, Rules};
use synonymy::document::Key;
use synonymy::measure::{self, Measure, PairOptions, SynonymOptions, Verdict};
use synonymy::{Batch, Code, Document};

use self::plain::Plain;

fn index_of<'a>(titles: impl IntoIterator<Item = &'a str>) -> Index {
    let numbered = titles.into_iter().zip(0..);
    let batch = numbered.map(|(title, id)| Document::titled(title).with_id(format!("{id}")));
    Index::new(Rules::default()).apply(&batch.collect(), &[])
}

/// A few very common words and many rare ones, as in real titles.
fn random_title(rng: &mut Rng, vocabulary: f64) -> String {
    let length = rng.usize(1..8);
    let words = (0..length).map(|_| format!("word{}", vocabulary.powf(rng.f64()) as u32));
    words.collect::<Vec<_>>().join(" ")
}

fn assert_scan_matches(index: &Index, plain: &Plain, a: &str, options: &SynonymOptions) {
    let min_count = f64::from(options.min_count.unwrap());
    let admitted = plain.counts.iter().filter(|&(&b, &count)| {
        b != a && count >= min_count && plain.together(a, b) <= options.max_together.into()
    });
    let scored =
        admitted.map(|(&b, &count)| (plain.score(options.measure, options.k, a, b), b, count));
    let mut expected: Vec<_> = scored.collect();
    expected.sort_by_key(|&(score, b, _)| (-(score * 1e8).round() as i64, b));
    expected.truncate(options.limit);

    let found = measure::synonyms(index, a, options).unwrap().candidates;
    assert_eq!(found.len(), expected.len(), "{a} {options:?}");
    for (found, (score, word, count)) in found.iter().zip(expected) {
        assert_eq!((&*found.word, f64::from(found.count)), (word, count), "{a} {options:?}");
        assert!((found.score - score).abs() < 1e-6, "{a} {found:?} {score} {options:?}");
    }
}

fn assert_matches(index: &Index, plain: &Plain, rng: &mut Rng) {
    assert_eq!(index.sizes().words as usize, plain.counts.len());
    assert_eq!(index.sizes().pairs as usize, plain.pairs());
    let words: Vec<&str> = plain.counts.keys().copied().collect();
    let (Some(&a), Some(&b)) = (rng.choice(&words), rng.choice(&words)) else { return };
    let k = rng.bool().then(|| f64::from(rng.u32(0..30)) / 10.0);
    let options = SynonymOptions {
        measure: rng.choice(Measure::ALL).unwrap(),
        k,
        limit: rng.usize(1..15),
        min_count: Some(rng.u32(1..5)),
        max_together: rng.choice([0, 0, 1, 1000]).unwrap(),
        ..SynonymOptions::default()
    };
    assert_scan_matches(index, plain, a, &options);
    if a != b {
        let pair =
            measure::pair(index, a, b, &PairOptions { k, ..PairOptions::default() }).unwrap();
        assert_eq!(f64::from(pair.n_ab), plain.together(a, b));
        for (measure, score) in pair.measures {
            assert!((score - plain.score(measure, k, a, b)).abs() < 1e-6, "{measure} {a} {b}");
        }
    }
}

#[test]
fn random_changes_give_the_plain_scores() {
    for seed in 0..6 {
        let mut rng = Rng::with_seed(seed);
        let vocabulary = [12.0, 60.0, 200.0][seed as usize % 3];
        let mut titles = BTreeMap::new();
        let mut index = Index::new(Rules::default());
        for _ in 0..40 {
            let deleted: Vec<String> =
                (0..rng.usize(..3)).map(|_| rng.u32(..200).to_string()).collect();
            titles.retain(|id, _| !deleted.contains(id));
            let mut batch = Batch::default();
            for _ in 0..rng.choice([0, 1, 1, 2, 5, 60]).unwrap() {
                let (id, title) = (rng.u32(..200).to_string(), random_title(&mut rng, vocabulary));
                batch.push(&Document::titled(&title).with_id(&id));
                titles.insert(id, title);
            }
            index =
                index.apply(&batch, &deleted.iter().map(|id| Key::of_id(id)).collect::<Vec<_>>());
            assert_eq!(index.sizes().documents as usize, titles.len());
            assert_matches(&index, &Plain::of(titles.values().map(String::as_str)), &mut rng);
        }
    }
}

/// Enough titles for counts above one byte, and for more row heads than one pass of lanes takes.
#[test]
fn the_vector_path_gives_the_plain_scores() {
    let mut rng = Rng::with_seed(7);
    let mut titles: Vec<String> = (0..12_000).map(|_| random_title(&mut rng, 700.0)).collect();
    // Two words with wide contexts that never meet.
    for (title, word) in titles.iter_mut().zip(["left", "right"].iter().cycle()).take(5000) {
        *title += &format!(" {word}");
    }
    let mut index = index_of(titles.iter().map(String::as_str));
    for (id, title) in titles.iter_mut().enumerate().take(30) {
        *title = random_title(&mut rng, 900.0);
        index = index
            .apply(&Batch::from_iter([Document::titled(&**title).with_id(id.to_string())]), &[]);
    }
    assert!(index.overlay_len() > 0);
    let plain = Plain::of(titles.iter().map(String::as_str));
    for (word, measure) in
        [("left", Measure::G7), ("right", Measure::G10), ("word300", Measure::G6)]
    {
        let options = SynonymOptions { measure, min_count: Some(20), ..SynonymOptions::default() };
        assert_scan_matches(&index, &plain, word, &options);
    }
}

/// Enough words for several stretches. The ceiling must never cut a word that a full list has.
#[test]
fn a_short_list_is_the_start_of_the_full_one() {
    let mut rng = Rng::with_seed(11);
    let titles: Vec<String> = (0..15_000).map(|_| random_title(&mut rng, 6000.0)).collect();
    let index = index_of(titles.iter().map(String::as_str));
    assert!(index.sizes().words > 3000);
    let plain = Plain::of(titles.iter().map(String::as_str));
    for rank in [1, 3, 10, 30, 100, 300] {
        let word = format!("word{rank}");
        for measure in [Measure::G7, Measure::G10] {
            let (k, min_count) = (Some(f64::from(rng.u32(0..30)) / 10.0), Some(1));
            let scan = |limit| {
                let options =
                    SynonymOptions { measure, k, limit, min_count, ..SynonymOptions::default() };
                measure::synonyms(&index, &word, &options).unwrap().candidates
            };
            let full = scan(measure::MAX_LIMIT);
            assert_eq!(scan(5), full[..5], "{word} {measure} {k:?}");
            for row in full.iter().step_by(full.len() / 3) {
                assert!((row.score - plain.score(measure, k, &word, &row.word)).abs() < 1e-6);
            }
        }
    }
}

#[test]
fn the_case_worked_by_hand() {
    let rows = [("aa xx", 3), ("aa yy", 1), ("aa uu", 2), ("aa vv", 1)];
    let rows = rows.into_iter().chain([("bb xx", 1), ("bb yy", 1), ("bb ww", 4), ("bb tt", 2)]);
    let index = index_of(rows.flat_map(|(title, times)| std::iter::repeat_n(title, times)));
    let pair = measure::pair(&index, "aa", "bb", &PairOptions::default()).unwrap();
    assert_eq!((pair.measures[&Measure::G7], pair.measures[&Measure::G10]), (-5.0, -3.2));
    assert_eq!((pair.sizes.p_ab, pair.sizes.r_a, pair.sizes.r_b), (2, 1, 2));
    assert_eq!((pair.imbalance, pair.paper_verdict.g7), (0.2, Verdict::Undecided));
    assert_eq!((&*pair.shared[0].word, &*pair.only_b[0].word), ("xx", "ww"));
}

#[test]
fn a_query_that_cannot_be_answered_says_why() {
    let index = index_of(["The decay of QCD strings", "Beta decay at low pH"]);
    let ask = |index: &Index, word| measure::synonyms(index, word, &SynonymOptions::default());
    let unknown = ask(&index, "decya").unwrap_err();
    assert_eq!((unknown.code, &unknown.facts["near"]), (Code::UnknownWord, &["decay"].into()));
    assert_eq!(ask(&index, "the").unwrap_err().code, Code::StopWord);
    assert_eq!(ask(&index, "beta decay").unwrap_err().code, Code::SeveralWords);
    assert_eq!(ask(&index_of([]), "decay").unwrap_err().code, Code::EmptyCollection);
    assert!(ask(&index, "DECAY").unwrap().reason.unwrap().contains("co-occurs"));
    assert_eq!([ask(&index, "qcd").unwrap().word, ask(&index, "PH").unwrap().word], ["QCD", "pH"]);
}

#[test]
fn an_image_reads_back_and_a_damaged_one_does_not_panic() {
    let mut rng = Rng::with_seed(3);
    let titles: Vec<String> = (0..100).map(|_| random_title(&mut rng, 60.0)).collect();
    let mut image = Vec::new();
    index_of(titles.iter().map(String::as_str)).write_to(&mut image).unwrap();
    let plain = Plain::of(titles.iter().map(String::as_str));
    assert_matches(&Index::read_from(&mut &image[..]).unwrap(), &plain, &mut rng);
    let refused = (0..300).filter(|_| {
        let mut damaged = image.clone();
        damaged[rng.usize(..image.len())] ^= 1 << rng.u32(..8);
        Index::read_from(&mut &damaged[..]).is_err()
    });
    assert!(refused.count() > 0);
}
