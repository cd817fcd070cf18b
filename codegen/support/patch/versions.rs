// What two versions of a kind have in common.

use serde_json::Value;

use super::super::unknown::{Node, UnknownFields};
use super::super::wire::Object;
use super::fit::{failing, fit};
use super::outline::{Definition, Outline};
use super::source::Source;

/// The patch, its own unknown fields, and what is left of `source`.
pub fn from_version<P: Object>(
    source: &Source<'_>,
    definition: &Definition,
) -> (P, UnknownFields, UnknownFields) {
    let json = match source.json() {
        Ok(json) => json,
        Err(cause) => return (P::blank_object(), failing(cause), UnknownFields::NONE),
    };
    let (patch, mut left) = fit(json, [source.definition.own(), definition.own()]);
    let own = left.as_deref_mut().and_then(split_off_metadata);
    let [own, left] = [own, left].map(|found| UnknownFields::of(found, &patch, definition.hints));
    (patch, own, left)
}

/// Metadata is the same in every version, so its unknown fields have a place.
#[inline]
fn split_off_metadata(root: &mut Node) -> Option<Box<Node>> {
    let index = root
        .inside
        .iter()
        .position(|node| node.name == "metadata")?;
    let mut own = Node::new("");
    own.inside.push(root.inside.remove(index));
    Some(Box::new(own))
}

/// Whether a set of fields names parts of a value, and not only the value itself.
#[inline]
pub fn has_parts(owned: &Value) -> bool {
    (owned.as_object()).is_some_and(|parts| parts.keys().any(|key| key != "."))
}

/// Whether each path in the set of fields `owned` has the same place and type under both nodes.
#[inline]
pub fn have_in_common(owned: &Value, recorded: Outline<'_>, own: Outline<'_>) -> bool {
    if recorded.is_atomic() && !has_parts(owned) {
        return recorded.lies_within(own);
    }
    let mut parts = owned.as_object().into_iter().flatten();
    recorded.has_type_of(own)
        && recorded.merges_like(own)
        && parts.all(|(element, owned)| match element.strip_prefix("f:") {
            Some(name) => match [recorded, own].map(|node| node.child(name)) {
                [Some(recorded), Some(own)] => have_in_common(owned, recorded, own),
                // A field of a newer CRD is in neither.
                [recorded, own] => recorded.is_none() && own.is_none(),
            },
            None => element == "." || have_in_common(owned, recorded.items(), own.items()),
        })
}
