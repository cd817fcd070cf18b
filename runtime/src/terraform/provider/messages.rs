//! The parts of protocol 6's messages that a provider of data sources uses.

use std::collections::BTreeMap;

use prost::{Message, Oneof};

#[derive(Message)]
pub(super) struct DynamicValue {
    #[prost(bytes, tag = "1")]
    pub msgpack: Vec<u8>,
}

pub(super) const ERROR: i32 = 1;
pub(super) const WARNING: i32 = 2;

#[derive(Message)]
pub(super) struct Diagnostic {
    #[prost(int32, tag = "1")]
    pub severity: i32,
    #[prost(string, tag = "2")]
    pub summary: String,
    #[prost(string, tag = "3")]
    pub detail: String,
    #[prost(message, tag = "4")]
    pub attribute: Option<AttributePath>,
}

impl Diagnostic {
    pub fn error(summary: &str, detail: impl ToString) -> Self {
        Self {
            severity: ERROR,
            summary: summary.to_owned(),
            detail: detail.to_string(),
            attribute: None,
        }
    }
}

#[derive(Message)]
pub(super) struct AttributePath {
    #[prost(message, repeated, tag = "1")]
    pub steps: Vec<PathStep>,
}

#[derive(Message)]
pub(super) struct PathStep {
    #[prost(oneof = "Selector", tags = "1, 2, 3")]
    pub selector: Option<Selector>,
}

#[derive(Oneof)]
pub(super) enum Selector {
    #[prost(string, tag = "1")]
    Attribute(String),
    #[prost(string, tag = "2")]
    Key(String),
    #[prost(int64, tag = "3")]
    Index(i64),
}

#[derive(Message, PartialEq)]
pub(super) struct Schema {
    #[prost(message, required, tag = "2")]
    pub block: Block,
}

#[derive(Message, PartialEq)]
pub(super) struct Block {
    #[prost(message, repeated, tag = "2")]
    pub attributes: Vec<Attribute>,
    #[prost(string, tag = "4")]
    pub description: String,
}

#[derive(Message, PartialEq)]
pub(super) struct Attribute {
    #[prost(string, tag = "1")]
    pub name: String,
    /// A type as JSON, unless `nested` is set.
    #[prost(bytes, tag = "2")]
    pub ty: Vec<u8>,
    #[prost(string, tag = "3")]
    pub description: String,
    #[prost(bool, tag = "4")]
    pub required: bool,
    #[prost(bool, tag = "5")]
    pub optional: bool,
    #[prost(bool, tag = "6")]
    pub computed: bool,
    #[prost(message, tag = "10")]
    pub nested: Option<Nested>,
}

pub(super) const SINGLE: i32 = 1;
pub(super) const LIST: i32 = 2;
pub(super) const MAP: i32 = 4;

#[derive(Message, PartialEq)]
pub(super) struct Nested {
    #[prost(message, repeated, tag = "1")]
    pub attributes: Vec<Attribute>,
    #[prost(int32, tag = "3")]
    pub nesting: i32,
}

#[derive(Message)]
pub(super) struct SchemaResponse {
    #[prost(message, required, tag = "1")]
    pub provider: Schema,
    #[prost(btree_map = "string, message", tag = "3")]
    pub data_sources: BTreeMap<String, Schema>,
    #[prost(message, repeated, tag = "4")]
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Message)]
pub(super) struct MetadataResponse {
    #[prost(message, repeated, tag = "3")]
    pub data_sources: Vec<TypeName>,
}

#[derive(Message)]
pub(super) struct TypeName {
    #[prost(string, tag = "1")]
    pub name: String,
}

/// The request to validate a data source, and to read one.
#[derive(Message)]
pub(super) struct ConfigRequest {
    #[prost(string, tag = "1")]
    pub type_name: String,
    #[prost(message, required, tag = "2")]
    pub config: DynamicValue,
}

#[derive(Message)]
pub(super) struct ValidateResponse {
    #[prost(message, repeated, tag = "1")]
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Message)]
pub(super) struct ReadResponse {
    #[prost(message, tag = "1")]
    pub state: Option<DynamicValue>,
    #[prost(message, repeated, tag = "2")]
    pub diagnostics: Vec<Diagnostic>,
}

/// The answer to a call that is not for data sources. Each keeps its diagnostics in another field.
#[derive(Message)]
pub(super) struct Refusal {
    #[prost(message, tag = "1")]
    first: Option<Diagnostic>,
    #[prost(message, tag = "2")]
    second: Option<Diagnostic>,
    #[prost(message, tag = "3")]
    third: Option<Diagnostic>,
    #[prost(message, tag = "4")]
    fourth: Option<Diagnostic>,
}

impl Refusal {
    pub fn of(method: &str) -> Option<Self> {
        let mut refusal = Self::default();
        let field = match method {
            "ValidateResourceConfig" | "ValidateEphemeralResourceConfig" => &mut refusal.first,
            "OpenEphemeralResource" | "CloseEphemeralResource" => &mut refusal.first,
            "UpgradeResourceState" | "UpgradeResourceIdentity" | "ReadResource" => {
                &mut refusal.second
            }
            "ImportResourceState" | "MoveResourceState" | "RenewEphemeralResource" => {
                &mut refusal.second
            }
            "ApplyResourceChange" => &mut refusal.third,
            "PlanResourceChange" => &mut refusal.fourth,
            _ => return None,
        };
        let detail = format!("This provider has only data sources, so it cannot answer {method}.");
        *field = Some(Diagnostic::error("Unsupported call", detail));
        Some(refusal)
    }
}

#[test]
fn a_refusal_is_a_diagnostic_of_the_calls_own_response() {
    let bytes = |method| Refusal::of(method).unwrap().encode_to_vec();
    let validated = ValidateResponse::decode(&*bytes("ValidateResourceConfig")).unwrap();
    assert!(
        validated.diagnostics[0]
            .detail
            .ends_with("cannot answer ValidateResourceConfig.")
    );
    assert_eq!(
        ReadResponse::decode(&*bytes("ReadResource"))
            .unwrap()
            .diagnostics[0]
            .severity,
        ERROR
    );
}
