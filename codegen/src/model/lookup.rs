//! Follows a name to the type that it stands for.

use super::item::{Item, Module};
use super::kind::Kind;
use super::tree::Group;

impl Group {
    /// The type that the module with these items calls `name`, and the module that defines it.
    pub fn definition<'a>(
        &'a self,
        module: &'a [Item],
        name: &str,
    ) -> Option<(&'a [Item], &'a Item)> {
        match module.iter().find(|item| item.name() == name)? {
            Item::Renamed { home, .. } => {
                let items = match &home.module {
                    Module::Shared(_) => &self.shared.as_ref()?.items,
                    Module::Kind { version, kind } => {
                        let is_home =
                            |own: &&Kind| own.version_module == *version && own.module == *kind;
                        &self.kinds().find(is_home)?.items
                    }
                };
                self.definition(items, &home.local.name)
            }
            item => Some((module, item)),
        }
    }
}
