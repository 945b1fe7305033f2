//! The learned part of the thesaurus. `tools/train.py` makes it.

mod trees;

use std::io::Read;
use std::sync::{Arc, LazyLock};

use flate2::read::GzDecoder;
use serde::Deserialize;

use self::trees::Forest;
use super::rewrites::Rewrites;
use super::signals::Signals;
use crate::{Code, Error, Result};

static BUILT_IN: LazyLock<Model> = LazyLock::new(|| {
    let weights = include_bytes!("../../../data/model.json.gz");
    Model::read(&weights[..]).expect("the built-in model fits the signals")
});

/// Weights that turn the signals of a pair of terms into chances. The default is built in.
#[derive(Clone, Debug)]
pub struct Model(Arc<Weights>);

#[derive(Debug, Default, Deserialize)]
struct Weights {
    /// The names of the signals that it was trained on, in order.
    signals: Vec<String>,
    rewrites: Rewrites,
    synonym: Forest,
    antonym: Forest,
}

/// What the model makes of a pair.
#[derive(Clone, Copy, Debug)]
pub(super) struct Chances {
    pub synonym: f32,
    pub antonym: f32,
}

impl Default for Model {
    fn default() -> Self {
        BUILT_IN.clone()
    }
}

impl Model {
    /// Reads the gzipped JSON that the trainer writes.
    pub fn read(input: impl Read) -> Result<Self> {
        let refusal = |cause: &dyn std::fmt::Display| {
            Error::new(
                Code::MalformedInput,
                format!("not a model from this release's trainer: {cause}"),
            )
        };
        let text =
            std::io::read_to_string(GzDecoder::new(input)).map_err(|error| refusal(&error))?;
        let weights: Weights = serde_json::from_str(&text).map_err(|error| refusal(&error))?;
        let names = Signals::names();
        let fits = [&weights.synonym, &weights.antonym].iter().all(|it| it.fits(names.len()));
        if weights.signals != names || !fits {
            return Err(refusal(&"it reads other signals"));
        }
        Ok(Self(Arc::new(weights)))
    }

    /// A model without trees, for the trainer, which must run when the built-in one is out of date.
    #[cfg(feature = "train")]
    pub(super) fn untrained() -> Self {
        Self(Arc::default())
    }

    pub(super) fn rewrites(&self) -> &Rewrites {
        &self.0.rewrites
    }

    pub(super) fn chances(&self, pairs: &[Signals]) -> impl Iterator<Item = Chances> + use<> {
        let rows: Vec<&[f32]> = pairs.iter().map(Signals::row).collect();
        let [synonym, antonym] = trees::log_odds([&self.0.synonym, &self.0.antonym], &rows);
        let chance = |odds: f32| (1.0 + (-odds).exp()).recip();
        let chances = move |(synonym, antonym)| Chances {
            synonym: chance(synonym),
            antonym: chance(antonym),
        };
        synonym.into_iter().zip(antonym).map(chances)
    }
}
