//! The attributes that every resource has, and whose names give way to a kind's own fields.

use crate::terraform::provider::block::Block;
use crate::terraform::provider::messages::Attribute;

/// Their names in one type of resource.
pub(super) struct Common {
    pub uid: String,
    pub force_conflicts: String,
    pub replace_on_immutable: String,
}

impl Default for Common {
    fn default() -> Self {
        Self::beside(|_| false)
    }
}

impl Common {
    pub fn beside(is_taken: impl Fn(&str) -> bool) -> Self {
        let name = |wanted| free_name(wanted, &is_taken);
        Self {
            uid: name("uid"),
            force_conflicts: name("force_conflicts"),
            replace_on_immutable: name("replace_on_immutable"),
        }
    }

    pub fn attributes(&self) -> [Attribute; 3] {
        [
            Attribute::computed(&self.uid, "string", "The object's UID."),
            Attribute::optional(
                &self.force_conflicts,
                "bool",
                "Takes over fields that another manager owns. By default it is the provider's setting.",
            ),
            Attribute::optional(
                &self.replace_on_immutable,
                "bool",
                "Replaces the object if the server would refuse the update, and accept a new one.",
            ),
        ]
    }

    /// `None` leaves it to the provider's block.
    pub fn forces(&self, block: &Block) -> Option<bool> {
        block.get(&self.force_conflicts).as_bool()
    }
}

/// `wanted`, behind as many `k8s_` as it takes.
pub(super) fn free_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut name = wanted.to_owned();
    while is_taken(&name) {
        name.insert_str(0, "k8s_");
    }
    name
}
