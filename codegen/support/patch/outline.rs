// The few keywords of a kind's CRD that tell where a value goes, and whether it is owned as a whole.

use std::sync::OnceLock;

use serde_json::{json, Value};

use super::super::unknown::Hint;

const EMBEDDED: &str = "x-kubernetes-embedded-resource";
const INT_OR_STRING: &str = "x-kubernetes-int-or-string";
const KNOWN_TYPE: &str = "x-crd2rs-type";
const LIST_KEYS: &str = "x-kubernetes-list-map-keys";
const LIST_TYPE: &str = "x-kubernetes-list-type";
const MAP_TYPE: &str = "x-kubernetes-map-type";
const PRESERVE: &str = "x-kubernetes-preserve-unknown-fields";

/// One version of a kind.
pub struct Definition {
    pub(super) api_version: &'static str,
    pub(super) hints: &'static [Hint],
    crd: fn() -> String,
    /// By the name of each version in the CRD.
    outlines: OnceLock<Value>,
}

impl Definition {
    pub const fn new(
        api_version: &'static str,
        hints: &'static [Hint],
        crd: fn() -> String,
    ) -> Self {
        Self {
            api_version,
            hints,
            crd,
            outlines: OnceLock::new(),
        }
    }

    #[inline]
    pub(super) fn own(&self) -> Outline<'_> {
        self.of(self.api_version).unwrap_or(Outline::FREE)
    }

    /// The outline of any version that the CRD has.
    #[inline]
    pub(super) fn of(&self, api_version: &str) -> Option<Outline<'_>> {
        let outlines = self.outlines.get_or_init(|| {
            let crd: Value = (self.crd)().parse().expect("the generator checked the CRD");
            let mut outlines = json!({});
            for version in crd["spec"]["versions"].as_array().into_iter().flatten() {
                let mut root = outline(&version["schema"]["openAPIV3Schema"]);
                root[EMBEDDED] = true.into();
                outlines[version["name"].as_str().unwrap_or_default()] = root;
            }
            outlines
        });
        outlines.get(api_version.rsplit('/').next()?).map(Outline)
    }
}

/// Only the keywords that are read here, since the result is kept for good.
#[inline]
fn outline(schema: &Value) -> Value {
    let mut kept = Value::Null;
    for (keyword, value) in schema.as_object().into_iter().flatten() {
        kept[keyword] = match (keyword.as_str(), value) {
            ("type" | EMBEDDED | INT_OR_STRING | KNOWN_TYPE | LIST_KEYS, _)
            | (LIST_TYPE | MAP_TYPE | PRESERVE, _) => value.clone(),
            ("default", _) => true.into(),
            ("items" | "additionalProperties", _) => outline(value),
            ("properties", Value::Object(fields)) => fields
                .iter()
                .map(|(name, node)| (name.clone(), outline(node)))
                .collect(),
            _ => continue,
        };
    }
    kept
}

/// One node of a schema.
#[derive(Clone, Copy)]
pub struct Outline<'a>(&'a Value);

impl Outline<'_> {
    /// It takes any value.
    pub const FREE: Self = Self(&Value::Null);

    /// The node of a field or of a map's entry. It is `None` where the server would prune that.
    #[inline]
    pub fn child(self, key: &str) -> Option<Self> {
        let node = self.0;
        if node[EMBEDDED] == true && matches!(key, "apiVersion" | "kind" | "metadata") {
            return Some(Self::FREE);
        }
        let is_open = node[PRESERVE] == true
            || node[KNOWN_TYPE].is_string()
            || (node["type"].is_null() && node["properties"].is_null());
        let declared = node["properties"].get(key);
        (declared.or(node.get("additionalProperties")).map(Self)).or(is_open.then_some(Self::FREE))
    }

    #[inline]
    pub fn items(self) -> Self {
        Self(&self.0["items"])
    }

    #[inline]
    fn values(self) -> Self {
        Self(&self.0["additionalProperties"])
    }

    #[inline]
    pub fn has_type(self) -> bool {
        self.0["type"].is_string() || self.0[INT_OR_STRING] == true
    }

    #[inline]
    pub fn has_default(self) -> bool {
        self.0["default"] == true
    }

    /// Whether the node is a list or an object that a manager owns as a whole.
    #[inline]
    pub fn is_atomic(self) -> bool {
        let is_merged = self.0[LIST_TYPE] == "map" || self.0[LIST_TYPE] == "set";
        self.0[MAP_TYPE] == "atomic" || (self.0["type"] == "array" && !is_merged)
    }

    /// Whether the parts of both nodes are told apart in the same way.
    #[inline]
    pub fn merges_like(self, other: Self) -> bool {
        self.is_atomic() == other.is_atomic() && self.0[LIST_KEYS] == other.0[LIST_KEYS]
    }

    /// Compares only the nodes themselves, and not what is inside them.
    #[inline]
    pub fn has_type_of(self, other: Self) -> bool {
        match [self, other].map(|node| node.0[INT_OR_STRING] == true) {
            [false, false] => self.0["type"] == other.0["type"],
            [own, other] => own == other,
        }
    }

    /// Whether both nodes declare a type and those differ, here or in a list's items or a map's values.
    #[inline]
    pub fn contradicts(self, other: Self) -> bool {
        self.has_type()
            && other.has_type()
            && (!self.has_type_of(other)
                || self.items().contradicts(other.items())
                || self.values().contradicts(other.values()))
    }

    /// Whether everything inside this node has the same place and type in the other.
    #[inline]
    pub fn lies_within(self, other: Self) -> bool {
        let mut fields = self.0["properties"].as_object().into_iter().flatten();
        self.has_type_of(other)
            && fields.all(|(name, node)| {
                (other.child(name))
                    .is_some_and(|other| other.0.is_null() || Self(node).lies_within(other))
            })
            && (self.0["items"].is_null() || self.items().lies_within(other.items()))
            && (self.values().0.is_null() || self.values().lies_within(other.values()))
    }
}
