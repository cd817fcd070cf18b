//! A kind, with its names in every face.

use std::collections::BTreeMap;

use super::hint::Hint;
use super::item::{Item, Struct};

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
    /// `None` for a kind from an OpenAPI document, which does not have them.
    pub other_names: Option<OtherNames>,
    pub namespaced: bool,
    pub status_subresource: bool,
    /// Whether its definition is a whole CRD, which `crd()` can return.
    pub has_crd: bool,
    /// `metadata` is its first field.
    pub root: Struct,
    /// The name of the root's field for what has no other.
    pub unknown_fields: String,
    pub hints: Vec<Hint>,
    pub items: Vec<Item>,
    /// For each field with a generated type, as the lock spells it, that type's name in `items`.
    /// It is empty unless the run keeps a lock.
    #[cfg(feature = "cli")]
    pub type_names: BTreeMap<String, String>,
    pub exports: Exports,
    pub imports: Imports,
    /// The parameter of the root's `new` that takes the object's name.
    pub name_parameter: String,
    /// The names in `METADATA_SETTERS` for which the root gets a method.
    pub metadata_setters: Vec<&'static str>,
    pub pulumi: PulumiNames,
    pub terraform: TerraformNames,
}

/// What else kubectl takes for a kind.
pub(crate) struct OtherNames {
    pub singular: String,
    pub short_names: Vec<String>,
    pub categories: Vec<String>,
}

/// A root has each of these, unless it is the setter of one of its fields.
pub(crate) const METADATA_SETTERS: [&str; 4] = [
    "with_annotation",
    "with_finalizer",
    "with_label",
    "with_owner_reference",
];

/// A list of patches, in the kind's module. Every other name there ends with `Patch`.
pub(crate) const PATCH_LIST: &str = "PatchList";

/// The resource has the root's name, and the root has its `Args` and `Output`.
pub(crate) struct PulumiNames {
    pub state: String,
    /// The resource's accessor for each of the root's fields, then for its `rest`.
    pub accessors: Vec<String>,
}

pub(crate) struct TerraformNames {
    /// The data source's struct.
    pub source: String,
    /// The struct of the manifest data.
    pub data: String,
    /// The data's field for each of the root's fields, then for its `rest`.
    pub fields: Vec<String>,
    pub kept: KeptAttributes,
}

/// The attributes whose names come from the lock: each field's path in wire names, and the name.
pub(crate) type KeptAttributes = Vec<(Vec<String>, String)>;

impl Kind {
    /// The root type, from the root of the output: `cert_manager_io::v1::Certificate`.
    pub fn path(&self) -> String {
        let root = &self.exports.types[0].outer;
        format!("{}::{}::{root}", self.group_module, self.version_module)
    }

    /// The kind's module, from the root of the output: `cert_manager_io::v1::certificate`.
    #[cfg(feature = "cli")]
    pub fn module_path(&self) -> String {
        [&*self.group_module, &self.version_module, &self.module].join("::")
    }

    /// The structs that are defined in this kind's module.
    pub fn structs(&self) -> impl Iterator<Item = &Struct> {
        let nested = self.items.iter().filter_map(Item::as_struct);
        [&self.root].into_iter().chain(nested)
    }
}

/// What the version's module takes from the kind's, in each face.
#[derive(Default)]
pub(crate) struct Exports {
    pub types: Vec<Export>,
    pub pulumi: Vec<Export>,
    pub terraform: Vec<Export>,
    pub patch: Vec<Export>,
}

pub(crate) struct Export {
    pub inner: String,
    pub outer: String,
}

/// What a module calls the types of other crates. No name clashes with one of the module's own.
#[derive(Default)]
pub(crate) struct Imports {
    /// By the path inside k8s-openapi.
    pub k8s: BTreeMap<&'static str, String>,
    /// The name of `BTreeMap`.
    pub map: String,
}
