//! Evaluating a collection, and adopting the constants that suit it.

use super::{Collection, pool};
use crate::evaluate::pairs::{self, PairReport, Sample};
use crate::evaluate::vocabulary::VocabularyReport;
use crate::evaluate::{Corpus, EvaluateOptions, Evaluation, Labels, Subject};
use crate::measure::Measure;
use crate::suggest::{Model, Thesaurus};
use crate::{Code, Error, Result};

impl Collection {
    /// Scores the measures and suggestions against `labels`. It stores nothing.
    pub fn evaluate(&self, labels: &Labels, options: &EvaluateOptions) -> Result<Evaluation> {
        options.check()?;
        let snapshot = self.snapshot();
        let (index, version) = (&snapshot.index, snapshot.version);
        let documents = index.sizes().documents;
        if documents == 0 {
            let detail = "the collection is empty; add documents first";
            return Err(Error::new(Code::EmptyCollection, detail));
        }
        let subject = Subject { collection: self.name().to_owned(), version, documents };
        let corpus = Corpus { index, thesaurus: &self.thesaurus(&snapshot, true) };
        let model = self.engine.registry().model.get_or_init(Model::default).clone();
        // However small the collection, the labels may be many: keep off the queries' threads.
        pool::run(usize::MAX, || match labels {
            Labels::Pairs(pairs) => {
                let sample = Sample::find(pairs, corpus)?;
                let index = &pairs::half(index);
                let half = Corpus { index, thesaurus: &Thesaurus::build(index, version, model) };
                let own = &snapshot.settings.constants;
                PairReport::of(subject, sample, half, own, options).map(Evaluation::Pairs)
            }
            Labels::Vocabulary(vocabulary) => {
                VocabularyReport::of(subject, vocabulary, corpus, options)
                    .map(Evaluation::Vocabulary)
            }
        })
    }

    /// Evaluates labelled pairs, and stores the best constants of one measure, or of all.
    pub fn adopt(
        &self,
        labels: &Labels,
        options: &EvaluateOptions,
        measure: Option<Measure>,
    ) -> Result<Evaluation> {
        self.check_writable()?;
        if let Labels::Vocabulary(_) = labels {
            return Err(Error::parameter(
                "labels",
                "must be pairs to adopt constants, not a vocabulary",
            ));
        }
        let mut evaluation = self.evaluate(labels, options)?;
        if let Evaluation::Pairs(report) = &mut evaluation {
            report.adopted = report.best_constants(measure)?;
            self.update_settings(|settings| settings.constants.extend(&report.adopted))?;
        }
        Ok(evaluation)
    }
}
