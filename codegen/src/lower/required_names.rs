//! Finds the references inside reused types whose `name` the schema requires.
//!
//! k8s-openapi holds a missing name as `""`, so an empty one is left out when it is written, as in
//! Go. Where the server requires it, it has to stay.

use crd2rs_schema::Schema;

use super::arena::{Node, Type};
use super::k8s_in_use;
use crate::target::{Presence, Target};

/// The uses of a node are joined, since to split its shape would change the names of types.
pub(super) fn note(node: &mut Node, schema: Schema, target: &Target) {
    let members = node.shape.members().iter();
    let members = members.map(|member| (&member.ty, schema.property(member.wire)));
    let rest = node.shape.rest().map(|map| (map, Some(schema)));
    for (index, (ty, schema)) in members.chain(rest).enumerate() {
        for path in inside(ty, schema, target) {
            node.required_names.entry(index).or_default().insert(path);
        }
    }
}

/// The paths of those names from a field of this type, with no step for a list or a map.
fn inside(ty: &Type, schema: Option<Schema>, target: &Target) -> Vec<String> {
    let (shape, schema) = match (ty, schema) {
        (Type::K8s(path), Some(schema)) => (target.shape(path), schema),
        (Type::Nullable(inner), _) => return inside(inner, schema, target),
        (Type::List(item), Some(schema)) => return inside(item, schema.items(), target),
        (Type::Map(value), Some(schema)) => return inside(value, schema.values(), target),
        _ => return Vec::new(),
    };
    let mut paths = Vec::new();
    for field in &shape.fields {
        if field.presence == Presence::Empty && schema.demanded().contains(field.wire) {
            paths.push(field.wire.to_owned());
        } else if field.ty.path().is_some() {
            let inner = inside(
                &k8s_in_use::ty(&field.ty),
                schema.property(field.wire),
                target,
            );
            paths.extend(inner.iter().map(|path| format!("{}.{path}", field.wire)));
        }
    }
    paths
}
