//! The numbers behind `/metrics`.

use axum::http::Method;
use prometheus_client::encoding::{EncodeLabelSet, text};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use super::app::App;
use crate::engine::Stats;

pub const MEDIA_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

#[derive(Clone, Debug, Hash, PartialEq, Eq, EncodeLabelSet)]
struct Served {
    method: &'static str,
    route: String,
    status: u16,
}

pub struct Metrics {
    durations: Family<Served, Histogram, fn() -> Histogram>,
    pub cache_hits: Counter,
}

impl Metrics {
    pub fn new() -> Self {
        let from_100_microseconds = || Histogram::new(exponential_buckets(1e-4, 4.0, 11));
        Self {
            durations: Family::new_with_constructor(from_100_microseconds),
            cache_hits: Counter::default(),
        }
    }

    pub fn record(&self, method: &Method, route: &str, status: u16, seconds: f64) {
        // A client can invent methods, and each would be a series kept for ever.
        let known = ["GET", "POST", "PUT", "DELETE", "HEAD", "OPTIONS"];
        let method = known.into_iter().find(|known| method == known).unwrap_or("other");
        let served = Served { method, route: route.to_owned(), status };
        self.durations.get_or_create(&served).observe(seconds);
    }
}

/// The counters so far and the state at this moment.
pub fn render(app: &App) -> String {
    let mut registry = Registry::with_prefix("synonymy");
    let Metrics { durations, cache_hits } = &app.metrics;
    registry.register("request_duration_seconds", "Time to a reply's start", durations.clone());
    registry.register("cache_hits", "Queries answered from the cache", cache_hits.clone());

    let mut gauge = |name, help, value: u64| {
        let gauge = Gauge::<i64>::default();
        gauge.set(value as i64);
        registry.register(name, help, gauge);
    };
    gauge("staged_bytes", "Memory held by uploads in flight", app.staging.held());
    gauge("writable", "0 once the store refuses writes", app.engine.health().writable.into());

    let mut gauges = |name, help, label, values: Vec<(&str, u64)>| {
        let family = Family::<[(&'static str, String); 1], Gauge>::default();
        for (member, value) in values {
            family.get_or_create(&[(label, member.to_owned())]).set(value as i64);
        }
        registry.register(name, help, family);
    };
    let loads = app.lanes.all().map(|lane| (lane.name, lane.load() as u64));
    gauges("lane_load", "Requests running or waiting", "lane", loads.into());
    let collections = app.engine.collections();
    let each = |value: fn(&Stats) -> u64| {
        collections.iter().map(|stats| (stats.collection.as_str(), value(stats))).collect()
    };
    gauges("documents", "Documents stored", "collection", each(|stats| stats.documents));
    gauges("words", "Distinct words", "collection", each(|stats| stats.words));
    gauges(
        "memory_bytes",
        "Size of the index, without signals",
        "collection",
        each(|stats| stats.memory_bytes),
    );
    gauges("disk_bytes", "Size on disk", "collection", each(|stats| stats.disk_bytes));

    let mut out = String::new();
    text::encode(&mut out, &registry).expect("writing to a string cannot fail");
    out
}
