//! The attributes of a kind's resource.

use crd2rs_schema::terraform as names;

use super::waiting::{self, DESTROY_TIMEOUT, WAIT_FOR};
use crate::terraform::Schema;
use crate::terraform::provider::advertise::{self, Detail};
use crate::terraform::provider::kind::Kind;
use crate::terraform::provider::messages::{Attribute, Block};

pub(super) const STATUS: &str = "status";
/// Those that are no part of the manifest.
pub(super) const OWN: [&str; 3] = [STATUS, WAIT_FOR, DESTROY_TIMEOUT];

/// The data source's, without `yaml`. A field gives way to a name in [`OWN`], as to a reserved one.
pub(super) fn of_manifest(mut schema: Schema) -> Schema {
    let attributes = &mut schema.root.attributes;
    attributes.remove(names::YAML);
    for own in OWN {
        if let Some(field) = attributes.remove(own) {
            let mut name = format!("k8s_{own}");
            while attributes.contains_key(&name) {
                name.insert_str(0, "k8s_");
            }
            attributes.insert(name, field);
        }
    }
    schema
}

/// Every field is dynamic. So no misspelt key is dropped, and a state fits whatever the CRD becomes.
pub(super) fn block(kind: &Kind) -> Block {
    let mut block = advertise::block(&of_manifest(kind.outline()), Detail::TopLevelOnly);
    for attribute in &mut block.attributes {
        attribute.sensitive =
            kind.is_secret() && matches!(&*attribute.name, "data" | "string_data");
    }
    let status = Attribute::optional(
        STATUS,
        "dynamic",
        "The object's status, as of the last apply or refresh.",
    );
    block.attributes.push(Attribute {
        optional: false,
        computed: true,
        ..status
    });
    block.attributes.extend(waiting::attributes());
    block
}
