//! What a message may say of a Secret.

use crate::Segment;

/// The kind whose values no message shows, in any group.
pub const KIND: &str = "Secret";

const FIELDS: [&str; 5] = ["data", "immutable", "metadata", "stringData", "type"];

/// The top-level field that the path leads into, if a Secret has one of that name. Any other key
/// may be a value that a slip in the YAML has turned into a key.
pub fn shown_field(path: &[Segment]) -> Option<&str> {
    path.first()?.key().filter(|key| FIELDS.contains(key))
}
