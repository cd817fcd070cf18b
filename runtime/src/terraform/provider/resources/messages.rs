//! The parts of protocol 6's messages that only managed resources use.

use prost::Message;

use crate::terraform::provider::messages::{AttributePath, Diagnostic, DynamicValue};

#[derive(Message)]
pub(in crate::terraform::provider) struct ConfigureRequest {
    #[prost(message, required, tag = "2")]
    pub(super) config: DynamicValue,
}

#[derive(Message)]
pub(super) struct RawState {
    #[prost(bytes, tag = "1")]
    pub json: Vec<u8>,
}

#[derive(Message)]
pub(in crate::terraform::provider) struct UpgradeRequest {
    #[prost(string, tag = "1")]
    pub(super) type_name: String,
    #[prost(int64, tag = "2")]
    pub(super) version: i64,
    #[prost(message, required, tag = "3")]
    pub(super) state: RawState,
}

#[derive(Message)]
pub(in crate::terraform::provider) struct MoveRequest {
    #[prost(string, tag = "2")]
    pub(super) source_name: String,
    #[prost(int64, tag = "3")]
    pub(super) version: i64,
    #[prost(message, required, tag = "4")]
    pub(super) state: RawState,
    #[prost(string, tag = "5")]
    pub(super) type_name: String,
    #[prost(bytes, tag = "6")]
    pub(super) private: Vec<u8>,
}

#[derive(Message)]
pub(in crate::terraform::provider) struct ImportRequest {
    #[prost(string, tag = "1")]
    pub(super) type_name: String,
    #[prost(string, tag = "2")]
    pub(super) id: String,
}

#[derive(Message)]
pub(in crate::terraform::provider) struct ImportResponse {
    #[prost(message, repeated, tag = "1")]
    pub(super) imported: Vec<Imported>,
    #[prost(message, repeated, tag = "2")]
    pub(super) diagnostics: Vec<Diagnostic>,
}

#[derive(Message)]
pub(in crate::terraform::provider) struct Imported {
    #[prost(string, tag = "1")]
    pub(super) type_name: String,
    #[prost(message, required, tag = "2")]
    pub(super) state: DynamicValue,
    #[prost(bytes, tag = "3")]
    pub(super) private: Vec<u8>,
}

#[derive(Message)]
pub(in crate::terraform::provider) struct ReadRequest {
    #[prost(string, tag = "1")]
    pub(super) type_name: String,
    #[prost(message, required, tag = "2")]
    pub(super) state: DynamicValue,
    #[prost(bytes, tag = "3")]
    pub(super) private: Vec<u8>,
}

#[derive(Message)]
pub(in crate::terraform::provider) struct PlanRequest {
    #[prost(string, tag = "1")]
    pub(super) type_name: String,
    #[prost(message, required, tag = "2")]
    pub(super) prior: DynamicValue,
    #[prost(message, required, tag = "4")]
    pub(super) config: DynamicValue,
    #[prost(bytes, tag = "5")]
    pub(super) private: Vec<u8>,
}

#[derive(Message)]
pub(in crate::terraform::provider) struct PlanResponse {
    #[prost(message, tag = "1")]
    pub(super) planned: Option<DynamicValue>,
    #[prost(message, repeated, tag = "2")]
    pub(super) replaced: Vec<AttributePath>,
    #[prost(bytes, tag = "3")]
    pub(super) private: Vec<u8>,
    #[prost(message, repeated, tag = "4")]
    pub(super) diagnostics: Vec<Diagnostic>,
}

#[derive(Message)]
pub(in crate::terraform::provider) struct ApplyRequest {
    #[prost(string, tag = "1")]
    pub(super) type_name: String,
    #[prost(message, required, tag = "2")]
    pub(super) prior: DynamicValue,
    #[prost(message, required, tag = "3")]
    pub(super) planned: DynamicValue,
    #[prost(bytes, tag = "5")]
    pub(super) private: Vec<u8>,
}

#[derive(Message)]
pub(in crate::terraform::provider) struct ApplyResponse {
    #[prost(message, tag = "1")]
    pub(super) state: Option<DynamicValue>,
    #[prost(bytes, tag = "2")]
    pub(super) private: Vec<u8>,
    #[prost(message, repeated, tag = "3")]
    pub(super) diagnostics: Vec<Diagnostic>,
}
