//! The types in a kind's module.

use std::collections::BTreeSet;

use serde_json::Value;

use super::docs::Docs;
use super::ty::{Local, Type, Wrappers};

/// A name in a kind's module, or in the module `shared`.
pub(crate) enum Item {
    Struct(Box<Struct>),
    Enum(Enum),
    /// Another name for a type that is defined elsewhere.
    Renamed {
        local: Local,
        home: Home,
        /// Whether only the lock keeps the name, so that rustdoc leaves it out.
        is_superseded: bool,
    },
    /// A `Spec`, a `Status` or a locked name whose field needs no type of its own.
    Alias {
        name: String,
        wrappers: Option<Wrappers>,
        ty: Type,
        is_superseded: bool,
    },
}

impl Item {
    pub fn as_struct(&self) -> Option<&Struct> {
        match self {
            Self::Struct(item) => Some(item),
            _ => None,
        }
    }

    pub fn wrappers(&self) -> Option<&Wrappers> {
        match self {
            Self::Struct(item) => Some(&item.wrappers),
            Self::Enum(_) => None,
            Self::Renamed { local, .. } => local.wrappers.as_ref(),
            Self::Alias { wrappers, .. } => wrappers.as_ref(),
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Struct(item) => &item.name,
            Self::Enum(Enum { name, .. })
            | Self::Renamed {
                local: Local { name, .. },
                ..
            }
            | Self::Alias { name, .. } => name,
        }
    }
}

/// Where a type is defined, within its group.
#[derive(Clone, PartialEq)]
pub(crate) struct Home {
    pub module: Module,
    pub local: Local,
}

/// A module of a group, by its names in Rust.
#[derive(Clone, PartialEq)]
pub(crate) enum Module {
    Kind { version: String, kind: String },
    Shared(String),
}

/// The ways between a struct and the k8s-openapi type that it plainly is.
#[derive(Clone)]
pub(crate) struct Conversion {
    /// The path inside k8s-openapi.
    pub path: &'static str,
    /// Whether it is `From` that type, and not `TryFrom`.
    pub always_from: bool,
    /// Whether every value of the struct fits k8s-openapi's type.
    pub always_into: bool,
}

pub(crate) struct Struct {
    pub name: String,
    pub wrappers: Wrappers,
    /// The field path that the name comes from. A root's is empty.
    pub path: String,
    pub docs: Docs,
    /// In wire-name order.
    pub fields: Vec<Field>,
    /// The map that keeps undeclared fields.
    pub rest: Option<Field>,
    /// Whether a required field that is missing reads as empty, as in a built-in kind's Go type.
    pub is_lenient: bool,
    pub conversions: Vec<Conversion>,
    /// The index of the field that is a list of conditions.
    pub conditions: Option<usize>,
    pub choices: Vec<Choice>,
    /// Whether the module `required` has a struct of its required fields.
    pub has_builder: bool,
    /// The ways in which other structs' fields hold it.
    pub holdings: BTreeSet<Holding>,
    pub extras: Extras,
}

impl Struct {
    pub fn all_fields(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().chain(&self.rest)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Holding {
    Alone,
    InList,
    InMap,
}

impl Holding {
    /// The way in which a field of this type holds another, and that other type.
    pub fn of<L>(field: &Type<L>) -> (Self, &Type<L>) {
        match field.non_null() {
            Type::List(item) => (Self::InList, item),
            Type::Map(value) => (Self::InMap, value),
            ty => (Self::Alone, ty),
        }
    }
}

/// The module of the structs that hold only required fields.
pub(crate) const REQUIRED_MODULE: &str = "required";

/// Fields of which only one may be set.
pub(crate) struct Choice {
    /// The name of the method that tells which, and of the module of its enum.
    pub name: String,
    /// The private method that unsets them all.
    pub clearer: String,
    pub alternatives: Vec<Alternative>,
}

pub(crate) struct Alternative {
    /// The index of its field.
    pub field: usize,
    pub variant: String,
    /// The method that sets it, and unsets the others.
    pub chooser: String,
}

/// Where a CRD has the schema of one use of a type.
#[derive(Clone)]
pub(crate) struct SchemaPlace {
    /// The module of the kind's definition.
    pub kind: String,
    pub version: String,
    /// A JSON pointer into that version's schema.
    pub pointer: String,
}

pub(crate) const JSON_SCHEMA: &str = "schemars::JsonSchema";

/// A type's derives and attributes, as Rust.
#[derive(Default)]
pub(crate) struct Extras {
    pub derives: Vec<String>,
    pub attributes: Vec<String>,
    /// What `JsonSchema` is made from. Without any, it comes from schemars' derive.
    pub schema_places: Vec<SchemaPlace>,
}

impl Extras {
    pub fn has_default(&self) -> bool {
        self.derives.iter().any(|path| path == "Default")
    }

    pub fn has_json_schema(&self) -> bool {
        self.derives.iter().any(|path| path == JSON_SCHEMA)
    }

    pub fn derives_json_schema(&self) -> bool {
        self.has_json_schema() && self.schema_places.is_empty()
    }
}

pub(crate) struct Field {
    pub wire: String,
    pub ident: String,
    pub setter: Option<String>,
    pub docs: Docs,
    /// Without the `Option` of an optional field.
    pub ty: Type,
    pub presence: Presence,
    pub default: Option<FieldDefault>,
    /// The paths of the references inside it whose `name` is written even when it is empty.
    pub required_names: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Presence {
    Optional,
    Required,
    /// Always there, and empty when the input has none: `metadata`, and the map of the rest.
    Implied,
}

pub(crate) struct FieldDefault {
    pub method: String,
    pub value: Value,
}

pub(crate) struct Enum {
    pub name: String,
    /// The field path that the name comes from.
    pub path: String,
    pub docs: Docs,
    pub variants: Vec<Variant>,
    pub extras: Extras,
}

pub(crate) struct Variant {
    pub wire: String,
    pub ident: String,
    /// A name that tells it from the values which differ only in their spelling.
    pub constant: Option<String>,
}

/// The variant of every enum that keeps a value which the CRD does not list.
pub(crate) const FALLBACK_VARIANT: &str = "Unrecognized";
