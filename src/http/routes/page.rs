//! `/` and `/static`: the web page, from inside the binary.

use axum::Router;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
};
use axum::routing::get;

use crate::http::registry::Registry;

/// Nothing but our own files runs or loads, and no string can be turned into markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types 'none'";

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../../../static/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = &files![
    "index.html",
    "icon.svg",
    "base.css",
    "views.css",
    "main.js",
    "address.js",
    "api.js",
    "dom.js",
    "parts/comparison.js",
    "parts/completion.js",
    "parts/decision.js",
    "parts/key.js",
    "parts/states.js",
    "parts/worklist.js",
    "views/decisions.js",
    "views/export.js",
    "views/lookup.js",
    "views/pair.js",
    "views/review.js",
    "views/upload.js",
];

pub(super) fn register(registry: &mut Registry) {
    let mut router = Router::new();
    for &(name, content) in FILES {
        let headers = [
            (CONTENT_TYPE, media_type(name)),
            (CONTENT_SECURITY_POLICY, POLICY),
            (X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (REFERRER_POLICY, "same-origin"),
            // The files are small, and must never be older than the API that they call.
            (CACHE_CONTROL, "no-cache"),
        ];
        let path = if name == "index.html" { "/".to_owned() } else { format!("/static/{name}") };
        router = router.route(&path, get((headers, content)));
    }
    registry.files(router);
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    }
}
