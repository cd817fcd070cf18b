//! `crd2rs.lock`: which field each name belongs to, which fields are k8s-openapi's types, and what
//! each source's copy holds.
//!
//! A field is spelled as [`field_key`] says. An entry stays when its field goes, so that no other
//! field gets the name.

mod file;

use std::collections::{BTreeMap, BTreeSet};

use serde_derive::{Deserialize, Serialize};

pub(crate) use self::file::LockFile;

/// For each name, the fields whose type has it. Should they come to differ, the first keeps it.
pub(crate) type Claims = BTreeMap<String, Vec<String>>;
/// The Rust name of each field or enum value, unless that is its wire name.
pub(crate) type Members = BTreeMap<String, String>;

/// Stands for the fields that an open object does not declare.
pub(crate) const UNDECLARED: &str = "{}";

#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Lock {
    version: Format,
    /// By name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub sources: BTreeMap<String, SourceEntry>,
    /// By `group/version/Kind`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub kinds: BTreeMap<String, KindEntry>,
    /// The module `shared` of each group. Its fields are spelled `version/Kind/field`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub shared: BTreeMap<String, Claims>,
    /// By `group/version`: the kind that has a name which two kinds would give to a type.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub contested: BTreeMap<String, BTreeMap<String, String>>,
    /// By `group/version/Kind`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub terraform: BTreeMap<String, AttributesEntry>,
}

/// What it takes to keep the names of a kind's Terraform attributes.
#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct AttributesEntry {
    /// The fields of several words in plain camel case, wherever they are. Each had the name that it asks for.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub fields: BTreeSet<String>,
    /// For each object, the attribute of each field that is spelt otherwise or has a rival.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub names: BTreeMap<String, Members>,
}

#[derive(Clone, PartialEq, Deserialize, Serialize)]
struct Format(i64);

impl Default for Format {
    fn default() -> Self {
        Self(1)
    }
}

#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SourceEntry {
    pub version: String,
    /// What the version stood for in a git repository.
    pub commit: Option<String>,
    /// By the name of each file of the copy.
    pub sha256: BTreeMap<String, String>,
}

#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct KindEntry {
    /// The setting `reuse`, if it was off.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reuse: Option<bool>,
    /// The setting `k8s-openapi`, unless that was the default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub k8s_openapi: Option<String>,
    /// The minor version in the setting `oldest-kubernetes` or `kubernetes`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub oldest_minor: Option<u32>,
    /// The minor version in the setting `kubernetes`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub newest_minor: Option<u32>,
    /// Without those settings, the minor version to which the reused types have raised the oldest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub needed_minor: Option<u32>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub types: Claims,
    /// For a field, its type's path inside k8s-openapi.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub reused: BTreeMap<String, String>,
    /// For each field that has outgrown one of k8s-openapi's types, the path of that type.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub outgrown: BTreeMap<String, String>,
    /// By a name of the type.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub members: BTreeMap<String, Members>,
}

pub(crate) fn kind_key(group: &str, version: &str, kind: &str) -> String {
    format!("{group}/{version}/{kind}")
}

/// The field `wire` of the object at `parent`, or with `None` its undeclared fields. Lists and maps
/// on the way leave no mark, and a backslash guards the characters that have a meaning.
pub(crate) fn field_key(parent: &str, wire: Option<&str>) -> String {
    let step = match wire {
        None => UNDECLARED.to_owned(),
        Some("") => "\\e".to_owned(),
        Some(wire) => (wire.replace('\\', "\\\\"))
            .replace('.', "\\.")
            .replace('{', "\\{"),
    };
    if parent.is_empty() {
        step
    } else {
        format!("{parent}.{step}")
    }
}

impl Lock {
    /// Takes over each entry of `new`, unless `known` has the same one.
    pub fn update(&mut self, new: &Self, known: &Self) {
        fn entries<T: Clone + PartialEq>(
            own: &mut BTreeMap<String, T>,
            new: &BTreeMap<String, T>,
            known: Option<&BTreeMap<String, T>>,
        ) {
            let is_new =
                |(key, value): &(&String, &T)| known.and_then(|all| all.get(*key)) != Some(value);
            own.extend(
                new.iter()
                    .filter(is_new)
                    .map(|(key, value)| (key.clone(), value.clone())),
            );
        }
        entries(&mut self.sources, &new.sources, Some(&known.sources));
        entries(&mut self.kinds, &new.kinds, Some(&known.kinds));
        entries(&mut self.terraform, &new.terraform, Some(&known.terraform));
        for (group, names) in new.shared.iter().filter(|(_, names)| !names.is_empty()) {
            entries(
                self.shared.entry(group.clone()).or_default(),
                names,
                known.shared.get(group),
            );
        }
        for (version, names) in new.contested.iter().filter(|(_, names)| !names.is_empty()) {
            entries(
                self.contested.entry(version.clone()).or_default(),
                names,
                known.contested.get(version),
            );
        }
    }
}
