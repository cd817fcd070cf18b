//! The settings that only a whole crate has.

use toml::Table;

use super::Given;

#[derive(Clone, Debug, Default)]
pub(crate) struct PackageSettings {
    pub package: Table,
    pub dependencies: Table,
    pub dev_dependencies: Table,
    pub features: Table,
    pub lints: Table,
    /// What the crate's root re-exports, as paths from there.
    pub reexports: Vec<Given<String>>,
    /// The Kubernetes for which the crate builds when no program picks one.
    pub standalone_kubernetes: Option<Given<String>>,
}

impl PackageSettings {
    /// The name of one that is set.
    pub fn any_given(&self) -> Option<&'static str> {
        let unset = [
            ("`[package]`", self.package.is_empty()),
            ("`[dependencies]`", self.dependencies.is_empty()),
            ("`[dev-dependencies]`", self.dev_dependencies.is_empty()),
            ("`[features]`", self.features.is_empty()),
            ("`[lints]`", self.lints.is_empty()),
            ("`reexports`", self.reexports.is_empty()),
            (
                "`standalone-kubernetes`",
                self.standalone_kubernetes.is_none(),
            ),
        ];
        let given = unset.into_iter().find(|(_, is_unset)| !is_unset);
        given.map(|(name, _)| name)
    }
}
