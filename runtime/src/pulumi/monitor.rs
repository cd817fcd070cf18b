//! The seam between a program and whatever deploys it.

use std::collections::{BTreeMap, BTreeSet};

use futures::future::BoxFuture;

use super::{Error, lifecycle::RecordedOptions, property::Property};

/// Pulumi's resource monitor. Many calls may be in flight at once.
pub(super) trait Monitor: Send + Sync {
    /// Creates, updates or reads one resource.
    fn register(&self, request: Registration) -> BoxFuture<'_, Result<Response, Error>>;

    /// Takes a component's outputs.
    fn complete(&self, urn: String, outputs: Property) -> BoxFuture<'_, Result<(), Error>>;

    fn log<'a>(&'a self, severity: Severity, message: &'a str) -> BoxFuture<'a, Result<(), Error>>;

    /// Takes the stack's exports, once everything else has succeeded.
    fn finish(&self, exports: Property) -> BoxFuture<'_, Result<(), Error>>;
}

/// How serious a logged message is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// Shown only with `--debug`.
    Debug,
    /// Shown with the stack's diagnostics.
    Info,
    /// Shown as a warning.
    Warning,
    /// Shown as an error. The program goes on, and the update fails at its end.
    Error,
}

/// What a program asked for one resource, once its inputs had resolved.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Registration {
    /// The type token, such as `kubernetes:apps/v1:Recording`.
    pub type_token: String,
    /// The name in the program.
    pub name: String,
    /// Whether it is a [`Component`](super::Component), which only groups others.
    pub is_component: bool,
    /// The ID that was passed to `get`, or `None` if the program manages the resource.
    pub read_id: Option<Property>,
    /// The object, with `apiVersion` and `kind`, or the state that was passed to `get`.
    pub inputs: Property,
    /// The parent's URN, or `None` for a child of the stack.
    pub parent: Option<String>,
    /// The explicit provider, its own or its parent's, as URN and ID.
    pub provider: Option<(String, Property)>,
    /// The URNs of the resources that come first: those behind the inputs, and `depends_on`.
    pub dependencies: BTreeSet<String>,
    /// The URNs behind each top-level field that has any.
    pub property_dependencies: BTreeMap<String, BTreeSet<String>>,
    /// The top-level fields that the engine keeps secret, whatever the provider returns.
    pub secret_outputs: Vec<String>,
    /// The options that have no field of their own here.
    pub options: RecordedOptions,
}

pub(super) struct Response {
    pub urn: String,
    /// A string, or unknown in a preview.
    pub id: Property,
    pub properties: Property,
}
