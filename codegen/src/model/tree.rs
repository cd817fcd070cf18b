//! A run's groups, their versions, and the Kubernetes types that they hold.

use std::collections::BTreeSet;

use super::item::{Item, Struct};
use super::kind::{Imports, Kind};
use crate::{Face, target};

pub(crate) struct Model {
    pub groups: Vec<Group>,
    /// The k8s-openapi types that the groups use, at any depth, in path order.
    pub reused: Vec<Reused>,
    /// The imports of the modules that hold the reused types' wrappers.
    pub reused_imports: Imports,
    pub target: target::Target,
    pub faces: BTreeSet<Face>,
    /// Whether every public item needs a doc comment, however little it says. A module is part of
    /// the user's crate, which may forbid `missing_docs`.
    pub documents_everything: bool,
}

impl Model {
    pub fn kinds(&self) -> impl Iterator<Item = &Kind> {
        self.groups.iter().flat_map(Group::kinds)
    }

    pub fn reused(&self, path: &str) -> Option<&Reused> {
        let found = self
            .reused
            .binary_search_by_key(&path, |reused| reused.shape.path);
        found.ok().map(|index| &self.reused[index])
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.groups.iter().flat_map(Group::items)
    }

    pub fn structs(&self) -> impl Iterator<Item = &Struct> {
        self.groups.iter().flat_map(Group::structs)
    }

    pub fn has_json_schema(&self) -> bool {
        let is_enum_with_it =
            |item: &Item| matches!(item, Item::Enum(item) if item.extras.has_json_schema());
        self.structs().any(|item| item.extras.has_json_schema())
            || self.items().any(is_enum_with_it)
    }
}

pub(crate) struct Group {
    pub name: String,
    /// The name of the group's module, and of its Cargo feature.
    pub module: String,
    pub versions: Vec<Version>,
    pub shared: Option<Shared>,
    pub definitions: Vec<Definition>,
}

/// The module of the types that several kinds use.
pub(crate) struct Shared {
    pub module: String,
    pub items: Vec<Item>,
    pub imports: Imports,
}

impl Group {
    pub fn kinds(&self) -> impl Iterator<Item = &Kind> {
        self.versions.iter().flat_map(|version| &version.kinds)
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        let shared = self.shared.iter().flat_map(|shared| &shared.items);
        self.kinds().flat_map(|kind| &kind.items).chain(shared)
    }

    /// The roots too.
    pub fn structs(&self) -> impl Iterator<Item = &Struct> {
        self.kinds()
            .map(|kind| &kind.root)
            .chain(self.items().filter_map(Item::as_struct))
    }
}

/// A CRD as `crd()` returns it.
pub(crate) struct Definition {
    pub module: String,
    /// The CRD as JSON, with a line for each value and no indent.
    pub json: String,
}

pub(crate) struct Version {
    pub name: String,
    pub module: String,
    pub kinds: Vec<Kind>,
}

pub(crate) struct Reused {
    pub shape: &'static target::Shape,
    /// The module of its Pulumi wrappers, such as `core_v1`.
    pub module: String,
    /// For a struct, the fields that every supported version has.
    pub lasting: Option<Struct>,
}
