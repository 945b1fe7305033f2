//! Indexes titles with tantivy, and searches them with and without synonymy's rules.
//!
//! ```sh
//! cargo run --release -- titles.txt 'kidney tumor' kidney=renal tumor=tumour
//! ```
//!
//! The file may be anything that synonymy imports. Each `A=B` accepts a pair, and the pairs that
//! synonymy is sure of count as well.

use std::error::Error;
use std::fs::File;

use synonymy::export::{RuleOptions, RuleSet};
use synonymy::review::Decision;
use synonymy::{Batch, Collection, import};
use tantivy::collector::{Count, TopDocs};
use tantivy::query::QueryParser;
use tantivy::schema::{Field, STORED, Schema, TEXT, Value};
use tantivy::{Index, IndexWriter, TantivyDocument, doc};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: synonymy-tantivy FILE SEARCH [A=B]...";
const MIN_CONFIDENCE: f64 = 0.7;
const WRITER_BYTES: usize = 50 << 20;
const SHOWN: usize = 10;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [file, search, pairs @ ..] = &arguments[..] else { return Err(USAGE.into()) };

    // `Engine::open(folder)?.create(name)` would keep the titles and the decisions on disk.
    let titles = Collection::in_memory();
    let mut batch = Batch::default();
    import::read(File::open(file)?, &Default::default(), &mut batch)?;
    titles.add_batch(batch)?;
    let accept = |pair: &String| pair.split_once('=').map(|(a, b)| Decision::accept(a, b));
    titles.decide(pairs.iter().map(accept).collect::<Option<Vec<_>>>().ok_or(USAGE)?)?;

    // The rules apply to searches, so new ones need no new index.
    let (index, title) = index(&titles)?;
    let sure = RuleOptions { min_confidence: Some(MIN_CONFIDENCE), ..Default::default() };
    let no_rules = Collection::in_memory().rules(&Default::default())?;
    show(&index, title, &no_rules, search)?;
    show(&index, title, &*titles.rules(&sure)?, search)
}

fn index(titles: &Collection) -> Result<(Index, Field)> {
    let mut schema = Schema::builder();
    let title = schema.add_text_field("title", TEXT | STORED);
    let index = Index::create_in_ram(schema.build());
    let mut writer: IndexWriter = index.writer(WRITER_BYTES)?;
    for document in titles.snapshot().index.documents() {
        writer.add_document(doc!(title => &*document.title))?;
    }
    writer.commit()?;
    Ok((index, title))
}

fn show(index: &Index, title: Field, rules: &RuleSet, search: &str) -> Result<()> {
    let boolean = rules.expander().expand(search)?.query;
    let query = QueryParser::for_index(index, vec![title]).parse_query(&boolean)?;
    let searcher = index.reader()?.searcher();
    let (count, best) =
        searcher.search(&query, &(Count, TopDocs::with_limit(SHOWN).order_by_score()))?;
    println!("{count} for {boolean}");
    for (_, address) in best {
        let found: TantivyDocument = searcher.doc(address)?;
        println!("  {:?}", found.get_first(title).and_then(|it| it.as_str()).unwrap_or_default());
    }
    Ok(())
}
