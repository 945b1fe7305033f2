//! The threads on which large writes are counted.
//!
//! Queries use rayon's global pool, and would wait behind a bulk ingest there. And a caller on a
//! rayon thread must not wait for rayon while it holds a write lock: it would take up another job
//! meanwhile, which may want the same lock.

use std::sync::LazyLock;
use std::{panic, thread};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Below this many bytes of documents, changing threads costs more than it gains.
const LARGE_BYTES: usize = 64 << 10;

static POOL: LazyLock<ThreadPool> = LazyLock::new(|| named("count"));
static SURVEYS: LazyLock<ThreadPool> = LazyLock::new(|| named("survey"));

fn named(name: &'static str) -> ThreadPool {
    let builder = ThreadPoolBuilder::new().thread_name(move |number| format!("{name}-{number}"));
    builder.build().expect("the system starts threads")
}

/// Runs work on a whole collection where it holds up neither queries nor writes.
pub fn survey<A: Send>(work: impl FnOnce() -> A + Send) -> A {
    let done = thread::scope(|scope| scope.spawn(|| SURVEYS.install(work)).join());
    done.unwrap_or_else(|panic| panic::resume_unwind(panic))
}

/// Runs `count`, which works on about `bytes` of documents.
pub fn run<A: Send>(bytes: usize, count: impl FnOnce() -> A + Send) -> A {
    beside(bytes, count, || ()).0
}

/// Runs `count` and, at the same time if that pays, `other` on this thread.
pub fn beside<A: Send, B>(
    bytes: usize,
    count: impl FnOnce() -> A + Send,
    other: impl FnOnce() -> B,
) -> (A, B) {
    if bytes < LARGE_BYTES && rayon::current_thread_index().is_none() {
        return (count(), other());
    }
    thread::scope(|scope| {
        let counting = scope.spawn(|| POOL.install(count));
        let other = other();
        (counting.join().unwrap_or_else(|panic| panic::resume_unwind(panic)), other)
    })
}
