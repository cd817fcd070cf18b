//! The parts of Pulumi's messages that a program uses. Each `Bytes` is a `Struct`.

use std::collections::BTreeMap;

use prost::{Message, bytes::Bytes};

#[derive(Message, PartialEq)]
pub(super) struct RegisterRequest {
    #[prost(string, tag = "1")]
    pub type_token: String,
    #[prost(string, tag = "2")]
    pub name: String,
    #[prost(string, tag = "3")]
    pub parent: String,
    #[prost(bool, tag = "4")]
    pub custom: bool,
    #[prost(bytes = "bytes", optional, tag = "5")]
    pub object: Option<Bytes>,
    #[prost(bool, optional, tag = "6")]
    pub protect: Option<bool>,
    #[prost(string, repeated, tag = "7")]
    pub dependencies: Vec<String>,
    #[prost(string, tag = "8")]
    pub provider: String,
    #[prost(btree_map = "string, message", tag = "9")]
    pub property_dependencies: BTreeMap<String, Urns>,
    #[prost(bool, tag = "10")]
    pub delete_before_replace: bool,
    #[prost(string, tag = "11")]
    pub version: String,
    #[prost(string, repeated, tag = "12")]
    pub ignore_changes: Vec<String>,
    #[prost(bool, tag = "13")]
    pub accept_secrets: bool,
    #[prost(string, repeated, tag = "14")]
    pub additional_secret_outputs: Vec<String>,
    #[prost(string, tag = "16")]
    pub import_id: String,
    #[prost(message, tag = "17")]
    pub timeouts: Option<Timeouts>,
    #[prost(bool, tag = "18")]
    pub delete_before_replace_defined: bool,
    #[prost(bool, tag = "19")]
    pub supports_partial_values: bool,
    #[prost(bool, tag = "21")]
    pub accept_resources: bool,
    #[prost(btree_map = "string, string", tag = "22")]
    pub providers: BTreeMap<String, String>,
    #[prost(bool, optional, tag = "25")]
    pub retain_on_delete: Option<bool>,
    #[prost(message, repeated, tag = "26")]
    pub aliases: Vec<Alias>,
    #[prost(bool, tag = "32")]
    pub supports_result_reporting: bool,
}

#[derive(Message, PartialEq)]
pub(super) struct Urns {
    #[prost(string, repeated, tag = "1")]
    pub urns: Vec<String>,
}

/// How long each operation may take, in Go's notation for durations.
#[derive(Message, PartialEq)]
pub(super) struct Timeouts {
    #[prost(string, tag = "1")]
    pub create: String,
    #[prost(string, tag = "2")]
    pub update: String,
    #[prost(string, tag = "3")]
    pub delete: String,
}

/// Exactly one is set.
#[derive(Message, PartialEq)]
pub(super) struct Alias {
    #[prost(string, optional, tag = "1")]
    pub urn: Option<String>,
    #[prost(message, tag = "2")]
    pub spec: Option<AliasSpec>,
}

#[derive(Message, PartialEq)]
pub(super) struct AliasSpec {
    #[prost(string, tag = "1")]
    pub name: String,
    #[prost(string, tag = "2")]
    pub type_token: String,
    #[prost(string, optional, tag = "5")]
    pub parent_urn: Option<String>,
    #[prost(bool, optional, tag = "6")]
    pub no_parent: Option<bool>,
}

/// A `result` other than 0 is a failed or skipped step, under `--continue-on-error`.
#[derive(Message, PartialEq)]
pub(super) struct RegisterResponse {
    #[prost(string, tag = "1")]
    pub urn: String,
    #[prost(string, tag = "2")]
    pub id: String,
    #[prost(bytes = "bytes", optional, tag = "3")]
    pub object: Option<Bytes>,
    #[prost(int32, tag = "7")]
    pub result: i32,
    #[prost(bool, tag = "8")]
    pub unknown: bool,
}

#[derive(Message, PartialEq)]
pub(super) struct ReadRequest {
    #[prost(string, tag = "1")]
    pub id: String,
    #[prost(string, tag = "2")]
    pub type_token: String,
    #[prost(string, tag = "3")]
    pub name: String,
    #[prost(string, tag = "4")]
    pub parent: String,
    #[prost(bytes = "bytes", optional, tag = "5")]
    pub properties: Option<Bytes>,
    #[prost(string, repeated, tag = "6")]
    pub dependencies: Vec<String>,
    #[prost(string, tag = "7")]
    pub provider: String,
    #[prost(string, tag = "8")]
    pub version: String,
    #[prost(bool, tag = "9")]
    pub accept_secrets: bool,
    #[prost(string, repeated, tag = "10")]
    pub additional_secret_outputs: Vec<String>,
    #[prost(bool, tag = "12")]
    pub accept_resources: bool,
}

/// Older engines send only the first two fields.
#[derive(Message, PartialEq)]
pub(super) struct ReadResponse {
    #[prost(string, tag = "1")]
    pub urn: String,
    #[prost(bytes = "bytes", optional, tag = "2")]
    pub object: Option<Bytes>,
    #[prost(int32, tag = "3")]
    pub result: i32,
    #[prost(bool, tag = "4")]
    pub unknown: bool,
    /// As the provider resolved it.
    #[prost(string, tag = "5")]
    pub id: String,
}

/// `RegisterResourceOutputsRequest`.
#[derive(Message, PartialEq)]
pub(super) struct Outputs {
    #[prost(string, tag = "1")]
    pub urn: String,
    #[prost(bytes = "bytes", optional, tag = "2")]
    pub values: Option<Bytes>,
}

#[derive(Message, PartialEq)]
pub(super) struct LogRequest {
    #[prost(int32, tag = "1")]
    pub severity: i32,
    #[prost(string, tag = "2")]
    pub message: String,
}

/// `bail` is a failure that is already logged.
#[derive(Message, PartialEq)]
pub(super) struct RunResponse {
    #[prost(string, tag = "1")]
    pub error: String,
    #[prost(bool, tag = "2")]
    pub bail: bool,
}
