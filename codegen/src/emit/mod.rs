//! The model to source text, with one module for each face. It cannot fail, and makes up no name.

mod attributes;
mod conversions;
mod definitions;
mod docs;
mod emitter;
mod enums;
mod json_literal;
mod layout;
mod macro_call;
pub(crate) mod markdown;
mod module;
mod provider;
mod pulumi;
mod resource;
mod scope;
mod structs;
mod support;
mod terraform;
mod tokens;
mod tree;
mod types;
mod validate;

pub(crate) use module::Module;
pub(crate) use provider::generate as provider;
pub(crate) use tree::{Gating, generate};
