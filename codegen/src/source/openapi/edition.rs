//! Where each version of OpenAPI keeps its schemas.

use serde_json::Value;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Edition {
    V2,
    V3,
}

impl Edition {
    pub fn of(document: &Value) -> Option<Self> {
        match (&document["openapi"], &document["swagger"]) {
            (Value::String(_), _) => Some(Self::V3),
            // In YAML, people leave the quotes off `2.0`.
            (_, Value::String(_) | Value::Number(_)) => Some(Self::V2),
            _ => None,
        }
    }

    pub fn keys(self) -> &'static [&'static str] {
        match self {
            Self::V2 => &["definitions"],
            Self::V3 => &["components", "schemas"],
        }
    }

    pub fn schemas(self, document: &Value) -> &Value {
        self.keys().iter().fold(document, |value, key| &value[key])
    }

    /// The name of the schema that a `$ref` leads to.
    pub fn referent(self, reference: &str) -> Option<&str> {
        reference.strip_prefix(match self {
            Self::V2 => "#/definitions/",
            Self::V3 => "#/components/schemas/",
        })
    }
}
