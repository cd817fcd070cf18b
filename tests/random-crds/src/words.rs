//! Names that are few and awkward, so that they often meet each other and the generator's own.

use fastrand::Rng;

#[rustfmt::skip]
const WORDS: &[&str] = &[
    "a", "A", "a_b", "aB", "a-b", "aB2", "type", "self", "Self", "spec", "status", "list", "option",
    "new", "id", "yaml", "metadata", "kind", "", "-", "1", "1.0", "é", "*", "\"#", "a\nb", "withA",
    "aOrDefault", "additionalFields", "aArgs", "Unrecognized", "`", "\u{202e}", "[a]", "name",
    "objectMeta", "bTreeMap", "toleration", "quantity", "k8sQuantity", "support", "value", "field",
    "required", "rest", "index",
];

#[rustfmt::skip]
pub const KINDS: [&str; 16] = [
    "Thing", "ThingSpec", "ThingArgs", "ThingState", "List", "Self", "fn", "odd-one", "String",
    "ObjectMeta", "BTreeMap", "CustomResourceDefinition", "Support", "Plain", "K8s", "Field",
];

pub const VERSIONS: [&str; 6] = ["v1", "v2beta1", "mod", "support", "plain", "k8s"];

pub fn word(rng: &mut Rng) -> &'static str {
    WORDS[rng.usize(..WORDS.len())]
}
