//! The names that the faces give to a kind, its types and its fields.

use crd2rs_schema::terraform;

use super::ident::Namespace;
use crate::model::{Field, PulumiNames, Struct, TerraformNames, Wrappers};

pub(super) fn wrappers(name: &str) -> Wrappers {
    Wrappers {
        args: format!("{name}Args"),
        output: format!("{name}Output"),
        patch: format!("{name}Patch"),
    }
}

pub(super) fn pulumi(root: &Struct) -> PulumiNames {
    PulumiNames {
        state: format!("{}State", root.name),
        accessors: avoiding(root.all_fields(), &["new", "get", "id", "urn"]),
    }
}

pub(super) fn terraform(root: &Struct) -> TerraformNames {
    TerraformNames {
        source: format!("{}Manifest", root.name),
        data: format!("{}ManifestData", root.name),
        fields: avoiding(root.all_fields(), &[terraform::YAML]),
        kept: Vec::new(),
    }
}

/// The fields' names in a face that needs `reserved` for itself. Those get the prefix `k8s_`.
fn avoiding<'a>(fields: impl Iterator<Item = &'a Field>, reserved: &[&str]) -> Vec<String> {
    let wanted = |field: &'a Field| match &*field.ident {
        name if reserved.contains(&name) => (name, format!("k8s_{name}")),
        name => (name, name.to_owned()),
    };
    Namespace::new(reserved, "_").take_all(&fields.map(wanted).collect::<Vec<_>>())
}
