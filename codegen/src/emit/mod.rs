//! The model to source text, with one module for each face. It cannot fail, and makes up no name.

mod attributes;
mod choices;
mod companions;
mod conditions;
mod conversions;
mod definitions;
mod docs;
mod emitter;
mod enums;
mod json_schema;
mod layout;
mod macro_call;
pub(crate) mod markdown;
mod module;
mod patch;
mod provider;
mod pulumi;
mod required;
mod resource;
mod scope;
mod setters;
mod structs;
mod support;
mod support_files;
mod terraform;
mod tokens;
mod tree;
mod types;
mod unknown_fields;
mod validate;

pub(crate) use module::Module;
pub(crate) use provider::generate as provider;
pub(crate) use tree::{Gating, generate};
