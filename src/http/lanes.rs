//! Blocking work runs off the runtime, in lanes, so that one kind cannot starve another and the
//! excess is refused at once.

use std::sync::Arc;
use std::thread::available_parallelism;

use tokio::sync::Semaphore;
use tracing::Span;

use super::{Limits, problem};
use crate::{Code, Error, Result};

/// More than one a core, so that a few slow queries do not hold up the quick ones.
const QUERIES_A_CORE: usize = 8;
/// Writers mostly wait for the disk, and those that wait together share one sync.
const WRITERS: usize = 64;
const WAITING_A_JOB: usize = 4;

pub struct Lanes {
    /// Reads that take milliseconds.
    pub queries: Lane,
    /// Reads that must wait for the signals to be built, and would stall the others meanwhile.
    pub builds: Lane,
    /// Small changes whose input is already in memory.
    pub writes: Lane,
    /// Work on a whole collection.
    pub jobs: Lane,
    /// Streams that go at the client's pace.
    pub transfers: Lane,
}

impl Lanes {
    pub fn new(limits: &Limits) -> Self {
        let cores = available_parallelism().map_or(1, usize::from);
        let (waiting, jobs) = (limits.max_waiting.into(), limits.max_jobs.get().into());
        Self {
            queries: Lane::new("queries", cores * QUERIES_A_CORE, waiting),
            builds: Lane::new("builds", cores * QUERIES_A_CORE, waiting),
            writes: Lane::new("writes", WRITERS, waiting),
            jobs: Lane::new("jobs", jobs, jobs * WAITING_A_JOB),
            transfers: Lane::new("transfers", limits.max_transfers.get().into(), 0),
        }
    }

    /// The lane for a query, given whether it has to wait for signals.
    pub fn for_query(&self, awaits_signals: bool) -> &Lane {
        if awaits_signals { &self.builds } else { &self.queries }
    }

    pub fn all(&self) -> [&Lane; 5] {
        [&self.queries, &self.builds, &self.writes, &self.jobs, &self.transfers]
    }
}

pub struct Lane {
    pub name: &'static str,
    capacity: usize,
    admitted: Arc<Semaphore>,
    running: Arc<Semaphore>,
}

impl Lane {
    fn new(name: &'static str, running: usize, waiting: usize) -> Self {
        let capacity = running + waiting;
        let permits = |count| Arc::new(Semaphore::new(count));
        Self { name, capacity, admitted: permits(capacity), running: permits(running) }
    }

    /// How many are running or waiting.
    pub fn load(&self) -> usize {
        self.capacity - self.admitted.available_permits()
    }

    /// Runs `work` on a blocking thread when its turn comes.
    pub async fn run<T, F>(&self, work: F) -> Result<T>
    where
        T: Send + 'static,
        F: FnOnce() -> Result<T> + Send + 'static,
    {
        self.start(work).await?.await
    }

    /// Starts `work` when its turn comes, and returns a future of its result.
    pub async fn start<T, F>(&self, work: F) -> Result<impl Future<Output = Result<T>> + use<T, F>>
    where
        T: Send + 'static,
        F: FnOnce() -> Result<T> + Send + 'static,
    {
        let admitted = self.admitted.clone().try_acquire_owned().map_err(|_| {
            let Self { name, capacity, .. } = self;
            let detail = format!("the server is at its limit of {capacity} {name}; try again soon");
            Error::new(Code::Overloaded, detail)
        })?;
        let running = self.running.clone().acquire_owned().await.expect("a lane is never closed");
        let span = Span::current();
        let task = tokio::task::spawn_blocking(move || {
            // The work goes on when its client leaves, so the permits stay with the work.
            let _permits = (admitted, running);
            span.in_scope(work)
        });
        Ok(async { task.await.unwrap_or_else(|_| Err(problem::panic())) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_panic_becomes_an_error_and_frees_its_place() {
        let lane = Lane::new("jobs", 1, 0);
        let failed = lane.run::<(), _>(|| panic!("private")).await;
        assert_eq!(failed, Err(problem::panic()));
        assert_eq!(lane.run(|| Ok(7)).await, Ok(7));
    }

    #[tokio::test]
    async fn abandoned_work_keeps_its_place_until_it_ends() {
        let lane = Lane::new("jobs", 1, 0);
        let (_hold, held) = std::sync::mpsc::channel::<()>();
        drop(lane.start(move || Ok(held.recv().is_ok())).await.unwrap());
        assert_eq!(lane.run(|| Ok(())).await.unwrap_err().code, Code::Overloaded);
    }
}
