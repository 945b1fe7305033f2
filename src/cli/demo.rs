//! The titles behind `serve --demo`. `NOTICE.md` credits them.

use crate::{Batch, Engine, Result, import};

pub const COLLECTION: &str = "demo";
/// The query that the start-up message suggests.
pub const WORD: &str = "limit";

const TITLES: &[u8] = include_bytes!("../../data/demo.txt.gz");

pub fn load(engine: &Engine) -> Result<()> {
    let mut batch = Batch::default();
    let options =
        import::ImportOptions { format: Some(import::Format::Text), ..Default::default() };
    import::read(TITLES, &options, &mut batch)?;
    engine.add_read_only(COLLECTION, batch)
}
