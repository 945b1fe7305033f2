//! What handlers share.

use std::sync::Arc;

use axum::extract::State;

use super::cache::Cache;
use super::lanes::Lanes;
use super::metrics::Metrics;
use super::observe::RequestIds;
use super::staging::Pool;
use super::{Access, Config, Limits};
use crate::Engine;

/// The extractor for [`App`].
pub type AppState = State<Arc<App>>;

pub struct App {
    pub engine: Engine,
    pub access: Access,
    pub limits: Limits,
    pub lanes: Lanes,
    pub staging: Arc<Pool>,
    pub cache: Cache,
    pub metrics: Metrics,
    pub request_ids: RequestIds,
}

impl App {
    pub fn new(engine: Engine, config: &Config) -> Self {
        let limits = config.limits;
        Self {
            engine,
            access: config.access.clone(),
            limits,
            lanes: Lanes::new(&limits),
            staging: Arc::new(Pool::new(limits.max_upload)),
            cache: Cache::new(limits.cache),
            metrics: Metrics::new(),
            request_ids: RequestIds::new(),
        }
    }
}
