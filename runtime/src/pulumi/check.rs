//! Checks an object against its CRD before the engine sees it.

use std::fmt::Write;

use serde_json::{Value, json};

use super::{Error, property::Property};
use crate::glue::Definition;
use crate::validate::{Step, Violation};

/// Returns the warnings. An object with an unknown part waits for the update.
pub(super) fn against(
    definition: &Definition,
    name: &str,
    inputs: &Property,
) -> Result<Vec<String>, Error> {
    if inputs.has_unknown() {
        return Ok(Vec::new());
    }
    let mut object = inputs.to_json();
    if let Some(fields) = object.as_object_mut()
        && let Value::Object(metadata) = fields.entry("metadata").or_insert(json!({}))
        && !metadata.contains_key("name")
    {
        // The provider names such an object after its resource.
        metadata
            .entry("generateName")
            .or_insert(format!("{name}-").into());
    }
    let describe = |violations: &[Violation]| -> Vec<_> {
        violations
            .iter()
            .map(|violation| describe(violation, inputs, definition.schema()))
            .collect()
    };
    match definition.validator().validate(&object) {
        Ok(warnings) => Ok(describe(&warnings)),
        Err(invalid) => Err(Error::new(describe(invalid.errors()).join("; "))),
    }
}

/// A message may quote the value, and a path the keys of a map.
fn describe(violation: &Violation, inputs: &Property, mut schema: &Value) -> String {
    if !touches_secret(inputs, violation.judged()) {
        return violation.to_string();
    }
    let mut path = String::new();
    for step in violation.path().steps() {
        let _ = match step {
            Step::Index(index) => {
                schema = &schema["items"];
                write!(path, "[{index}]")
            }
            Step::Key(key) if path.is_empty() || schema["properties"].get(key).is_some() => {
                schema = &schema["properties"][key];
                write!(path, "{}{key}", if path.is_empty() { "" } else { "." })
            }
            Step::Key(_) => {
                schema = &schema["additionalProperties"];
                write!(path, "[*]")
            }
        };
    }
    let separator = if path.is_empty() { "" } else { ": " };
    format!(
        "{path}{separator}{:?} (the details would show a secret)",
        violation.reason()
    )
}

fn touches_secret(value: &Property, steps: &[Step]) -> bool {
    let child = match (value, steps.first()) {
        (Property::Object(fields), Some(Step::Key(key))) => fields.get(key),
        (Property::Array(items), Some(Step::Index(index))) => items.get(*index),
        _ => return value.has_secret(),
    };
    child.is_some_and(|child| touches_secret(child, &steps[1..]))
}
