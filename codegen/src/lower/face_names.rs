//! The names that the faces give to a kind, its types and its fields.

use std::collections::BTreeMap;

use crd2rs_schema::{Schema, terraform};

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

pub(super) fn terraform(root: &Struct, group: &str, kind: &str, version: &str) -> TerraformNames {
    TerraformNames {
        type_name: terraform::data_source(group, kind, version),
        source: format!("{}Manifest", root.name),
        data: format!("{}ManifestData", root.name),
        fields: avoiding(root.all_fields(), &[terraform::YAML]),
    }
}

pub(super) fn set_top_level_attributes(root: &mut Struct, schema: Schema) {
    let mut names: BTreeMap<_, _> = terraform::top_level_attributes(schema)
        .into_iter()
        .collect();
    names.insert("metadata", "metadata".to_owned());
    for field in &mut root.fields {
        field.attribute = names.remove(&*field.wire);
    }
    if let Some(rest) = &mut root.rest {
        rest.attribute = Some(terraform::EXTRA.to_owned());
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
