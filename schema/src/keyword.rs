//! The keywords that Kubernetes and crd2rs add to OpenAPI, for code that writes a schema.

/// The object is a whole resource, with its own `apiVersion`, `kind` and `metadata`.
pub const EMBEDDED_RESOURCE: &str = "x-kubernetes-embedded-resource";
/// The value is an integer or a string.
pub const INT_OR_STRING: &str = "x-kubernetes-int-or-string";
/// The fields that identify an item of a map list.
pub const LIST_MAP_KEYS: &str = "x-kubernetes-list-map-keys";
/// Whether a list is `atomic`, a `set` or a `map`.
pub const LIST_TYPE: &str = "x-kubernetes-list-type";
/// Whether a map is `atomic` or `granular` to server-side apply.
pub const MAP_TYPE: &str = "x-kubernetes-map-type";
/// Undeclared fields are kept.
pub const PRESERVE_UNKNOWN_FIELDS: &str = "x-kubernetes-preserve-unknown-fields";
/// The CEL rules.
pub const VALIDATIONS: &str = "x-kubernetes-validations";

/// Beside a definition's `spec`: the kind is built in, so a CRD's rules for names do not apply.
pub const BUILT_IN: &str = "x-crd2rs-built-in";
/// The node's [`Known`](crate::Known) type.
pub const KNOWN_TYPE: &str = "x-crd2rs-type";
/// The field belongs to a Go type, which takes `""` as unset.
pub const TAKES_EMPTY: &str = "x-crd2rs-takes-empty";
