//! Strict field validation: reports unknown fields, and removes them so that later checks see the
//! object that the server would see once they are fixed.

use crd2rs_schema::spelling::near;
use crd2rs_schema::{Additional, Place, RESOURCE_FIELDS};
use serde_json::{Map, Value};

use super::metadata;
use super::node::Node;
use super::report::Report;

/// Prunes a whole object. `keeps_all` is the CRD's own `preserveUnknownFields`.
pub(super) fn prune_root(root: &Node, object: &mut Value, keeps_all: bool, report: &mut Report) {
    let mut pruner = Pruner {
        keeps_all,
        is_root_a_resource: true,
        report,
    };
    pruner.value(root, object, &Place::Root);
}

/// Prunes the value at `place`, which is no whole resource unless its node says so.
pub(super) fn prune_value(node: &Node, value: &mut Value, place: &Place, report: &mut Report) {
    let mut pruner = Pruner {
        keeps_all: false,
        is_root_a_resource: false,
        report,
    };
    pruner.value(node, value, place);
}

struct Pruner<'a> {
    keeps_all: bool,
    is_root_a_resource: bool,
    report: &'a mut Report,
}

impl Pruner<'_> {
    fn value(&mut self, node: &Node, value: &mut Value, place: &Place) {
        let is_open = node.preserves_unknown || self.keeps_all;
        match value {
            Value::Object(fields) => self.fields(node, fields, place, is_open),
            Value::Array(items) => {
                for (index, item) in items.iter_mut().enumerate() {
                    let place = Place::Index(place, index);
                    match &node.items {
                        Some(child) => self.value(child, item, &place),
                        None if is_open => break,
                        None => self.schemaless(item, &place),
                    }
                }
            }
            _ => {}
        }
    }

    fn fields(
        &mut self,
        node: &Node,
        fields: &mut Map<String, Value>,
        place: &Place,
        is_open: bool,
    ) {
        let is_resource =
            node.is_embedded_resource || (self.is_root_a_resource && matches!(place, Place::Root));
        fields.retain(|key, value| {
            let place = Place::Field(place, key);
            if is_resource && RESOURCE_FIELDS.contains(&key.as_str()) {
                if key == "metadata" {
                    metadata::decode(value, &place, self.report);
                }
            } else if let Some(child) = node.child(key) {
                self.value(child, value, &place);
            } else if !matches!(node.additional, Additional::Unset) {
                self.schemaless(value, &place);
            } else if !is_open {
                let implicit = RESOURCE_FIELDS.into_iter().filter(|_| is_resource);
                let known = near(key, &node.properties).chain(implicit);
                self.report.unknown_field(key, known, &place);
                return false;
            }
            true
        });
    }

    /// Where there is no schema, every field is unknown.
    fn schemaless(&mut self, value: &mut Value, place: &Place) {
        if value.is_object() || value.is_array() {
            self.value(&Box::default(), value, place);
        }
    }
}
