//! Seeded damage to each kind of input that has a parser of ours. Titles and their files have
//! theirs in `analysis` and `import`.

use fastrand::Rng;
use synonymy::evaluate::{LabelOptions, Labels};
use synonymy::import::{self, vocabulary};
use synonymy::{Code, Collection, Engine, Result};

const ROUNDS: usize = 1500;

pub fn damage(bytes: &mut Vec<u8>, random: &mut Rng) {
    let pieces = [
        "\"",
        "{",
        "}",
        "[",
        "]",
        ",",
        "\n",
        "\r",
        "\\",
        "@",
        "é",
        "\u{feff}",
        "\t",
        " ",
        "9999999999",
        "0",
    ];
    for _ in 0..random.usize(1..5) {
        let start = random.usize(..=bytes.len());
        let end = bytes.len().min(start + random.usize(..12));
        match random.u8(..10) {
            0 => bytes.truncate(start),
            1 => bytes.insert(start, random.u8(..)),
            2 => bytes.extend_from_within(start..),
            3..6 => drop(bytes.drain(start..end)),
            _ => drop(bytes.splice(start..start, pieces[random.usize(..pieces.len())].bytes())),
        }
    }
}

/// Gives damaged copies of `samples` to `parse`, which must take some and blame the input for the rest.
#[track_caller]
fn survives(samples: &[&str], parse: impl Fn(&[u8]) -> Result<()>) {
    samples.iter().for_each(|sample| parse(sample.as_bytes()).unwrap());
    let (mut random, mut refused) = (Rng::with_seed(1), 0);
    for sample in samples.iter().cycle().take(ROUNDS) {
        let mut bytes = sample.as_bytes().to_vec();
        damage(&mut bytes, &mut random);
        if let Err(error) = parse(&bytes) {
            let text = String::from_utf8_lossy(&bytes);
            assert!(!matches!(error.code, Code::Io | Code::Internal), "{error}: {text}");
            refused += 1;
        }
    }
    assert!((1..ROUNDS).contains(&refused), "{refused} refused");
}

#[test]
fn damaged_vocabularies_are_imported_or_refused() {
    let samples = [
        "# Solr\ndecay, disintegration\n1\\,2-diol, glycol => glycol\n",
        "pion\tpi meson\n\"Anemia, Sickle\"\tHbS\n",
        crate::import::vocabularies::TURTLE,
        crate::import::vocabularies::XML,
    ];
    survives(&samples, |bytes| {
        let vocabulary = vocabulary::read(import::text(bytes, None)?, None)?;
        Collection::in_memory().import_vocabulary(&vocabulary).map(drop)
    });
}

#[test]
fn damaged_labels_are_read_or_refused() {
    let samples = [
        "disc\tdisk\t1\ndisc\tzinc\t0\n",
        "sep=;\nMy pairs;;\n\nWord 1;Word 2;Label\n\"disc\";disk;yes\ndisc;zinc;no\n",
        "a,b,positive,rating\ndisc,disk,1,9.5\ndisc,zinc,0,0.5\nfilm,layer,1,6\n",
        crate::import::vocabularies::TURTLE,
    ];
    survives(&samples, |bytes| Labels::read(bytes, &LabelOptions::default()).map(drop));
}

#[test]
fn a_damaged_backup_is_restored_whole_or_not_at_all() {
    let page = include_str!("../../docs/storage.md");
    let sample = page.split("```jsonl\n").nth(1).unwrap().split("```").next().unwrap();
    survives(&[sample], |bytes| {
        let engine = Engine::in_memory();
        let restored = engine.restore(bytes);
        assert_eq!(restored.clone().unwrap_or_default(), engine.collections());
        restored.map(drop)
    });
}

#[cfg(feature = "server")]
#[test]
fn damaged_texts_are_expanded_or_refused() {
    let app = crate::http::App::with_titles();
    app.put("/decisions", r#"[{"a": "beta decay", "b": "β-emission", "decision": "accept"}]"#).ok();
    let samples = [
        "<b>Beta</b> decay of tritium\n$\\beta$-emission (é)\n",
        "{\"text\": \"beta decay\", \"id\": 7}\n\"\\u03b2-emission\"\n",
        r#"[{"id": [1], "text": "beta decay"}, "β-emission"]"#,
    ];
    survives(&samples, |bytes| {
        let reply = app.post("/expand", bytes.to_vec());
        if reply.status != 200 {
            let problem: synonymy::http::ProblemDetails =
                serde_json::from_value(reply.problem()).unwrap();
            return Err(problem.into());
        }
        for line in reply.text().lines() {
            assert!(serde_json::from_str::<serde_json::Value>(line).is_ok(), "{line}");
        }
        Ok(())
    });
}
