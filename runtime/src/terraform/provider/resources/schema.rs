//! The attributes of a kind's resource.

use crd2rs_schema::terraform as names;

use super::common::{Common, free_name};
use super::waiting::{self, DESTROY_TIMEOUT, WAIT_FOR};
use crate::terraform::Schema;
use crate::terraform::provider::advertise::{self, Detail};
use crate::terraform::provider::kind::ServedKind;
use crate::terraform::provider::messages::{Attribute, Block};

pub(super) const STATUS: &str = "status";

/// The data source's, without `yaml`. A field gives way to these three names, as to a reserved one.
pub(super) fn of_fields(mut schema: Schema) -> Schema {
    let attributes = &mut schema.root.attributes;
    attributes.remove(names::YAML);
    for own in [STATUS, WAIT_FOR, DESTROY_TIMEOUT] {
        if let Some(field) = attributes.remove(own) {
            let name = free_name(&format!("k8s_{own}"), |name| attributes.contains_key(name));
            attributes.insert(name, field);
        }
    }
    schema
}

/// Every field is dynamic. So no misspelt key is dropped, and a state fits whatever the CRD becomes.
pub(super) fn block(kind: &ServedKind) -> Block {
    let fields = of_fields(kind.outline());
    let mut block = advertise::block(&fields, Detail::TopLevelOnly);
    advertise::mark_sensitive(&mut block, kind);
    block
        .attributes
        .extend(beside_fields(&Common::beside(|name| {
            fields.root().named(name).is_some()
        })));
    block
}

pub(super) fn beside_fields(common: &Common) -> impl Iterator<Item = Attribute> + use<> {
    let status = Attribute::computed(
        STATUS,
        "dynamic",
        "The object's status, as of the last apply or refresh.",
    );
    [status]
        .into_iter()
        .chain(waiting::attributes())
        .chain(common.attributes())
}
