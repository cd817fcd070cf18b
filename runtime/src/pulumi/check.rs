//! Checks an object against its CRD before the engine sees it.

use crd2rs_schema::{FieldPath, Schema, Segment};
use serde_json::{Value, json};

use super::{Error, property::Property};
use crate::glue::Definition;
use crate::validate::Violation;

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
            .map(|violation| describe(violation, inputs, Schema::new(definition.schema())))
            .collect()
    };
    match definition.validator().validate(&object) {
        Ok(warnings) => Ok(describe(&warnings)),
        Err(invalid) => Err(Error::new(describe(invalid.errors()).join("; "))),
    }
}

/// A message may quote the value, and a path the keys of a map.
fn describe(violation: &Violation, inputs: &Property, mut schema: Schema) -> String {
    if !touches_secret(inputs, violation.judged().segments()) {
        return violation.to_string();
    }
    let mut path = FieldPath::default();
    for segment in violation.path().exact().segments() {
        path = match segment.key() {
            Some(key) if path.is_root() || schema.property(key).is_some() => path.field(key),
            Some(_) => path.then(Segment::Key("*".to_owned())),
            None => path.then(segment.clone()),
        };
        schema = schema.step(segment).unwrap_or_else(Schema::anything);
    }
    let separator = if path.is_root() { "" } else { ": " };
    format!(
        "{path}{separator}{:?} (the details would show a secret)",
        violation.reason()
    )
}

fn touches_secret(value: &Property, steps: &[Segment]) -> bool {
    let child = match (value, steps.first()) {
        (Property::Object(fields), Some(Segment::Field(key) | Segment::Key(key))) => {
            fields.get(key)
        }
        (Property::Array(items), Some(Segment::Index(index))) => items.get(*index),
        _ => return value.has_secret(),
    };
    child.is_some_and(|child| touches_secret(child, &steps[1..]))
}
