//! Finds keywords whose values have the wrong type.

use serde_json::Value;

use crate::limits::whole;
use crate::{Schema, Type, keyword};

/// What is wrong with a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Malformed<'a> {
    /// `None` if it is the node itself.
    pub keyword: Option<&'a str>,
    /// Completes "must be ...".
    pub expected: &'static str,
}

impl<'a> Schema<'a> {
    /// Checks this node's own keywords, and not the nodes inside it.
    ///
    /// # Errors
    ///
    /// With the first keyword that the API server could not read.
    pub fn check(self) -> Result<(), Malformed<'a>> {
        let keywords = self.value().as_object().ok_or(Malformed {
            keyword: None,
            expected: "an object",
        })?;
        for (keyword, value) in keywords.iter().filter(|(_, value)| !value.is_null()) {
            if let Some((false, expected)) = judge(keyword, value) {
                let keyword = Some(keyword.as_str());
                return Err(Malformed { keyword, expected });
            }
        }
        Ok(())
    }
}

/// Whether the value fits, and what would.
fn judge(keyword: &str, value: &Value) -> Option<(bool, &'static str)> {
    Some(match keyword {
        "type" => (
            value
                .as_str()
                .is_some_and(|name| name.is_empty() || Type::named(name).is_some()),
            "array, boolean, integer, number, object or string",
        ),
        "exclusiveMaximum"
        | "exclusiveMinimum"
        | "nullable"
        | keyword::EMBEDDED_RESOURCE
        | keyword::INT_OR_STRING
        | keyword::PRESERVE_UNKNOWN_FIELDS
        | keyword::TAKES_EMPTY => (value.is_boolean(), "a boolean"),
        "format" | "pattern" | keyword::LIST_TYPE => (value.is_string(), "a string"),
        "maximum" | "minimum" | "multipleOf" => (value.is_number(), "a number"),
        "maxItems" | "maxLength" | "maxProperties" | "minItems" | "minLength" | "minProperties" => {
            (whole(value).is_some(), "an integer")
        }
        "allOf" | "anyOf" | "enum" | "oneOf" | keyword::VALIDATIONS => (value.is_array(), "a list"),
        "required" | keyword::LIST_MAP_KEYS => (
            value
                .as_array()
                .is_some_and(|names| names.iter().all(Value::is_string)),
            "a list of strings",
        ),
        "properties" => (value.is_object(), "an object"),
        _ => return None,
    })
}
