//! The steps of a review that need more than the stored decisions.

use super::Collection;
use super::change::Change;
use crate::Result;
use crate::import::vocabulary::Vocabulary;
use crate::review::{Adoption, Comparison, Imported, Queue, QueueOptions};

impl Collection {
    /// A page of the suggested pairs that have no decision, the most useful first.
    ///
    /// ```
    /// use synonymy::{Collection, review::Decision};
    ///
    /// let titles = Collection::in_memory();
    /// titles.add(["Colour of quarks", "Colour of gluons", "Color of quarks", "Color of gluons"])?;
    /// for pair in titles.queue(&Default::default())?.pairs {
    ///     let relation = Some(pair.relation);
    ///     titles.decide([Decision { relation, ..Decision::accept(pair.a, pair.b) }])?;
    /// }
    /// assert_eq!(titles.queue(&Default::default())?.total, 0);
    /// # Ok::<(), synonymy::Error>(())
    /// ```
    pub fn queue(&self, options: &QueueOptions) -> Result<Queue> {
        options.check()?;
        let snapshot = self.snapshot();
        let pairs = self.pairs(&snapshot, options.min_count, options.dictionary, options.fresh);
        let thesaurus = self.thesaurus(&snapshot, options.fresh);
        let standing = self.standing(&snapshot, &thesaurus);
        Queue::page(snapshot.advisor(&thesaurus), &pairs, &standing, options)
    }

    /// The contexts, example titles and decisions of two words or phrases.
    pub fn compare(&self, a: &str, b: &str) -> Result<Comparison> {
        let snapshot = self.snapshot();
        let thesaurus = self.thesaurus(&snapshot, false);
        Comparison::new(snapshot.advisor(&thesaurus), &self.standing(&snapshot, &thesaurus), [a, b])
    }

    /// Accepts every pair of a vocabulary that has no decision yet, in one write.
    pub fn import_vocabulary(&self, vocabulary: &Vocabulary) -> Result<Imported> {
        let mut adoption = Adoption::of(vocabulary)?;
        let decided = self.write_decisions(Change::Decide, |stored| adoption.undecided(stored))?;
        Ok(Imported { accepted: decided.changed, version: decided.version, ..adoption.report })
    }
}
