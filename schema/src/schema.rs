//! One node of a schema: its type, and the nodes inside it.

use std::collections::HashSet;

use serde_json::Value;

use crate::{FieldPath, Segment, keyword};

/// What every Kubernetes object has, whatever its schema says.
pub const RESOURCE_FIELDS: [&str; 3] = ["apiVersion", "kind", "metadata"];

static NO_KEYWORDS: Value = Value::Null;

/// A view of one node, which reads it as the API server does.
///
/// A keyword that is null is absent. So is a malformed one, which [`check`](Self::check) finds.
#[derive(Clone, Copy, Debug)]
pub struct Schema<'a> {
    node: &'a Value,
    /// A list that preserves unknown fields hands that on to its items.
    inherits_openness: bool,
}

/// The type that a node declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// `array`
    Array,
    /// `boolean`
    Boolean,
    /// `integer`
    Integer,
    /// `number`
    Number,
    /// `object`
    Object,
    /// `string`
    String,
    /// [`keyword::INT_OR_STRING`], which wins over `type`.
    IntOrString,
}

impl Type {
    /// The values that `type` can have.
    pub const NAMES: [&str; 6] = ["array", "boolean", "integer", "number", "object", "string"];

    /// The type with one of [`NAMES`](Self::NAMES).
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "array" => Self::Array,
            "boolean" => Self::Boolean,
            "integer" => Self::Integer,
            "number" => Self::Number,
            "object" => Self::Object,
            "string" => Self::String,
            _ => return None,
        })
    }
}

/// What `additionalProperties` says.
#[derive(Clone, Copy, Debug, Default)]
pub enum Additional<S> {
    /// Nothing.
    #[default]
    Unset,
    /// `true`: any key is kept.
    Allowed,
    /// `false`: an undeclared key is an error.
    Forbidden,
    /// The schema of a map's values.
    Schema(S),
}

/// What makes two items of a list the same.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum ListType {
    /// Nothing: the list is one value.
    #[default]
    Atomic,
    /// Two items are the same if their whole values are.
    Set,
    /// Two items are the same if these fields of theirs are.
    Map(Vec<String>),
}

impl<'a> Schema<'a> {
    /// A view of an `openAPIV3Schema`, or of a node in one.
    pub fn new(node: &'a Value) -> Self {
        Self {
            node,
            inherits_openness: false,
        }
    }

    /// The node that says nothing.
    pub fn anything() -> Self {
        Self::new(&NO_KEYWORDS)
    }

    /// The node itself.
    pub fn value(self) -> &'a Value {
        self.node
    }

    pub(crate) fn get(self, keyword: &str) -> Option<&'a Value> {
        // Most nodes have three keywords, whose lengths alone tell them from the one that is sought.
        let value = match self.node.as_object()? {
            few if few.len() <= 4 => few.iter().find(|(own, _)| *own == keyword)?.1,
            many => many.get(keyword)?,
        };
        Some(value).filter(|value| !value.is_null())
    }

    pub(crate) fn text(self, keyword: &str) -> Option<&'a str> {
        self.node[keyword].as_str()
    }

    pub(crate) fn flag(self, keyword: &str) -> bool {
        self.node[keyword] == true
    }

    pub(crate) fn list(self, keyword: &str) -> &'a [Value] {
        self.node[keyword].as_array().map_or(&[], Vec::as_slice)
    }

    fn names(self, keyword: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        self.list(keyword).iter().filter_map(Value::as_str)
    }

    /// The declared type. Without one, a value of any type passes.
    pub fn ty(self) -> Option<Type> {
        if self.flag(keyword::INT_OR_STRING) {
            return Some(Type::IntOrString);
        }
        Type::named(self.text("type")?)
    }

    /// The authors' words.
    pub fn description(self) -> Option<&'a str> {
        self.text("description")
    }

    /// The value that the server gives to a field that is missing.
    pub fn default(self) -> Option<&'a Value> {
        self.get("default")
    }

    /// Whether the server keeps a null here.
    pub fn is_nullable(self) -> bool {
        self.flag("nullable")
    }

    /// Whether the object has the [`RESOURCE_FIELDS`], declared or not.
    pub fn is_embedded_resource(self) -> bool {
        self.flag(keyword::EMBEDDED_RESOURCE)
    }

    /// Whether the server keeps undeclared fields, with all that is inside them.
    pub fn preserves_unknown_fields(self) -> bool {
        self.inherits_openness || self.flag(keyword::PRESERVE_UNKNOWN_FIELDS)
    }

    /// Whether an object may have fields for which there is no schema.
    pub fn is_open(self) -> bool {
        self.preserves_unknown_fields() || matches!(self.additional(), Additional::Allowed)
    }

    /// The declared fields, in the order of the JSON map.
    pub fn properties(self) -> impl Iterator<Item = (&'a str, Self)> {
        let properties = self.node["properties"].as_object().into_iter().flatten();
        properties.map(|(name, node)| (name.as_str(), Self::new(node)))
    }

    /// One declared field.
    pub fn property(self, name: &str) -> Option<Self> {
        self.node["properties"].get(name).map(Self::new)
    }

    /// The fields that an object must have once its defaults are filled in.
    pub fn required(self) -> impl Iterator<Item = &'a str> {
        self.names("required")
    }

    /// The fields that a client has to send. It need not if the server has a default.
    pub fn demanded(self) -> HashSet<&'a str> {
        let has_no_default = |name: &&str| self.property(name).and_then(Self::default).is_none();
        self.required().filter(has_no_default).collect()
    }

    /// What `additionalProperties` says.
    pub fn additional(self) -> Additional<Self> {
        match self.get("additionalProperties") {
            None => Additional::Unset,
            Some(Value::Bool(true)) => Additional::Allowed,
            Some(Value::Bool(false)) => Additional::Forbidden,
            Some(node) => Additional::Schema(Self::new(node)),
        }
    }

    /// The schema of a map's values.
    pub fn values(self) -> Option<Self> {
        match self.additional() {
            Additional::Schema(values) => Some(values),
            _ => None,
        }
    }

    /// The schema of the fields that an object keeps beside its declared ones.
    pub fn undeclared(self) -> Option<Self> {
        self.values()
            .or_else(|| self.is_open().then(Self::anything))
    }

    /// The schema of an object's field or a map's entry.
    pub fn child(self, key: &str) -> Option<Self> {
        self.property(key).or_else(|| self.values())
    }

    /// The schema of a list's items.
    pub fn items(self) -> Option<Self> {
        Some(Self {
            node: self.get("items")?,
            inherits_openness: self.preserves_unknown_fields(),
        })
    }

    /// What makes two items the same. The server takes no map list without keys.
    pub fn list_type(self) -> ListType {
        let keys = Vec::from_iter(self.names(keyword::LIST_MAP_KEYS).map(str::to_owned));
        match self.text(keyword::LIST_TYPE) {
            Some("set") => ListType::Set,
            Some("map") if !keys.is_empty() => ListType::Map(keys),
            _ => ListType::Atomic,
        }
    }

    /// The node one step further in.
    pub fn step(self, segment: &Segment) -> Option<Self> {
        match segment {
            Segment::Field(key) | Segment::Key(key) => self.child(key),
            Segment::Index(_) | Segment::Items => self.items(),
            Segment::Values => self.values(),
        }
    }

    /// The node that `path` leads to from this one.
    pub fn at(self, path: &FieldPath) -> Option<Self> {
        path.segments().iter().try_fold(self, Self::step)
    }
}
