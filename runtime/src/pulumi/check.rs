//! Checks an object against its CRD before the engine sees it.

use crd2rs_schema::{FieldPath, Schema, Segment};
use serde_json::{Value, json};

use super::{Config, Error, property::Property};
use crate::glue::Definition;
use crate::validate::{Validator, Violation};

/// Returns the warnings. An object with an unknown part waits for the update.
pub(super) fn against(
    definition: &Definition,
    name: &str,
    inputs: &Property,
    config: &Config,
) -> Result<Vec<String>, Error> {
    if inputs.has_unknown() {
        return Ok(Vec::new());
    }
    let (validator, object) = (definition.validator(), inputs.to_json());
    let metadata = &object["metadata"];
    let is_named = !(metadata["name"].is_null() && metadata["generateName"].is_null());
    let outcome = match is_named || !(metadata.is_null() || metadata.is_object()) {
        true => check(validator, &object),
        false => check_unnamed(validator, object, name, config),
    };
    let describe = |violations: &[Violation]| -> Vec<_> {
        violations
            .iter()
            .map(|violation| describe(violation, inputs, Schema::new(definition.schema())))
            .collect()
    };
    match outcome {
        Ok(warnings) => Ok(describe(&warnings)),
        Err(errors) => Err(Error::new(describe(&errors).join("; "))),
    }
}

/// The warnings, or the errors.
type Outcome = Result<Vec<Violation>, Vec<Violation>>;

fn check(validator: &Validator, object: &Value) -> Outcome {
    match validator.validate(object) {
        Ok(warnings) => Ok(warnings.to_vec()),
        Err(invalid) => Err(invalid.errors().to_vec()),
    }
}

/// The engine names such an object after its resource, with or without a random suffix.
fn check_unnamed(validator: &Validator, object: Value, name: &str, config: &Config) -> Outcome {
    let with = |key: &str, text: String| {
        let mut object = object.clone();
        object["metadata"][key] = json!(text);
        check(validator, &object)
    };
    let suffixed = with("generateName", format!("{name}-"));
    let mut errors = match suffixed.or_else(|errors| with("name", name.to_owned()).or(Err(errors)))
    {
        Ok(warnings) => return Ok(warnings),
        Err(errors) => errors,
    };
    // A pattern in this setting can make any name.
    if config.has("pulumi:autonaming") {
        let names =
            ["name", "generateName"].map(|key| FieldPath::default().field("metadata").field(key));
        errors.retain(|error| !names.iter().any(|name| error.may_depend_on(name)));
    }
    if errors.is_empty() {
        Ok(Vec::new())
    } else {
        Err(errors)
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
