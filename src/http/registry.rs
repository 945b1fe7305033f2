//! One registration gives a route, its OpenAPI entry, its key check and its strict parameters.

use std::collections::HashMap;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::middleware::map_request_with_state;
use utoipa::OpenApi;
use utoipa::openapi::path::{Operation, PathItem};
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityRequirement, SecurityScheme};
use utoipa::openapi::{Content, Ref, RefOr, ResponseBuilder, Schema};
use utoipa_axum::router::{OpenApiRouter, UtoipaMethodRouter};
use utoipa_swagger_ui::SwaggerUi;

use super::access::Permission;
use super::app::App;
use super::params::Declared;
use super::problem::{self, ProblemDetails};
use crate::Result;

const KEY_SCHEME: &str = "key";

#[derive(OpenApi)]
#[openapi(components(schemas(ProblemDetails)))]
struct Description;

/// What `utoipa_axum::routes!` makes of one handler.
type Route = UtoipaMethodRouter<Arc<App>>;

pub struct Registry {
    app: Arc<App>,
    router: OpenApiRouter<Arc<App>>,
    schemas: HashMap<String, RefOr<Schema>>,
}

impl Registry {
    pub fn new(app: &Arc<App>) -> Self {
        let router = OpenApiRouter::with_openapi(Description::openapi());
        Self { app: app.clone(), router, schemas: HashMap::new() }
    }

    /// A route that needs no key.
    pub fn public(&mut self, route: Route) {
        self.add(Permission::Public, route);
    }

    /// A route that stores nothing, which the read key allows.
    pub fn read(&mut self, route: Route) {
        self.add(Permission::Read, route);
    }

    /// A route that changes stored data.
    pub fn write(&mut self, route: Route) {
        self.add(Permission::Write, route);
    }

    /// Files for a browser: no key, no OpenAPI entry, and any query string.
    pub fn files(&mut self, files: Router<Arc<App>>) {
        self.router = std::mem::take(&mut self.router).merge(files.into());
    }

    fn add(&mut self, permission: Permission, (schemas, mut paths, handler): Route) {
        let mut operations = paths.paths.values_mut().flat_map(operations);
        let (Some(operation), None) = (operations.next(), operations.next()) else {
            panic!("register one handler at a time: each has its own parameters");
        };
        drop(operations);
        self.check_names(&schemas);
        describe_refusals(operation, permission);
        let gate = Gate { app: self.app.clone(), permission, declared: Declared::of(operation) };
        let handler = handler.route_layer(map_request_with_state(Arc::new(gate), admit));
        self.router = std::mem::take(&mut self.router).routes((schemas, paths, handler));
    }

    /// Two types of one name would silently share a schema.
    fn check_names(&mut self, schemas: &[(String, RefOr<Schema>)]) {
        for (name, schema) in schemas {
            let first = self.schemas.entry(name.clone()).or_insert_with(|| schema.clone());
            assert!(first == schema, "two types are described as `{name}`; rename one");
        }
    }

    /// Adds `/openapi.json` and `/docs`.
    pub fn finish(mut self) -> Router<Arc<App>> {
        let mut api = self.router.to_openapi();
        // OpenAPI has no notation for a segment that may hold slashes.
        let paths = std::mem::take(&mut api.paths.paths).into_iter();
        api.paths.paths = paths.map(|(path, item)| (path.replace("{*", "{"), item)).collect();
        let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
        api.components.get_or_insert_default().add_security_scheme(KEY_SCHEME, bearer);

        let offline = utoipa_swagger_ui::Config::default().use_base_layout().validator_url("none");
        self.files(SwaggerUi::new("/docs").url("/openapi.json", api).config(offline).into());
        self.router.into()
    }
}

fn operations(item: &mut PathItem) -> impl Iterator<Item = &mut Operation> {
    [&mut item.get, &mut item.put, &mut item.post, &mut item.delete].into_iter().flatten()
}

fn describe_refusals(operation: &mut Operation, permission: Permission) {
    let refusal = ResponseBuilder::new()
        .description("A failure, named by `code`")
        .content(problem::MEDIA_TYPE, Content::new(Some(Ref::from_schema_name("ProblemDetails"))));
    operation.responses.responses.insert("default".into(), refusal.into());
    if permission != Permission::Public {
        // The empty requirement says that a server may run without a key.
        let key = SecurityRequirement::new(KEY_SCHEME, [""; 0]);
        operation.security = Some(vec![key, SecurityRequirement::default()]);
    }
}

struct Gate {
    app: Arc<App>,
    permission: Permission,
    declared: Declared,
}

async fn admit(State(gate): State<Arc<Gate>>, request: Request) -> Result<Request> {
    gate.app.access.authorize(gate.permission, request.headers())?;
    gate.declared.check(request.uri().query().unwrap_or_default())?;
    Ok(request)
}

#[cfg(test)]
mod tests {
    use utoipa::PartialSchema;

    use super::*;

    #[test]
    #[should_panic(expected = "two types are described as `Reply`")]
    fn two_schemas_cannot_have_one_name() {
        let app = Arc::new(App::new(crate::Engine::in_memory(), &Default::default()));
        let schemas = [String::schema(), bool::schema()].map(|it| ("Reply".to_owned(), it));
        Registry::new(&app).check_names(&schemas);
    }
}
