use serde_json::{Map, Value};

use super::super::parts::{each_part, Visit};
use super::super::wire::View;
use super::node::Node;

/// How a value is written together with the unknown fields that belong in it.
pub struct Plan<'a> {
    view: &'a View<'a>,
    node: &'a Node,
    partners: Vec<usize>,
    has_own_fields: bool,
    /// The keys of the unknown fields that the value has itself by now.
    superseded: Map<String, Value>,
}

impl<'a> Plan<'a> {
    /// `None` if `view` cannot hold the node's fields.
    pub fn new(view: &'a View<'a>, node: &'a Node) -> Option<Self> {
        if !node.fits(view) {
            return None;
        }
        let mut superseded = Map::new();
        each_part(view, &mut |key: &str, _: &View<'_>| {
            if node.fields.contains_key(key) {
                superseded.insert(String::from(key), Value::Null);
            }
        });
        Some(Self {
            view,
            node,
            partners: node.partners(view),
            has_own_fields: !node.has_left_a_branch(view),
            superseded,
        })
    }

    /// The number of parts and of unknown fields.
    pub fn count(&self) -> usize {
        let own = self.node.fields.len() - self.superseded.len();
        self.partners.len() + if self.has_own_fields { own } else { 0 }
    }

    /// Visits the value's own parts, each with the unknown fields inside it.
    pub fn each_part(&self, visit: &mut dyn Visit) {
        let (inside, mut partners) = (self.node.inside.as_slice(), self.partners.as_slice());
        each_part(self.view, &mut |key: &str, part: &View<'_>| {
            if let [partner, others @ ..] = partners {
                match *partner < inside.len() {
                    true => visit.part(key, &View::Carrying(part, &inside[*partner])),
                    false => visit.part(key, part),
                }
                partners = others;
            }
        });
    }

    pub fn each_unknown_field(&self, visit: &mut dyn Visit) {
        for (key, value) in &self.node.fields {
            if self.has_own_fields && !self.superseded.contains_key(key.as_str()) {
                visit.part(key, &View::Json(value));
            }
        }
    }
}
