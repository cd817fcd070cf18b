//! What lowering hands to the emitters. Every name in it is final, and valid Rust.

use serde_json::Value;

use crate::k8s;

pub(crate) struct Model {
    pub groups: Vec<Group>,
    /// The k8s-openapi types that the groups use, at any depth.
    pub reused: Vec<Reused>,
    /// The Kubernetes versions for which the output is right.
    pub kubernetes: k8s::Versions,
}

impl Model {
    pub fn kinds(&self) -> impl Iterator<Item = &Kind> {
        self.groups.iter().flat_map(Group::kinds)
    }

    pub fn has_json_schema(&self) -> bool {
        self.kinds().any(|kind| {
            let is_enum_with_it =
                |item: &Item| matches!(item, Item::Enum(item) if item.extras.has_json_schema());
            kind.structs().any(|item| item.extras.has_json_schema())
                || kind.items.iter().any(is_enum_with_it)
        })
    }
}

pub(crate) struct Group {
    pub name: String,
    /// Also the name of its Cargo feature.
    pub module: String,
    pub versions: Vec<Version>,
    pub definitions: Vec<Definition>,
}

impl Group {
    pub fn kinds(&self) -> impl Iterator<Item = &Kind> {
        self.versions.iter().flat_map(|version| &version.kinds)
    }
}

/// A CRD as `crd()` returns it.
pub(crate) struct Definition {
    pub module: String,
    pub json: String,
}

pub(crate) struct Version {
    pub name: String,
    pub module: String,
    pub kinds: Vec<Kind>,
}

/// One served version of a kind.
pub(crate) struct Kind {
    pub name: String,
    pub module: String,
    /// Empty for the core group.
    pub group: String,
    pub group_module: String,
    pub version: String,
    pub version_module: String,
    pub api_version: String,
    pub plural: String,
    pub list_kind: String,
    pub namespaced: bool,
    pub status_subresource: bool,
    /// Whether its definition is a whole CRD, which `crd()` can return.
    pub has_crd: bool,
    /// `metadata` is its first field.
    pub root: Struct,
    pub items: Vec<Item>,
    pub exports: Exports,
    /// The names of the root's fields, then of its `rest`, as accessors of the Pulumi resource.
    pub accessors: Vec<String>,
    /// The same, as fields of the Terraform manifest data.
    pub manifest_fields: Vec<String>,
}

impl Kind {
    /// The structs that are defined in this kind's module.
    pub fn structs(&self) -> impl Iterator<Item = &Struct> {
        let nested = self.items.iter().filter_map(|item| match item {
            Item::Struct(nested) => Some(&**nested),
            _ => None,
        });
        [&self.root].into_iter().chain(nested)
    }
}

/// What the version's module takes from the kind's, in each face.
#[derive(Default)]
pub(crate) struct Exports {
    pub types: Vec<Export>,
    pub pulumi: Vec<Export>,
    pub terraform: Vec<Export>,
}

pub(crate) struct Export {
    pub inner: String,
    pub outer: String,
}

/// A name in a kind's module.
pub(crate) enum Item {
    Struct(Box<Struct>),
    Enum(Enum),
    /// Another name for a type that is defined elsewhere.
    Shared {
        local: Local,
        home: Home,
    },
    /// A `Spec` or `Status` that needs no type of its own.
    Alias {
        name: String,
        ty: Type,
    },
}

impl Item {
    pub fn name(&self) -> &str {
        match self {
            Self::Struct(item) => &item.name,
            Self::Enum(Enum { name, .. })
            | Self::Shared {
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
    pub version_module: String,
    pub kind_module: String,
    pub name: String,
}

pub(crate) struct Struct {
    pub name: String,
    pub docs: Docs,
    /// In wire-name order.
    pub fields: Vec<Field>,
    /// The map that keeps undeclared fields.
    pub rest: Option<Field>,
    /// Whether a required field that is missing reads as empty, as in a built-in kind's Go type.
    pub is_lenient: bool,
    pub extras: Extras,
}

impl Struct {
    pub fn all_fields(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().chain(&self.rest)
    }
}

pub(crate) const JSON_SCHEMA: &str = "schemars::JsonSchema";

/// A type's derives and attributes, as Rust.
#[derive(Default)]
pub(crate) struct Extras {
    pub derives: Vec<String>,
    pub attributes: Vec<String>,
}

impl Extras {
    pub fn has_default(&self) -> bool {
        self.derives.iter().any(|path| path == "Default")
    }

    pub fn has_json_schema(&self) -> bool {
        self.derives.iter().any(|path| path == JSON_SCHEMA)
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
    pub docs: Docs,
    pub variants: Vec<Variant>,
    pub extras: Extras,
}

pub(crate) struct Variant {
    pub wire: String,
    pub ident: String,
}

/// The variant of every enum that keeps a value which the CRD does not list.
pub(crate) const FALLBACK_VARIANT: &str = "Unrecognized";

/// `L` refers to a generated type: by its id while lowering, and by its name afterwards.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Type<L = Local> {
    Bool,
    I32,
    I64,
    F64,
    String,
    Timestamp,
    IntOrString,
    Json,
    /// A path inside k8s-openapi.
    K8s(&'static str),
    Local(L),
    /// The user's own type, as Rust.
    Replaced(String),
    /// The struct whose field this is, until it has its name.
    Own,
    Boxed(Box<Self>),
    Nullable(Box<Self>),
    List(Box<Self>),
    Map(Box<Self>),
}

impl<L> Type<L> {
    /// The type inside all containers.
    pub fn leaf(&self) -> &Self {
        match self {
            Self::Boxed(inner) | Self::Nullable(inner) | Self::List(inner) | Self::Map(inner) => {
                inner.leaf()
            }
            leaf => leaf,
        }
    }

    /// The type without the `Option` or `Box` around it.
    pub fn non_null(&self) -> &Self {
        match self {
            Self::Boxed(inner) | Self::Nullable(inner) => inner,
            other => other,
        }
    }

    /// `local` gets `None` for [`Self::Own`].
    pub fn resolve<M>(&self, local: impl FnOnce(Option<&L>) -> M) -> Type<M> {
        match self {
            Self::Bool => Type::Bool,
            Self::I32 => Type::I32,
            Self::I64 => Type::I64,
            Self::F64 => Type::F64,
            Self::String => Type::String,
            Self::Timestamp => Type::Timestamp,
            Self::IntOrString => Type::IntOrString,
            Self::Json => Type::Json,
            Self::K8s(path) => Type::K8s(path),
            Self::Replaced(rust) => Type::Replaced(rust.clone()),
            Self::Local(id) => Type::Local(local(Some(id))),
            Self::Own => Type::Local(local(None)),
            Self::Boxed(inner) => Type::Boxed(Box::new(inner.resolve(local))),
            Self::Nullable(inner) => Type::Nullable(Box::new(inner.resolve(local))),
            Self::List(inner) => Type::List(Box::new(inner.resolve(local))),
            Self::Map(inner) => Type::Map(Box::new(inner.resolve(local))),
        }
    }
}

/// A generated type, by its name in the kind's module.
#[derive(Clone)]
pub(crate) struct Local {
    pub name: String,
    pub is_struct: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Docs {
    /// The generator's own words, in Markdown.
    pub summary: Option<String>,
    pub descriptions: Vec<Description>,
}

impl Docs {
    pub fn summary(text: impl Into<String>) -> Self {
        Self {
            summary: Some(text.into()),
            descriptions: Vec::new(),
        }
    }
}

/// A CRD's words, as plain text.
#[derive(Clone)]
pub(crate) struct Description {
    /// Set where the text does not hold for every use of a shared type.
    pub only_at: Option<String>,
    pub text: String,
}

pub(crate) struct Reused {
    pub shape: &'static k8s::Shape,
    /// For a struct, the fields that every supported version has.
    pub lasting: Option<Struct>,
}
