//! What lowering hands to the emitters: plain data, in which every name is final and valid Rust.

mod docs;
mod hint;
mod item;
mod kind;
#[cfg(feature = "cli")]
mod lookup;
mod tree;
mod ty;

pub(crate) use docs::{Description, Docs, shortened};
pub(crate) use hint::{Hint, Role};
pub(crate) use item::{
    Alternative, Choice, Conversion, Enum, Extras, FALLBACK_VARIANT, Field, FieldDefault, Holding,
    Home, Item, JSON_SCHEMA, Module, Presence, REQUIRED_MODULE, SchemaPlace, Struct, Variant,
};
pub(crate) use kind::{
    Export, Exports, Imports, KeptAttributes, Kind, METADATA_SETTERS, OtherNames, PATCH_LIST,
    PulumiNames, TerraformNames,
};
pub(crate) use tree::{Definition, Group, Model, Reused, Shared, Version};
pub(crate) use ty::{Local, Type, Wrappers};
