//! Writes the labelled signals that `tools/train.py` fits the model to.
//!
//! `training_rows OUT VOCABULARY… -- CORPUS…` writes `OUT/header.json`, and for the nth corpus
//! `OUT/n.f32` and `OUT/n.tsv`.

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use synonymy::counts::{Index, Rules};
use synonymy::import::{self, ImportOptions};
use synonymy::suggest::train::{self, Concepts};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [[out, vocabularies @ ..], corpora] =
        arguments.split(|it| it == "--").collect::<Vec<_>>()[..]
    else {
        return Err("usage: training_rows OUT VOCABULARY… -- CORPUS…".into());
    };
    let out = Path::new(out);
    let vocabularies: Vec<String> =
        vocabularies.iter().map(fs::read_to_string).collect::<Result<_, _>>()?;
    let concepts = Concepts::read(&vocabularies);
    let header =
        serde_json::json!({"signals": train::signal_names(), "rewrites": concepts.rewrites_json()});
    fs::write(out.join("header.json"), header.to_string())?;
    for (number, path) in corpora.iter().enumerate() {
        let mut batch = synonymy::Batch::default();
        import::read(File::open(path)?, &ImportOptions::default(), &mut batch)?;
        let index = Index::new(Rules::default()).apply(&batch, &[]);
        let create =
            |ending| File::create(out.join(format!("{number}.{ending}"))).map(BufWriter::new);
        let (mut rows, mut facts) = (create("f32")?, create("tsv")?);
        train::write_rows(&index, &concepts, &mut rows, &mut facts)?;
        rows.flush().and(facts.flush())?;
    }
    Ok(())
}
