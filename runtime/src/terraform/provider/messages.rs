//! The parts of protocol 6's messages that every provider uses.

use std::collections::BTreeMap;

use prost::{Message, Oneof};

#[derive(Message)]
pub(super) struct DynamicValue {
    #[prost(bytes, tag = "1")]
    pub msgpack: Vec<u8>,
    /// An answer may use this instead.
    #[prost(bytes, tag = "2")]
    pub json: Vec<u8>,
}

pub(super) const ERROR: i32 = 1;
pub(super) const WARNING: i32 = 2;

#[derive(Clone, Message)]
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

    #[cfg(feature = "terraform-resources")]
    pub fn warning(summary: &str, detail: impl ToString) -> Self {
        Self {
            severity: WARNING,
            ..Self::error(summary, detail)
        }
    }
}

#[derive(Clone, Message)]
pub(super) struct AttributePath {
    #[prost(message, repeated, tag = "1")]
    pub steps: Vec<PathStep>,
}

#[cfg(feature = "terraform-resources")]
impl AttributePath {
    /// The path of a top-level attribute.
    pub fn of(name: &str) -> Self {
        let selector = Some(Selector::Attribute(name.to_owned()));
        Self {
            steps: vec![PathStep { selector }],
        }
    }
}

#[derive(Clone, Message)]
pub(super) struct PathStep {
    #[prost(oneof = "Selector", tags = "1, 2, 3")]
    pub selector: Option<Selector>,
}

#[derive(Clone, Oneof)]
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
    /// The version of the state's format.
    #[prost(int64, tag = "1")]
    pub version: i64,
    #[prost(message, required, tag = "2")]
    pub block: Block,
}

#[derive(Message, PartialEq)]
pub(super) struct Block {
    #[prost(message, repeated, tag = "2")]
    pub attributes: Vec<Attribute>,
    #[prost(message, repeated, tag = "3")]
    pub blocks: Vec<NestedBlock>,
    #[prost(string, tag = "4")]
    pub description: String,
}

#[derive(Message, PartialEq)]
pub(super) struct NestedBlock {
    #[prost(string, tag = "1")]
    pub name: String,
    #[prost(message, required, tag = "2")]
    pub block: Block,
    #[prost(int32, tag = "3")]
    pub nesting: i32,
    #[prost(int64, tag = "5")]
    pub max_items: i64,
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
    #[prost(bool, tag = "7")]
    pub sensitive: bool,
    #[prost(message, tag = "10")]
    pub nested: Option<Nested>,
}

impl Attribute {
    /// `ty` is a type's name, or a collection's and that of its elements.
    pub fn optional(name: &str, ty: impl Into<serde_json::Value>, description: &str) -> Self {
        Self {
            name: name.to_owned(),
            ty: ty.into().to_string().into_bytes(),
            description: description.to_owned(),
            optional: true,
            ..Self::default()
        }
    }
}

#[cfg(feature = "terraform-resources")]
impl Attribute {
    pub fn required(name: &str, ty: &str, description: &str) -> Self {
        Self {
            optional: false,
            required: true,
            ..Self::optional(name, ty, description)
        }
    }

    pub fn computed(name: &str, ty: &str, description: &str) -> Self {
        Self {
            optional: false,
            computed: true,
            ..Self::optional(name, ty, description)
        }
    }

    pub fn is_dynamic(&self) -> bool {
        self.ty == br#""dynamic""#
    }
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
    #[prost(btree_map = "string, message", tag = "2")]
    pub resources: BTreeMap<String, Schema>,
    #[prost(btree_map = "string, message", tag = "3")]
    pub data_sources: BTreeMap<String, Schema>,
    #[prost(message, repeated, tag = "4")]
    pub diagnostics: Vec<Diagnostic>,
    #[prost(message, tag = "6")]
    pub capabilities: Option<Capabilities>,
}

#[derive(Message)]
pub(super) struct Capabilities {
    /// The CLI may then keep the schema when it starts the provider again.
    #[prost(bool, tag = "2")]
    pub needs_no_schema_call: bool,
    #[prost(bool, tag = "3")]
    pub moves_state: bool,
}

#[derive(Message)]
pub(super) struct MetadataResponse {
    #[prost(message, tag = "1")]
    pub capabilities: Option<Capabilities>,
    #[prost(message, repeated, tag = "2")]
    pub diagnostics: Vec<Diagnostic>,
    #[prost(message, repeated, tag = "3")]
    pub data_sources: Vec<TypeName>,
    #[prost(message, repeated, tag = "4")]
    pub resources: Vec<TypeName>,
}

#[derive(Message)]
pub(super) struct TypeName {
    #[prost(string, tag = "1")]
    pub name: String,
}

/// The request to validate a data source or a resource, and to read a data source.
#[derive(Message)]
pub(super) struct ConfigRequest {
    #[prost(string, tag = "1")]
    pub type_name: String,
    #[prost(message, required, tag = "2")]
    pub config: DynamicValue,
}

#[derive(Message)]
pub(super) struct DiagnosticsResponse {
    #[prost(message, repeated, tag = "1")]
    pub diagnostics: Vec<Diagnostic>,
}

/// The answer when a data source is read, and when a resource is read, upgraded or moved.
#[derive(Message)]
pub(super) struct ReadResponse {
    #[prost(message, tag = "1")]
    pub state: Option<DynamicValue>,
    #[prost(message, repeated, tag = "2")]
    pub diagnostics: Vec<Diagnostic>,
    #[prost(bytes, tag = "3")]
    pub private: Vec<u8>,
}

/// The answer to a call that this provider has no use for. Each keeps its diagnostics in another field.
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
        let detail = format!("This provider cannot answer {method}.");
        *field = Some(Diagnostic::error("Unsupported call", detail));
        Some(refusal)
    }
}

#[test]
fn a_refusal_is_a_diagnostic_of_the_calls_own_response() {
    let bytes = |method| Refusal::of(method).unwrap().encode_to_vec();
    let validated = DiagnosticsResponse::decode(&*bytes("ValidateResourceConfig")).unwrap();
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
